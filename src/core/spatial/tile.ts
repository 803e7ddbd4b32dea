import { findSlotsNear, type PointTree } from "./tree.ts";

/** Which points a run of slots needs for radius search, and where they go in the tile. */
export interface TilePlan {
  /** Points in the tile. */
  readonly size: number;
  /** First and end slot of each span of the tree that the tile holds, one after the other. */
  readonly spans: number[];
  /** The leaves that hold the run's slots, in order, and the tile index at which each begins. */
  readonly leaves: number[];
  readonly tileStarts: number[];
  /** First and end tile index of runs of points. Those from `runStarts[i]` to `runStarts[i + 1]` are near leaf i. */
  readonly runs: number[];
  readonly runStarts: number[];
}

export function planTile(tree: PointTree, radius: number, start: number, end: number): TilePlan {
  const leaves = listLeaves(tree.nodes, start, end);
  const runs: number[] = [];
  const runStarts = [0];
  for (const leaf of leaves) {
    findSlotsNear(tree, tree.boxes, 6 * leaf, radius, runs);
    runStarts.push(runs.length / 2);
  }
  const spans = unite(runs);
  const tileStarts = leaves.map((leaf) => tree.nodes[3 * leaf]);
  renumber(tileStarts, spans);
  return { size: renumber(runs, spans), spans, leaves, tileStarts, runs, runStarts };
}

/** Changes slots, in place, to their positions among the spans laid end to end. Returns the length of them all. */
function renumber(slots: number[], spans: readonly number[]): number {
  const spanStarts = [0];
  for (let span = 0; span < spans.length; span += 2)
    spanStarts.push(spanStarts[span >> 1] + spans[span + 1] - spans[span]);
  for (let at = 0; at < slots.length; at++) {
    const span = findSpan(slots[at], spans);
    slots[at] += spanStarts[span] - spans[2 * span];
  }
  return spanStarts[spans.length >> 1];
}

function findSpan(slot: number, spans: readonly number[]): number {
  let low = 0;
  for (let high = spans.length >> 1; high - low > 1; ) {
    const middle = (low + high) >> 1;
    if (spans[2 * middle] <= slot) low = middle;
    else high = middle;
  }
  return low;
}

/** Nodes are stored depth first, so the leaves of a run follow its first one. */
function listLeaves(nodes: Uint32Array, start: number, end: number): number[] {
  let node = 0;
  for (let second = nodes[2]; second !== 0; second = nodes[3 * node + 2])
    node = start < nodes[3 * second] ? node + 1 : second;
  const leaves: number[] = [];
  for (; 3 * node < nodes.length && nodes[3 * node] < end; node++) if (nodes[3 * node + 2] === 0) leaves.push(node);
  return leaves;
}

/** The union of intervals, each given as its first and end value. Sorting firsts and ends apart leaves it the same. */
function unite(intervals: readonly number[]): number[] {
  const firsts = new Int32Array(intervals.length / 2);
  const ends = new Int32Array(intervals.length / 2);
  for (let index = 0; index < firsts.length; index++) {
    firsts[index] = intervals[2 * index];
    ends[index] = intervals[2 * index + 1];
  }
  firsts.sort();
  ends.sort();
  const united = [firsts[0]];
  for (let index = 1; index < firsts.length; index++)
    if (firsts[index] > ends[index - 1]) united.push(ends[index - 1], firsts[index]);
  united.push(ends[ends.length - 1]);
  return united;
}
