import { squaredDistanceTo } from "../cloud/cloud.ts";
import type { Candidate } from "./score.ts";
import type { Codebook } from "./types.ts";
import type { CastVotes } from "./voting.ts";

/** A keypoint is astray when all its votes miss the peak by this share of the class's size. */
const MISS_IN_SIZES = 0.1;
/** Noise, cuts and flat sides leave a rigid object under this share of keypoints that are astray and yet sure of their votes. */
const MOST_ASTRAY = 0.14;

/**
 * Whether a part of an object has clearly moved, so that no training cloud is worth fitting to it: that part matches
 * well, by instances whose votes are reliable, and still votes elsewhere. `ownVotes` are those of its keypoints, in order.
 */
export function isBent(
  { classIndex, center }: Pick<Candidate, "classIndex" | "center">,
  ownVotes: Uint32Array,
  votes: CastVotes,
  { classes, learnedWeights }: Codebook,
): boolean {
  const squaredMiss = (MISS_IN_SIZES * classes[classIndex].size) ** 2;
  let astray = 0;
  let total = 0;
  for (let rank = 0; rank < ownVotes.length; ) {
    const keypoint = votes.keypoints[ownVotes[rank]];
    let reliability = 0;
    let sureness = 0;
    let hits = false;
    for (; rank < ownVotes.length && votes.keypoints[ownVotes[rank]] === keypoint; rank++) {
      const vote = ownVotes[rank];
      if (votes.classes[vote] !== classIndex) continue;
      reliability = Math.max(reliability, learnedWeights[votes.instances[vote]]);
      sureness = Math.max(sureness, learnedWeights[votes.instances[vote]] * votes.likenesses[vote]);
      hits ||= squaredDistanceTo(votes.positions, vote, center) < squaredMiss;
    }
    total += reliability * reliability;
    if (!hits) astray += sureness * sureness;
  }
  return astray > MOST_ASTRAY * total;
}
