import type { Pose } from "../cloud/pose.ts";
import { addressesOf, kernels, scratch } from "../simd/kernels.ts";
import type { PointTree } from "./tree.ts";

/**
 * Finds the points of a tree that are nearest to some others, again and again as those move. It lives in scratch
 * memory. Queries that follow each other in space, as a tree's slots do, are answered fastest.
 */
export class NearestSearch {
  /** x, y, z of each query under the last pose. */
  readonly moved: Float32Array;
  /** The tree's nearest slot for each query, or −1. */
  readonly slots: Int32Array;
  /** The squared reach where nothing was found. */
  readonly squaredDistances: Float32Array;

  private readonly queries: Float32Array;
  private readonly pose: Float32Array;
  private readonly addresses: Readonly<
    Record<"points" | "nodes" | "boxes" | "queries" | "pose" | "moved" | "slots" | "squaredDistances", number>
  >;
  private count = 0;

  /** Later queries may replace the first ones, if they are no more. */
  constructor({ points, nodes, boxes }: PointTree, queries: Float32Array) {
    const tile = scratch({
      points: [Float32Array, points.length + 9],
      nodes: [Uint32Array, nodes.length],
      boxes: [Float32Array, boxes.length],
      queries: [Float32Array, queries.length],
      pose: [Float32Array, 16],
      moved: [Float32Array, queries.length],
      slots: [Int32Array, queries.length / 3],
      squaredDistances: [Float32Array, queries.length / 3],
    });
    tile.points.set(points);
    tile.points.fill(Infinity, points.length);
    tile.nodes.set(nodes);
    tile.boxes.set(boxes);
    this.queries = tile.queries;
    this.pose = tile.pose.fill(0);
    this.moved = tile.moved;
    this.slots = tile.slots;
    this.squaredDistances = tile.squaredDistances;
    this.addresses = addressesOf(tile);
    this.replaceQueries(queries);
  }

  replaceQueries(queries: Float32Array): void {
    this.count = queries.length / 3;
    this.queries.set(queries);
    this.slots.fill(-1);
  }

  find(treeFromQueries: Pose, reach: number): void {
    for (let row = 0; row < 3; row++) {
      for (let column = 0; column < 4; column++) this.pose[4 * column + row] = treeFromQueries[row][column];
    }
    const { points, nodes, boxes, queries, pose, moved, slots, squaredDistances } = this.addresses;
    const { count } = this;
    kernels.findNearestSlots(points, nodes, boxes, queries, count, pose, reach * reach, moved, slots, squaredDistances);
  }
}
