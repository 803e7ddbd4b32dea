import { add, dot, scale, squaredDistanceTo, type Vec3 } from "../../cloud/cloud.ts";
import type { Keypoints } from "../keypoints.ts";
import type { Candidate } from "../score.ts";
import { kernel } from "../vote-space.ts";
import type { Ballot } from "../voting.ts";
import { MATCHES_PER_KEYPOINT, type MatchEvidence } from "./voting.ts";

/** Of 30°. */
const ON_PLANE_COSINE = 0.87;

/** What the matches of some keypoints say, summed by area. */
export interface Tally {
  readonly area: number;
  readonly plain: number;
  /** For each class, the evidence of its nearest matches, and its share of all matches. */
  readonly evidence: Float64Array;
  readonly matches: Float64Array;
}

export function tallyMatches(
  region: Uint32Array,
  areas: Float32Array,
  ballot: MatchEvidence,
  classCount: number,
): Tally {
  const evidence = new Float64Array(classCount);
  const matches = new Float64Array(classCount);
  const lastKeypoint = new Int32Array(classCount).fill(-1);
  let area = 0;
  let plain = 0;
  for (const keypoint of region) {
    area += areas[keypoint];
    plain += areas[keypoint] * ballot.plainEvidence[keypoint];
    for (let match = MATCHES_PER_KEYPOINT * keypoint; match < MATCHES_PER_KEYPOINT * (keypoint + 1); match++) {
      const classIndex = ballot.matchClasses[match];
      if (classIndex < 0) break;
      matches[classIndex] += areas[keypoint] / MATCHES_PER_KEYPOINT;
      if (lastKeypoint[classIndex] !== keypoint) evidence[classIndex] += areas[keypoint] * ballot.evidence[match];
      lastKeypoint[classIndex] = keypoint;
    }
  }
  return { area, plain, evidence, matches };
}

/** The area whose votes agree on a class's centre. A keypoint counts with its best vote. */
export function agreeingArea(
  { classIndex, center }: Pick<Candidate, "classIndex" | "center">,
  ownVotes: Uint32Array,
  { votes }: Ballot,
  areas: Float32Array,
  radius: number,
): number {
  let area = 0;
  let best = 0;
  ownVotes.forEach((vote, rank) => {
    if (votes.classes[vote] === classIndex) {
      const squared = squaredDistanceTo(votes.positions, vote, center) / (radius * radius);
      best = Math.max(best, votes.likenesses[vote] * kernel(squared));
    }
    if (votes.keypoints[ownVotes[rank + 1]] === votes.keypoints[vote]) return;
    area += best * areas[votes.keypoints[vote]];
    best = 0;
  });
  return area;
}

/** The share of some keypoints that face another way than their mean, whatever the normals' signs. */
export function offPlaneShare(region: Uint32Array, { frames, isDescribed }: Keypoints): number {
  const normals = Array.from(
    region.filter((keypoint) => isDescribed[keypoint]),
    (keypoint): Vec3 => [frames[9 * keypoint + 6], frames[9 * keypoint + 7], frames[9 * keypoint + 8]],
  );
  const sum = normals.reduce((mean, normal) => add(mean, scale(normal, dot(mean, normal) < 0 ? -1 : 1)), [0, 0, 0]);
  const least = ON_PLANE_COSINE * Math.hypot(...sum);
  return normals.filter((normal) => Math.abs(dot(sum, normal)) < least).length / region.length;
}

/** The mean, by area, of the places that lie `depth` under some keypoints. */
export function meanBeneath(region: Uint32Array, { tree, frames, areas, isDescribed }: Keypoints, depth: number): Vec3 {
  const sums = new Float64Array(3);
  let area = 0;
  for (const keypoint of region) {
    area += areas[keypoint];
    for (let axis = 0; axis < 3; axis++) {
      const outward = isDescribed[keypoint] ? frames[9 * keypoint + 6 + axis] : 0;
      sums[axis] += areas[keypoint] * (tree.points[3 * keypoint + axis] - depth * outward);
    }
  }
  return [sums[0] / area, sums[1] / area, sums[2] / area];
}
