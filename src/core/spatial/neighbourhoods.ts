import type { Ranges } from "../context.ts";
import { addressesOf, kernels, scratch } from "../simd/kernels.ts";
import { planTile, type TilePlan } from "./tile.ts";
import type { PointTree } from "./tree.ts";

export interface NeighbourhoodRequest {
  readonly tree: PointTree;
  readonly radius: number;
  /** Values that come along with the points: the same number for every slot, in slot order. */
  readonly attributes?: Float32Array;
  /** Floats of scratch memory to set aside for a kernel's results. */
  readonly outputLength?: number;
}

const SLOTS_PER_RANGE = 4096;

/** Ranges of slots that are long enough for a tile's rim to cost little. A small cloud is cut in four. */
export function slotRanges({ count }: PointTree): Ranges {
  const isBrief = count <= SLOTS_PER_RANGE;
  return { count, size: isBrief ? Math.max(256, Math.ceil(count / 4)) : SLOTS_PER_RANGE, isBrief };
}

/**
 * Radius search for a run of slots. Their points and all points near them are copied once into a tile in scratch
 * memory, and are known by their *tile index* from then on. Use it like this:
 *
 *     const near = new Neighbourhoods(request, start, end);
 *     for (let slot = start; slot < end; slot++) {
 *       const count = near.find(slot); // near.indices[0..count] and near.squaredDistances[0..count], itself included
 *     }
 */
export class Neighbourhoods {
  /** x, y, z of each tile index. */
  readonly points: Float32Array;
  readonly attributes: Float32Array;
  readonly indices: Uint32Array;
  readonly squaredDistances: Float32Array;
  readonly output: Float32Array;
  /** Addresses for kernels. `slots` holds the tree slot of each tile index. */
  readonly addresses: Readonly<
    Record<
      "points" | "attributes" | "slots" | "indices" | "squaredDistances" | "output" | "runs" | "box" | "candidates",
      number
    >
  >;
  /** The tile index of the slot last passed to `find`. */
  self = 0;

  private readonly tree: PointTree;
  private readonly plan: TilePlan;
  private readonly squaredRadius: number;
  private readonly box: Float32Array;
  /** The candidates are the points within reach of the current leaf, in four columns of this many bytes. */
  private readonly columnBytes: number;
  private candidateCount = 0;
  /** An index into the plan's leaves. */
  private current = -1;
  private leafEnd = 0;
  private tileIndexMinusSlot = 0;

  constructor({ tree, radius, attributes, outputLength = 0 }: NeighbourhoodRequest, start: number, end: number) {
    this.tree = tree;
    this.squaredRadius = radius * radius;
    const plan = planTile(tree, radius, start, end);
    this.plan = plan;
    const width = attributes ? attributes.length / tree.count : 0;
    const column = 4 * ((plan.size >> 2) + 2);
    this.columnBytes = 4 * column;
    const tile = scratch({
      points: [Float32Array, 3 * column],
      attributes: [Float32Array, width * plan.size],
      slots: [Uint32Array, plan.size],
      indices: [Uint32Array, column],
      squaredDistances: [Float32Array, column],
      output: [Float32Array, outputLength],
      runs: [Uint32Array, plan.runs.length],
      box: [Float32Array, 6],
      candidates: [Float32Array, 4 * column],
    });
    this.points = tile.points;
    this.attributes = tile.attributes;
    this.indices = tile.indices;
    this.squaredDistances = tile.squaredDistances;
    this.output = tile.output;
    this.box = tile.box;
    this.addresses = addressesOf(tile);
    tile.runs.set(plan.runs);
    for (let span = 0, tileIndex = 0; span < plan.spans.length; span += 2) {
      const first = plan.spans[span];
      const stop = plan.spans[span + 1];
      tile.points.set(tree.points.subarray(3 * first, 3 * stop), 3 * tileIndex);
      if (attributes) tile.attributes.set(attributes.subarray(width * first, width * stop), width * tileIndex);
      fillRising(tile.slots, tileIndex, first, stop);
      tileIndex += stop - first;
    }
  }

  /** Finds the points nearer to a slot than the radius, and returns how many. Slots must be taken in rising order. */
  find(slot: number): number {
    if (slot >= this.leafEnd) this.enterLeafOf(slot);
    this.self = slot + this.tileIndexMinusSlot;
    const { candidates, points, indices, squaredDistances } = this.addresses;
    return kernels.selectWithin(
      candidates,
      this.columnBytes,
      this.candidateCount,
      points + 12 * this.self,
      this.squaredRadius,
      indices,
      squaredDistances,
    );
  }

  private enterLeafOf(slot: number): void {
    const { nodes, boxes } = this.tree;
    const { leaves, tileStarts, runStarts } = this.plan;
    while (slot >= this.leafEnd) this.leafEnd = nodes[3 * leaves[++this.current] + 1];
    const leaf = leaves[this.current];
    this.tileIndexMinusSlot = tileStarts[this.current] - nodes[3 * leaf];
    for (let side = 0; side < 6; side++) this.box[side] = boxes[6 * leaf + side];
    const { points, runs, box, candidates } = this.addresses;
    const firstRun = runStarts[this.current];
    const runCount = runStarts[this.current + 1] - firstRun;
    this.candidateCount = kernels.gatherNearBox(
      points,
      runs + 8 * firstRun,
      runCount,
      box,
      this.squaredRadius,
      candidates,
      this.columnBytes,
    );
  }
}

function fillRising(values: Uint32Array, at: number, first: number, end: number): void {
  for (let value = first; value < end; value++) values[at + value - first] = value;
}
