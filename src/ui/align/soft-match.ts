import { add, type Cloud, type Vec3, vectorAt } from "../../core/cloud/cloud.ts";
import type { EmbeddedCloud, MatchExplanation } from "../../core/registration/types.ts";
import { type Painter, packColor } from "../../viewer/content.ts";

export interface SoftMatch {
  /** For each of the target's keypoints. They sum to 1. */
  readonly shares: Float32Array;
  /** The target's keypoints, the likeliest first. */
  readonly ranking: readonly number[];
  /** So many keypoints with equal shares would leave the same doubt: e to the entropy. */
  readonly candidates: number;
}

export function softMatchOf({ matches, target }: MatchExplanation, keypoint: number): SoftMatch {
  const width = target.keypoints.length / 3;
  const shares = matches.subarray(keypoint * width, (keypoint + 1) * width);
  const entropy = shares.reduce((sum, share) => (share > 0 ? sum - share * Math.log(share) : sum), 0);
  return { shares, ranking: [...shares.keys()].sort((a, b) => shares[b] - shares[a]), candidates: Math.exp(entropy) };
}

/** In file coordinates. */
export function keypointAt({ origin }: Cloud, { keypoints }: EmbeddedCloud, keypoint: number): Vec3 {
  return add(origin, vectorAt(keypoints, keypoint));
}

/** Gives each point the colour of its nearest keypoint. */
export function paintByKeypoint(embedded: EmbeddedCloud, colorOf: (keypoint: number) => number): Painter {
  const colors = Uint32Array.from({ length: embedded.keypoints.length / 3 }, (_, keypoint) => colorOf(keypoint));
  return (point) => colors[embedded.nearestKeypoints[point]];
}

/** Channels keep clear of black and white, which the two themes' backgrounds would swallow. */
const CHANNEL = { least: 45, range: 195 };

export function paintEmbedding(embedded: EmbeddedCloud): Painter {
  return paintByKeypoint(embedded, (keypoint) => {
    const [red, green, blue] = vectorAt(embedded.colours, keypoint).map(
      (value) => CHANNEL.least + CHANNEL.range * value,
    );
    return packColor(red, green, blue);
  });
}
