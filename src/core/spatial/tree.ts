import { boundsOf, squaredDistanceBetween, squaredDistanceTo, type Vec3 } from "../cloud/cloud.ts";

/**
 * A k-d tree as plain arrays, so that workers can share it. It holds the points in an order of its own, in which
 * every node is one run of *slots* and near slots are near in space.
 */
export interface PointTree {
  readonly count: number;
  /** x, y, z of each slot. */
  readonly points: Float32Array;
  /** The original index of each slot's point. */
  readonly order: Uint32Array;
  /** Three values a node: first slot, end slot, and second child (0 in a leaf). The first child is the next node. */
  readonly nodes: Uint32Array;
  /** Six values a node: the least x, y, z of its points, then the greatest. */
  readonly boxes: Float32Array;
}

/** A leaf holds more points than this only when they are all identical. */
export const LEAF_SIZE = 48;

export function buildTree(positions: Float32Array): PointTree {
  const count = positions.length / 3;
  const points = new Float32Array(positions);
  const order = new Uint32Array(count);
  for (let slot = 0; slot < count; slot++) order[slot] = slot;
  let nodes = new Uint32Array(3 * (8 + (count >> 3)));
  let boxes = new Float32Array(2 * nodes.length);
  let nodeCount = 0;

  /** Halves the widest side of the node's box, which holds a loose bound on entry and a tight one on return. */
  function split(node: number, start: number, end: number): void {
    nodes[3 * node] = start;
    nodes[3 * node + 1] = end;
    if (end - start <= LEAF_SIZE) {
      fitBox(points, start, end, boxes, 6 * node);
      return;
    }
    let axis = widestAxis(boxes, 6 * node);
    let cut = (boxes[6 * node + axis] + boxes[6 * node + 3 + axis]) / 2;
    let middle = partition(points, order, start, end, axis, cut);
    if (middle === start || middle === end) {
      fitBox(points, start, end, boxes, 6 * node);
      axis = widestAxis(boxes, 6 * node);
      cut = (boxes[6 * node + axis] + boxes[6 * node + 3 + axis]) / 2;
      middle = partition(points, order, start, end, axis, cut);
      // Only identical points still fall on one side.
      if (middle === start) return;
    }
    const first = addChild(node, 3 + axis, cut);
    split(first, start, middle);
    const second = addChild(node, axis, cut);
    split(second, middle, end);
    nodes[3 * node + 2] = second;
    for (let side = 0; side < 3; side++) {
      boxes[6 * node + side] = Math.min(boxes[6 * first + side], boxes[6 * second + side]);
      boxes[6 * node + 3 + side] = Math.max(boxes[6 * first + 3 + side], boxes[6 * second + 3 + side]);
    }
  }

  /** A new node with its parent's box, one face of which is moved to the cut. */
  function addChild(parent: number, face: number, cut: number): number {
    if (3 * nodeCount === nodes.length) {
      const [oldNodes, oldBoxes] = [nodes, boxes];
      nodes = new Uint32Array(2 * nodes.length);
      boxes = new Float32Array(2 * boxes.length);
      nodes.set(oldNodes);
      boxes.set(oldBoxes);
    }
    for (let side = 0; side < 6; side++) boxes[6 * nodeCount + side] = boxes[6 * parent + side];
    boxes[6 * nodeCount + face] = cut;
    return nodeCount++;
  }

  fitBox(points, 0, count, boxes, 0);
  split(nodeCount++, 0, count);
  return { count, points, order, nodes: nodes.slice(0, 3 * nodeCount), boxes: boxes.slice(0, 6 * nodeCount) };
}

function widestAxis(boxes: Float32Array, at: number): number {
  const x = boxes[at + 3] - boxes[at];
  const y = boxes[at + 4] - boxes[at + 1];
  const z = boxes[at + 5] - boxes[at + 2];
  if (x >= y && x >= z) return 0;
  return y >= z ? 1 : 2;
}

function fitBox(points: Float32Array, start: number, end: number, boxes: Float32Array, at: number): void {
  const { min, max } = boundsOf(points.subarray(3 * start, 3 * end));
  boxes.set(min, at);
  boxes.set(max, at + 3);
}

/** Moves the points below `cut` to the front, and returns the slot at which the others begin. */
function partition(
  points: Float32Array,
  order: Uint32Array,
  start: number,
  end: number,
  axis: number,
  cut: number,
): number {
  let low = start;
  let high = end - 1;
  while (true) {
    while (low <= high && points[3 * low + axis] < cut) low++;
    while (low <= high && points[3 * high + axis] >= cut) high--;
    if (low > high) return low;
    for (let side = 0; side < 3; side++) {
      const value = points[3 * low + side];
      points[3 * low + side] = points[3 * high + side];
      points[3 * high + side] = value;
    }
    const index = order[low];
    order[low++] = order[high];
    order[high--] = index;
  }
}

