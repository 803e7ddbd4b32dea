import { spreadIndices } from "../arrays.ts";
import { squaredDistanceBetween } from "../cloud/cloud.ts";
import { InputError } from "../errors.ts";
import { LEAF_SIZE, type PointTree, squaredGap } from "../spatial/tree.ts";
import { DisjointSets } from "./disjoint-sets.ts";

/** Each costs some hundred bytes, and so many mean that a given gap is below the point spacing. */
const MOST_CLUSTERS = 500_000;

/**
 * The slots of each cluster of a tree. Two points are linked when each is within the other's reach. Pairs of nodes are
 * walked together, and skipped once both are known to lie in one cluster, so a wide reach costs no more than a short one.
 */
export function findClusters({ count, points, nodes, boxes }: PointTree, reaches: Float32Array): Uint32Array[] {
  const sets = new DisjointSets(count);
  const nodeCount = nodes.length / 3;
  const nodeReaches = new Float32Array(nodeCount);
  /** All of the node's points are in one cluster. */
  const isWhole = new Uint8Array(nodeCount);
  const pointBox = new Float32Array(6);
  const areJoined = (first: number, second: number): boolean =>
    sets.rootOf(nodes[3 * first]) === sets.rootOf(nodes[3 * second]);

  function linkPoint(slot: number, start: number, end: number, isOneEnough: boolean): void {
    const squaredReach = reaches[slot] * reaches[slot];
    for (let other = start; other < end; other++) {
      const squared = squaredDistanceBetween(points, slot, points, other);
      if (squared > squaredReach || squared > reaches[other] * reaches[other]) continue;
      sets.join(slot, other);
      if (isOneEnough) return;
    }
  }

  /** A leaf of identical points may be of any size, and its first stands for all. */
  function endOfLeaf(leaf: number): number {
    return nodes[3 * leaf + 1] - nodes[3 * leaf] > LEAF_SIZE ? nodes[3 * leaf] + 1 : nodes[3 * leaf + 1];
  }

  function linkLeaves(first: number, second: number): void {
    for (let slot = nodes[3 * first], end = endOfLeaf(first); slot < end; slot++) {
      for (let side = 0; side < 6; side++) pointBox[side] = points[3 * slot + (side % 3)];
      if (squaredGap(boxes, 6 * second, pointBox, 0) > reaches[slot] * reaches[slot]) continue;
      linkPoint(slot, nodes[3 * second], endOfLeaf(second), isWhole[second] === 1);
      if (isWhole[first] && isWhole[second] && areJoined(first, second)) return;
    }
  }

  function linkBetween(first: number, second: number): void {
    const reach = Math.min(nodeReaches[first], nodeReaches[second]);
    if (squaredGap(boxes, 6 * first, boxes, 6 * second) > reach * reach) return;
    if (isWhole[first] && isWhole[second] && areJoined(first, second)) return;
    const sizeOf = (node: number): number => (nodes[3 * node + 2] === 0 ? 0 : nodes[3 * node + 1] - nodes[3 * node]);
    const larger = sizeOf(first) >= sizeOf(second) ? first : second;
    if (sizeOf(larger) === 0) {
      linkLeaves(first, second);
      return;
    }
    linkBetween(larger + 1, first + second - larger);
    linkBetween(nodes[3 * larger + 2], first + second - larger);
  }

  function linkLeaf(leaf: number): void {
    const [start, end, distinctEnd] = [nodes[3 * leaf], nodes[3 * leaf + 1], endOfLeaf(leaf)];
    for (let slot = start; slot < distinctEnd; slot++) linkPoint(slot, slot + 1, distinctEnd, false);
    for (let slot = distinctEnd; slot < end; slot++) sets.join(start, slot);
    isWhole[leaf] = 1;
    for (let slot = start; slot < end; slot++) {
      if (sets.rootOf(slot) !== start) isWhole[leaf] = 0;
      nodeReaches[leaf] = Math.max(nodeReaches[leaf], reaches[slot]);
    }
  }

  // Children come after their parents.
  for (let node = nodeCount - 1; node >= 0; node--) {
    const second = nodes[3 * node + 2];
    if (second === 0) {
      linkLeaf(node);
      continue;
    }
    linkBetween(node + 1, second);
    nodeReaches[node] = Math.max(nodeReaches[node + 1], nodeReaches[second]);
    isWhole[node] = Number(isWhole[node + 1] && isWhole[second] && areJoined(node + 1, second));
  }
  if (sets.countSets() > MOST_CLUSTERS) {
    throw new InputError(`The cloud falls into more than ${MOST_CLUSTERS} pieces. Give a larger gap, or crop it.`);
  }
  return sets.list(spreadIndices(count, count));
}
