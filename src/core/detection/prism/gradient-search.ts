import { gatherRows } from "../../arrays.ts";
import { distance } from "../../cloud/cloud.ts";
import { KERNEL_RADIUS_IN_SIZES } from "../peaks.ts";
import { VoteSpace } from "../vote-space.ts";
import { climb, type Summit } from "./climb.ts";
import type { LeadingVotes } from "./leading-votes.ts";
import type { Electorate } from "./votes.ts";

/** A start needs leading votes of this share of the least score. */
const LEAST_START_SHARE = 0.05;
/** The search of a class ends when this many climbs in a row have stayed under the least score. */
const PATIENCE = 3;

/** Peaks that are nearer to each other than half of this count as one. */
export function peakRadius({ mixtures, features }: Electorate, classIndex: number): number {
  return KERNEL_RADIUS_IN_SIZES * features.scale * mixtures.classes[classIndex].size;
}

/** The density of the listed votes of one class, without the negative ones. */
export function spaceOfVotes(
  electorate: Electorate,
  classIndex: number,
  votes: LeadingVotes,
  listed: Uint32Array,
): VoteSpace {
  const weights = gatherRows(votes.weights, 1, listed).map((weight) => Math.max(0, weight));
  return new VoteSpace(gatherRows(votes.positions, 3, listed), weights, peakRadius(electorate, classIndex));
}

/** Climbs from the densest spots of a class's leading votes, to at most `most` peaks of the whole score. */
export function searchByGradient(
  electorate: Electorate,
  classIndex: number,
  space: VoteSpace,
  { least, most }: { least: number; most: number },
): Summit[] {
  const { densities } = space;
  const radius = peakRadius(electorate, classIndex);
  const isCovered = new Uint8Array(densities.length);
  const peaks: Summit[] = [];
  let misses = 0;
  for (const slot of new Uint32Array(densities.keys()).sort((a, b) => densities[b] - densities[a])) {
    const isFaint = peaks.length > 0 && densities[slot] < LEAST_START_SHARE * least;
    if (isFaint || misses >= PATIENCE || peaks.length >= most) break;
    if (isCovered[slot]) continue;
    const start = space.centroidAt(slot);
    const peak = climb(electorate, classIndex, start);
    for (const place of [start, peak.center]) for (const near of space.binsNear(place, 2 * radius)) isCovered[near] = 1;
    const isNew = peaks.every(({ center }) => distance(center, peak.center) >= radius / 2);
    if (isNew) peaks.push(peak);
    misses = isNew && peak.linear >= least ? 0 : misses + 1;
  }
  return peaks;
}
