import { addressesOf, kernels, scratch } from "../simd/kernels.ts";
import { findNearest, findSlotsNear, type PointTree } from "../spatial/tree.ts";

/** A leaf with more points than this in reach lies among strays, and is quicker searched point by point. */
const MOST_CANDIDATES = 4096;
/** Ranking takes time with the square of the points found, so a search that finds many times too many is narrowed. */
const MOST_IN_NEIGHBOURS = 3;
const COLUMN = MOST_CANDIDATES + 8;
/** Each search first tries the last one's radius times this, and widens it by the same factor until it has enough. */
const WIDENING = 1.2;
/** Candidates are gathered this much further out than a search needs, so that most searches of a leaf share them. */
const SPARE_REACH = 1.25;

/**
 * Finds the `k` nearest others of one slot after another, copies of the point aside. No one radius suits a cloud of
 * uneven density, so each search starts from its predecessor's: take slots in rising order. It lives in scratch memory.
 */
export class KNearest {
  /** From the last search: the squared distance of the k-th nearest. */
  squaredLimit = 0;
  /** What the last search found, in no order: all points up to the limit, the point's copies, and a few beyond. */
  readonly squaredDistances: Float32Array;

  private readonly tree: PointTree;
  private readonly k: number;
  private readonly tile: Readonly<Record<"points" | "box" | "center", Float32Array>> &
    Readonly<Record<"runs" | "indices", Uint32Array>>;
  private readonly addresses: Readonly<
    Record<"points" | "box" | "center" | "runs" | "indices" | "candidates" | "squaredDistances", number>
  >;
  private readonly slotOfIndex = new Uint32Array(MOST_CANDIDATES);
  private leaf = 0;
  private leafEnd = 0;
  private candidateCount = 0;
  /** The candidates are all the points within this distance of the leaf. */
  private reach = 0;
  private overflows = 0;

  /** The tree must have more than `k` points. */
  constructor(tree: PointTree, k: number) {
    this.tree = tree;
    this.k = k;
    const tile = scratch({
      points: [Float32Array, 3 * COLUMN],
      box: [Float32Array, 6],
      center: [Float32Array, 3],
      runs: [Uint32Array, 2],
      indices: [Uint32Array, COLUMN],
      squaredDistances: [Float32Array, COLUMN],
      candidates: [Float32Array, 4 * COLUMN],
    });
    this.tile = tile;
    this.squaredDistances = tile.squaredDistances;
    this.addresses = addressesOf(tile);
  }

  /** Returns how many entries of `squaredDistances` it has filled. */
  find(slot: number): number {
    if (slot >= this.leafEnd) this.enterLeafOf(slot);
    const { candidates, center, indices, squaredDistances } = this.addresses;
    for (let axis = 0; axis < 3; axis++) this.tile.center[axis] = this.tree.points[3 * slot + axis];
    let mayNarrow = true;
    for (let radius = WIDENING * Math.sqrt(this.squaredLimit); this.gather(radius); radius *= WIDENING) {
      const squared = radius * radius;
      const { candidateCount } = this;
      const count = kernels.selectWithin(
        candidates,
        4 * COLUMN,
        candidateCount,
        center,
        squared,
        indices,
        squaredDistances,
      );
      if (count > MOST_IN_NEIGHBOURS * (this.k + 1) && mayNarrow) {
        radius *= Math.sqrt(this.k / count);
        mayNarrow = false;
        continue;
      }
      this.squaredLimit = kernels.kthAboveZero(squaredDistances, count, this.k);
      if (this.squaredLimit > 0) return count;
      if (candidateCount === this.tree.count && count === candidateCount) break;
    }
    return this.findAlone(slot);
  }

  /** From a slot to its k nearest. */
  meanDistance(slot: number): number {
    const count = this.find(slot);
    return kernels.meanNearestDistance(this.addresses.squaredDistances, count, this.squaredLimit, this.k);
  }

  /** The slot of an entry of `squaredDistances`. */
  slotOf(entry: number): number {
    return this.slotOfIndex[this.tile.indices[entry]];
  }

  private enterLeafOf(slot: number): void {
    const { nodes, boxes } = this.tree;
    let node = 0;
    while (nodes[3 * node + 2] !== 0) node = slot < nodes[3 * (node + 1) + 1] ? node + 1 : nodes[3 * node + 2];
    this.leaf = node;
    this.leafEnd = nodes[3 * node + 1];
    this.reach = 0;
    this.overflows = 0;
    for (let side = 0; side < 6; side++) this.tile.box[side] = boxes[6 * node + side];
  }

  /** Makes sure that the candidates reach so far. False when they would be too many. */
  private gather(radius: number): boolean {
    if (radius < this.reach) return radius > 0;
    // One overflow may come of a radius that was inherited from a sparser leaf.
    if (radius === 0 || radius === Infinity || this.overflows > 1) return false;
    const reach = SPARE_REACH * radius;
    const slotRuns: number[] = [];
    findSlotsNear(this.tree, this.tree.boxes, 6 * this.leaf, reach, slotRuns);
    let size = 0;
    for (let run = 0; run < slotRuns.length; run += 2) {
      const first = slotRuns[run];
      const end = slotRuns[run + 1];
      if (size + end - first > MOST_CANDIDATES) {
        this.overflows++;
        return false;
      }
      this.tile.points.set(this.tree.points.subarray(3 * first, 3 * end), 3 * size);
      for (let slot = first; slot < end; slot++) this.slotOfIndex[size++] = slot;
    }
    this.tile.runs[0] = 0;
    this.tile.runs[1] = size;
    const { points, runs, box, candidates } = this.addresses;
    this.candidateCount = kernels.gatherNearBox(points, runs, 1, box, reach * reach, candidates, 4 * COLUMN);
    this.reach = reach;
    return true;
  }

  private findAlone(slot: number): number {
    const { slots, squaredDistances } = findNearest(this.tree, slot, this.k);
    this.squaredDistances.set(squaredDistances);
    this.slotOfIndex.set(slots);
    for (let entry = 0; entry < slots.length; entry++) this.tile.indices[entry] = entry;
    this.squaredLimit = this.squaredDistances[slots.length - 1] ?? 0;
    this.reach = 0;
    return slots.length;
  }
}
