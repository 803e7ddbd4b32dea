import { gatherRows, groupByKey, membersOf, spreadIndices } from "../arrays.ts";
import type { VoteOverview, Votes } from "./types.ts";

export const STRENGTH_LEVELS = 64;
/** More dots than this show nothing more. */
const MOST_SAMPLED = 300_000;

/** `leastTop` keeps a scene without any strong vote from looking as if it had some. */
export function overviewOfVotes(
  { count, strengths, classes, positions }: Votes,
  classCount: number,
  leastTop: number,
  mostSampled = MOST_SAMPLED,
): VoteOverview {
  let top = leastTop;
  for (let vote = 0; vote < count; vote++) if (strengths[vote] > top) top = strengths[vote];
  const groupOfVote = new Uint16Array(count);
  for (let vote = 0; vote < count; vote++) {
    const level = Math.min(STRENGTH_LEVELS - 1, Math.floor((STRENGTH_LEVELS * Math.max(0, strengths[vote])) / top));
    groupOfVote[vote] = level * classCount + classes[vote];
  }
  const groups = groupByKey(groupOfVote, STRENGTH_LEVELS * classCount);
  const counts = groups.starts.slice(1).map((end, group) => end - groups.starts[group]);
  const quota = largestQuota(counts, mostSampled);
  const starts = new Uint32Array(counts.length + 1);
  for (let group = 0; group < counts.length; group++)
    starts[group + 1] = starts[group] + Math.min(counts[group], quota);
  const sampled = new Uint32Array(starts[counts.length]);
  for (let group = 0; group < counts.length; group++) {
    const members = membersOf(groups, group);
    sampled.set(
      members.length > quota ? gatherRows(members, 1, spreadIndices(members.length, quota)) : members,
      starts[group],
    );
  }
  return { top, counts, starts, positions: gatherRows(positions, 3, sampled) };
}

/** The most that any group may keep, if all together keep no more than the budget. */
function largestQuota(counts: Uint32Array, budget: number): number {
  let left = budget;
  for (const [rank, count] of counts.toSorted().entries()) {
    const quota = Math.floor(left / (counts.length - rank));
    if (count > quota) return quota;
    left -= count;
  }
  return budget;
}
