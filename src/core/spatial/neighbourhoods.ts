import type { Ranges } from "../context.ts";
import { kernels, scratch } from "../simd/kernels.ts";
import { findLeavesNear, leafOfSlot, type PointTree } from "./tree.ts";

export interface NeighbourhoodRequest {
  readonly tree: PointTree;
  readonly radius: number;
  /** Values that come along with the points: the same number for every slot, in slot order. */
  readonly attributes?: Float32Array;
  /** Floats of scratch memory to set aside for a kernel's results. */
  readonly outputLength?: number;
}

/** Ranges of slots that are long enough for a tile's rim to cost little, and many enough to share out. */
export function slotRanges({ count }: PointTree): Ranges {
  return { count, size: Math.min(4096, Math.max(256, Math.ceil(count / 24))) };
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
  /** The tree slot of each tile index. */
  readonly slots: Uint32Array;
  readonly indices: Uint32Array;
  readonly squaredDistances: Float32Array;
  readonly output: Float32Array;
  /** The tile index of the slot last passed to `find`. */
  self = 0;

  private readonly tree: PointTree;
  private readonly squaredRadius: number;
  /** For each leaf that holds some of the slots, the leaves within reach of it. */
  private readonly reachOfLeaf = new Map<number, number[]>();
  private readonly tileStartOfLeaf = new Map<number, number>();
  /** The points within reach of the current leaf, as `selectWithin` takes them. */
  private readonly candidates: Float32Array;
  private readonly candidateIndices: Uint32Array;
  private blockCount = 0;
  private leafEnd = 0;
  private tileIndexMinusSlot = 0;
  /** Addresses, read once because `byteOffset` is slow in a hot loop. */
  readonly addresses: Readonly<
    Record<"points" | "attributes" | "indices" | "squaredDistances" | "candidates" | "output", number>
  >;

  constructor({ tree, radius, attributes, outputLength = 0 }: NeighbourhoodRequest, start: number, end: number) {
    this.tree = tree;
    this.squaredRadius = radius * radius;
    const { tileSize, mostCandidates } = this.planTile(radius, start, end);
    const width = attributes ? attributes.length / tree.count : 0;
    const tile = scratch({
      points: [Float32Array, 3 * tileSize],
      attributes: [Float32Array, width * tileSize],
      slots: [Uint32Array, tileSize],
      indices: [Uint32Array, mostCandidates + 4],
      squaredDistances: [Float32Array, mostCandidates + 4],
      candidates: [Float32Array, 4 * (mostCandidates + 4)],
      output: [Float32Array, outputLength],
    });
    this.points = tile.points;
    this.attributes = tile.attributes;
    this.slots = tile.slots;
    this.indices = tile.indices;
    this.squaredDistances = tile.squaredDistances;
    this.output = tile.output;
    this.candidates = tile.candidates;
    this.candidateIndices = new Uint32Array(tile.candidates.buffer, tile.candidates.byteOffset, tile.candidates.length);
    this.addresses = {
      points: tile.points.byteOffset,
      attributes: tile.attributes.byteOffset,
      indices: tile.indices.byteOffset,
      squaredDistances: tile.squaredDistances.byteOffset,
      candidates: tile.candidates.byteOffset,
      output: tile.output.byteOffset,
    };
    for (const [leaf, tileStart] of this.tileStartOfLeaf) {
      const first = tree.nodes[3 * leaf];
      const stop = tree.nodes[3 * leaf + 1];
      tile.points.set(tree.points.subarray(3 * first, 3 * stop), 3 * tileStart);
      if (attributes) tile.attributes.set(attributes.subarray(width * first, width * stop), width * tileStart);
      for (let slot = first; slot < stop; slot++) tile.slots[tileStart + slot - first] = slot;
    }
  }

  /** Finds the points nearer to a slot than the radius, and returns how many. Slots must be taken in rising order. */
  find(slot: number): number {
    if (slot >= this.leafEnd) this.enterLeaf(leafOfSlot(this.tree, slot));
    this.self = slot + this.tileIndexMinusSlot;
    const { candidates, points, indices, squaredDistances } = this.addresses;
    return kernels.selectWithin(
      candidates,
      this.blockCount,
      points + 12 * this.self,
      this.squaredRadius,
      indices,
      squaredDistances,
    );
  }

  private planTile(radius: number, start: number, end: number): { tileSize: number; mostCandidates: number } {
    const { nodes, boxes } = this.tree;
    let tileSize = 0;
    let mostCandidates = 0;
    for (let slot = start; slot < end; ) {
      const leaf = leafOfSlot(this.tree, slot);
      const reach: number[] = [];
      findLeavesNear(this.tree, boxes, 6 * leaf, radius, reach);
      this.reachOfLeaf.set(leaf, reach);
      let candidateCount = 0;
      for (const other of reach) {
        const size = nodes[3 * other + 1] - nodes[3 * other];
        candidateCount += size;
        if (this.tileStartOfLeaf.has(other)) continue;
        this.tileStartOfLeaf.set(other, tileSize);
        tileSize += size;
      }
      mostCandidates = Math.max(mostCandidates, candidateCount);
      slot = nodes[3 * leaf + 1];
    }
    return { tileSize, mostCandidates };
  }

  private enterLeaf(leaf: number): void {
    const { nodes, boxes } = this.tree;
    const { points, candidates, candidateIndices } = this;
    const reach = Math.sqrt(this.squaredRadius);
    const minX = boxes[6 * leaf] - reach;
    const minY = boxes[6 * leaf + 1] - reach;
    const minZ = boxes[6 * leaf + 2] - reach;
    const maxX = boxes[6 * leaf + 3] + reach;
    const maxY = boxes[6 * leaf + 4] + reach;
    const maxZ = boxes[6 * leaf + 5] + reach;
    let count = 0;
    for (const other of this.reachOfLeaf.get(leaf) as number[]) {
      const first = this.tileStartOfLeaf.get(other) as number;
      for (let index = first, stop = first + nodes[3 * other + 1] - nodes[3 * other]; index < stop; index++) {
        const x = points[3 * index];
        const y = points[3 * index + 1];
        const z = points[3 * index + 2];
        if (x < minX || x > maxX || y < minY || y > maxY || z < minZ || z > maxZ) continue;
        const at = ((count >> 2) << 4) + (count++ & 3);
        candidates[at] = x;
        candidates[at + 4] = y;
        candidates[at + 8] = z;
        candidateIndices[at + 12] = index;
      }
    }
    for (; count & 3; count++) candidates[((count >> 2) << 4) + (count & 3)] = Infinity;
    this.blockCount = count >> 2;
    this.leafEnd = nodes[3 * leaf + 1];
    this.tileIndexMinusSlot = (this.tileStartOfLeaf.get(leaf) as number) - nodes[3 * leaf];
  }
}
