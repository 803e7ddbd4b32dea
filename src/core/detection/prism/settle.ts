import { concatenate, groupByKey, membersOf } from "../../arrays.ts";
import { distance, squaredDistanceTo } from "../../cloud/cloud.ts";
import { type PointTree, slotsWithin } from "../../spatial/tree.ts";
import type { Candidate } from "../score.ts";
import type { Hypothesis } from "../verification.ts";
import type { PrismModel } from "./model.ts";

/** Peaks of two classes that are nearer than this share of the smaller size are one object. */
const SAME_OBJECT_IN_SIZES = 0.35;
/** As shares of its class's size from its centre: what an object explains, and what it may take if no other is nearer. */
const EXPLAINED_IN_SIZES = 0.7;
const FARTHEST_IN_SIZES = 1.25;
/** A further object in the same piece must have this share of its support to itself, and of the first one's score. */
const LEAST_FREE_SHARE = 0.6;
const RIVAL_SHARE = 0.5;
/** Of the keypoints within two sizes of a peak, the shares within one at which it keeps none and all of its score. */
const NEAR_SHARES = [0.4, 0.8];

/**
 * Classes learn to vote against each other's features, so two readings of one object share few voters, and suppression
 * would keep both. Their centres give them away.
 */
export function settleClasses({ classes }: PrismModel, hypotheses: readonly Hypothesis[]): Hypothesis[] {
  const sizeOf = ({ classIndex, scale }: Hypothesis): number => scale * classes[classIndex].size;
  const settled = [...hypotheses];
  const standing: number[] = [];
  for (const [index, own] of hypotheses.entries()) {
    if (own.region.length === 0) continue;
    const isSameObject = (other: Hypothesis): boolean =>
      other.classIndex !== own.classIndex &&
      distance(other.center, own.center) < SAME_OBJECT_IN_SIZES * Math.min(sizeOf(other), sizeOf(own));
    const winner = standing.find((other) => isSameObject(settled[other]));
    if (winner === undefined) standing.push(index);
    else {
      settled[winner] = { ...settled[winner], region: concatenate([settled[winner].region, own.region]).sort() };
      settled[index] = { ...own, isOutvoted: true, region: new Uint32Array(0) };
    }
  }
  return settled;
}

/** A peak loses its score as far as its surroundings go on: a wall has a quarter of them near, and a lone object all. */
export function discountSurrounded(
  candidates: readonly Candidate[],
  tree: PointTree,
  { classes }: PrismModel,
): Candidate[] {
  return candidates
    .map((candidate) => {
      const size = (candidate.scale ?? 1) * classes[candidate.classIndex].size;
      const [near, around] = [size, 2 * size].map((reach) => slotsWithin(tree, candidate.center, reach).length);
      const apart = (near / around - NEAR_SHARES[0]) / (NEAR_SHARES[1] - NEAR_SHARES[0]) || 0;
      return { ...candidate, score: candidate.score * Math.max(0, Math.min(1, apart)) };
    })
    .sort((a, b) => b.score - a.score);
}

/**
 * Where every feature speaks of the whole object, voters do not tell two objects apart. Each peak, strongest first,
 * explains what lies around its centre, and the keypoints then go to the nearest peak that still stands.
 */
export function settleByReach(
  candidates: readonly Candidate[],
  tree: PointTree,
  { classes }: PrismModel,
  threshold: number,
): Hypothesis[] {
  const isExplained = new Uint8Array(tree.count);
  const owners = new Int32Array(tree.count).fill(-1);
  const leastSquared = new Float32Array(tree.count).fill(Infinity);
  const outcomes = candidates.map(({ classIndex, center, score, scale = 1, voters, support }, index) => {
    const outcome = { classIndex, center, score, scale, voters, isOutvoted: false };
    if (score < threshold) return outcome;
    const total = support.reduce((sum, worth) => sum + worth, 0);
    const free = support.reduce((sum, worth, rank) => sum + (isExplained[voters[rank]] ? 0 : worth), 0);
    if (free < LEAST_FREE_SHARE * total || score < RIVAL_SHARE * candidates[0].score)
      return { ...outcome, isOutvoted: true };
    const size = scale * classes[classIndex].size;
    for (const slot of slotsWithin(tree, center, FARTHEST_IN_SIZES * size)) {
      const squared = squaredDistanceTo(tree.points, slot, center) / (size * size);
      if (squared < EXPLAINED_IN_SIZES ** 2) isExplained[slot] = 1;
      if (squared >= leastSquared[slot]) continue;
      leastSquared[slot] = squared;
      owners[slot] = index;
    }
    return outcome;
  });
  const regions = groupByKey(owners, candidates.length);
  return outcomes.map((outcome, index) => ({ ...outcome, region: membersOf(regions, index).slice() }));
}