/** The squared distance between two boxes of six values each; zero where they touch. */
export function squaredGap(boxes: Float32Array, at: number, query: Float32Array, queryAt: number): number {
  let sum = 0;
  for (let axis = 0; axis < 3; axis++) {
    const before = boxes[at + axis] - query[queryAt + 3 + axis];
    const after = query[queryAt + axis] - boxes[at + 3 + axis];
    // max(0, before, after) without a branch; at most one of the two is positive.
    const gap = (before + Math.abs(before) + (after + Math.abs(after))) / 2;
    sum += gap * gap;
  }
  return sum;
}

/** Nodes still to visit. Halving float32 boxes along three axes ends long before this depth. */
const pending = new Int32Array(1024);

/**
 * Appends to `runs` the first and end slot of each run of leaves within `radius` of the box of six values at
 * `query[queryAt]`, in rising order.
 */
export function findSlotsNear(
  { nodes, boxes }: PointTree,
  query: Float32Array,
  queryAt: number,
  radius: number,
  runs: number[],
): void {
  let lastEnd = -1;
  pending[0] = 0;
  for (let depth = 1; depth > 0; ) {
    const node = pending[--depth];
    if (squaredGap(boxes, 6 * node, query, queryAt) > radius * radius) continue;
    if (nodes[3 * node + 2] !== 0) {
      pending[depth++] = nodes[3 * node + 2];
      pending[depth++] = node + 1;
      continue;
    }
    if (nodes[3 * node] !== lastEnd) runs.push(nodes[3 * node], 0);
    lastEnd = nodes[3 * node + 1];
    runs[runs.length - 1] = lastEnd;
  }
}

/** The same for a point. */
export function findSlotsNearPoint(tree: PointTree, [x, y, z]: Iterable<number>, radius: number): number[] {
  const runs: number[] = [];
  findSlotsNear(tree, Float32Array.of(x, y, z, x, y, z), 0, radius, runs);
  return runs;
}

/** The `count` points nearest to a slot's, copies of itself aside, nearest first. Fewer if the tree has no more. */
export function findNearest(
  { points, nodes, boxes }: PointTree,
  slot: number,
  count: number,
): { slots: number[]; squaredDistances: number[] } {
  const [x, y, z] = points.subarray(3 * slot, 3 * slot + 3);
  const query = Float32Array.of(x, y, z, x, y, z);
  const slots: number[] = [];
  const squaredDistances: number[] = [];
  let limit = Infinity;

  function searchLeaf(leaf: number): void {
    for (let other = nodes[3 * leaf]; other < nodes[3 * leaf + 1]; other++) {
      const squared = squaredDistanceBetween(points, other, points, slot);
      if (squared === 0 || squared >= limit) continue;
      let place = Math.min(slots.length, count - 1);
      for (; place > 0 && squaredDistances[place - 1] > squared; place--) {
        squaredDistances[place] = squaredDistances[place - 1];
        slots[place] = slots[place - 1];
      }
      squaredDistances[place] = squared;
      slots[place] = other;
      if (slots.length === count) limit = squaredDistances[count - 1];
    }
  }

  function search(node: number, gap: number): void {
    // A box that has shrunk to the query holds only copies of it.
    if (gap >= limit || (gap === 0 && query.every((value, side) => value === boxes[6 * node + side]))) return;
    const second = nodes[3 * node + 2];
    if (second === 0) {
      searchLeaf(node);
      return;
    }
    const firstGap = squaredGap(boxes, 6 * (node + 1), query, 0);
    const secondGap = squaredGap(boxes, 6 * second, query, 0);
    if (firstGap <= secondGap) search(node + 1, firstGap);
    search(second, secondGap);
    if (firstGap > secondGap) search(node + 1, firstGap);
  }

  search(0, 0);
  return { slots, squaredDistances };
}

/** The slots nearer to a point than `reach`, in rising order. */
export function slotsWithin(tree: PointTree, center: Vec3, reach: number): Uint32Array {
  const runs = findSlotsNearPoint(tree, center, reach);
  const slots: number[] = [];
  for (let run = 0; run < runs.length; run += 2) {
    for (let slot = runs[run]; slot < runs[run + 1]; slot++)
      if (squaredDistanceTo(tree.points, slot, center) < reach * reach) slots.push(slot);
  }
  return Uint32Array.from(slots);
}
