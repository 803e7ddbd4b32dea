import { groupByKey, membersOf } from "../arrays.ts";
import { distance, squaredDistanceBetween } from "../cloud/cloud.ts";
import { LINKS_PER_POINT } from "../features/normals.ts";
import type { Keypoints } from "./keypoints.ts";
import type { Candidate } from "./score.ts";
import type { ModelClass } from "./types.ts";
import type { Hypothesis } from "./verification.ts";

/** An object claims the surface up to this share of its size from its voters: the reach of a bent limb. */
const CLAIM_IN_SIZES = 0.4;
/** A peak this strong beside a stronger one, and this far from it, may be a touching neighbour and not its limb. */
const RIVAL_SHARE = 0.5;
const RIVAL_GAP_IN_SIZES = 0.3;
/** No limb makes this share of a whole object, so such a peak may be a neighbour however near it lies. */
const BEYOND_A_LIMB = 0.35;
/** A peak must keep this share of its support once stronger peaks have made their claims. */
const LEAST_FREE_SHARE = 0.5;

type LinkedKeypoints = Pick<Keypoints, "tree" | "links">;

/** Which candidate each keypoint belongs to. */
class Claims {
  /** An index into the candidates, or -1. */
  readonly owners: Int32Array;
  /** Along the surface, from the owner's nearest voter. */
  readonly distances: Float32Array;
  private readonly keypoints: LinkedKeypoints;

  constructor(keypoints: LinkedKeypoints) {
    this.keypoints = keypoints;
    this.owners = new Int32Array(keypoints.tree.count).fill(-1);
    this.distances = new Float32Array(keypoints.tree.count).fill(Infinity);
  }

  /** Takes the keypoints within `reach` of the voters along the surface, unless another owner is as near. */
  spread(owner: number, voters: Uint32Array, reach: number): void {
    const { owners, distances } = this;
    const { links, tree } = this.keypoints;
    const isVoter = new Set(voters);
    // A lone voter among others that disagree is a chance match, perhaps on another object.
    const queue = [...voters].filter(
      (voter) =>
        distances[voter] > 0 &&
        links.subarray(LINKS_PER_POINT * voter, LINKS_PER_POINT * (voter + 1)).every((other) => isVoter.has(other)),
    );
    for (const voter of queue) {
      owners[voter] = owner;
      distances[voter] = 0;
    }
    for (let next = 0; next < queue.length; next++) {
      const from = queue[next];
      for (let link = LINKS_PER_POINT * from; link < LINKS_PER_POINT * (from + 1); link++) {
        const to = links[link];
        const squared = squaredDistanceBetween(tree.points, to, tree.points, from);
        const walked = Math.fround(distances[from] + Math.sqrt(squared));
        if (walked > reach || walked >= distances[to]) continue;
        owners[to] = owner;
        distances[to] = walked;
        queue.push(to);
      }
    }
  }
}

/**
 * Non-maximum suppression over all classes, strongest candidate first. What suppresses a peak is not nearness but
 * sharing keypoints with a stronger one, so objects side by side both stay, and a raised arm is no second object. A peak
 * that stays is scored by the voters left to it. There is a hypothesis for each candidate, in their order.
 */
export function suppress(
  candidates: readonly Candidate[],
  keypoints: LinkedKeypoints,
  classes: readonly Pick<ModelClass, "size">[],
  threshold: number,
): { hypotheses: Hypothesis[]; owners: Int32Array } {
  const claims = new Claims(keypoints);
  const hasVoted = new Uint8Array(keypoints.tree.count);
  const isRival = (weaker: Candidate, stronger: Candidate): boolean =>
    weaker.score >= BEYOND_A_LIMB ||
    (weaker.score >= RIVAL_SHARE * stronger.score &&
      distance(weaker.center, stronger.center) >= RIVAL_GAP_IN_SIZES * classes[stronger.classIndex].size);
  const outcomes = candidates.map((candidate, index) => {
    const { classIndex, score, scale = 1, voters, support } = candidate;
    if (score < threshold) return { score, isOutvoted: false };
    let total = 0;
    let free = 0;
    voters.forEach((voter, rank) => {
      const owner = claims.owners[voter];
      total += support[rank];
      if (!hasVoted[voter] && (owner < 0 || isRival(candidate, candidates[owner]))) free += support[rank];
    });
    if (free < LEAST_FREE_SHARE * total || (score * free) / total < threshold) return { score, isOutvoted: true };
    for (const voter of voters) hasVoted[voter] = 1;
    claims.spread(index, voters, CLAIM_IN_SIZES * scale * classes[classIndex].size);
    for (const voter of voters) if (claims.owners[voter] < 0) claims.owners[voter] = index;
    return { score: (score * free) / total, isOutvoted: false };
  });
  const regions = groupByKey(claims.owners, candidates.length);
  const hypotheses = candidates.map(({ classIndex, center, scale = 1, voters }, index) => ({
    classIndex,
    center,
    scale,
    voters,
    region: membersOf(regions, index).slice(),
    ...outcomes[index],
  }));
  return { hypotheses, owners: claims.owners };
}
