import { gatherRows } from "../arrays.ts";
import { buildTree, LEAF_SIZE, type PointTree } from "./tree.ts";

export interface TreeWithoutHeaps {
  /** Its `order` counts the kept points only. */
  readonly tree: PointTree;
  /** The kept point that stands for each of the original ones. Null when all were kept. */
  readonly keptOfPoint: Uint32Array | null;
}

/**
 * A tree in which each heap of identical points is one point. Depth cameras write their missing pixels as zeros, and
 * pairing all those with each other would take minutes and say nothing. A few copies are no heap, and stay.
 */
export function buildTreeWithoutHeaps(positions: Float32Array): TreeWithoutHeaps {
  const tree = buildTree(positions);
  const { nodes, order } = tree;
  const heaps: Uint32Array[] = [];
  for (let at = 0; at < nodes.length; at += 3) {
    if (nodes[at + 2] === 0 && nodes[at + 1] - nodes[at] > LEAF_SIZE)
      heaps.push(order.subarray(nodes[at], nodes[at + 1]));
  }
  if (heaps.length === 0) return { tree, keptOfPoint: null };

  const standIns = new Uint32Array(tree.count).map((_, point) => point);
  for (const heap of heaps) for (const point of heap) standIns[point] = heap[0];
  const kept = standIns.filter((standIn, point) => standIn === point);
  const keptIndices = new Uint32Array(tree.count);
  for (let index = 0; index < kept.length; index++) keptIndices[kept[index]] = index;
  return { tree: buildTree(gatherRows(positions, 3, kept)), keptOfPoint: gatherRows(keptIndices, 1, standIns) };
}
