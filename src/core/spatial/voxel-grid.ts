import type { Vec3 } from "../cloud/cloud.ts";

/** The occupied cells of a cubic grid, numbered in the order in which the points reach them. */
export interface VoxelGrid {
  readonly count: number;
  readonly cellOfPoint: Uint32Array;
  /** x, y, z of the mean of each cell's points. */
  readonly centroids: Float32Array;
}

/**
 * Numbers cells through an open-addressed hash table, so memory follows the occupied cells. Cell coordinates are
 * compared as doubles and cannot overflow, however small the cells or wide the cloud.
 */
class CellNumbers {
  count = 0;
  private cells = new Float64Array(3 << 12);
  /** A cell's number plus one; zero marks a free entry. At most half full. */
  private table = new Uint32Array(2 << 12);

  numberOf(x: number, y: number, z: number): number {
    const entry = this.findEntry(x, y, z);
    if (this.table[entry] > 0) return this.table[entry] - 1;
    const cell = this.count++;
    this.cells[3 * cell] = x;
    this.cells[3 * cell + 1] = y;
    this.cells[3 * cell + 2] = z;
    this.table[entry] = cell + 1;
    if (3 * this.count === this.cells.length) this.grow();
    return cell;
  }

  private findEntry(x: number, y: number, z: number): number {
    const { cells, table } = this;
    const mask = table.length - 1;
    const hash = (Math.imul(x, 0x9e3779b1) + Math.imul(y, 0x85ebca77) + Math.imul(z, 0xc2b2ae3d)) | 0;
    for (let entry = (hash ^ (hash >>> 15)) & mask; ; entry = (entry + 1) & mask) {
      const at = 3 * (table[entry] - 1);
      if (at < 0 || (cells[at] === x && cells[at + 1] === y && cells[at + 2] === z)) return entry;
    }
  }

  private grow(): void {
    const cells = new Float64Array(4 * this.cells.length);
    cells.set(this.cells);
    this.cells = cells;
    this.table = new Uint32Array(4 * this.table.length);
    for (let cell = 0; cell < this.count; cell++) {
      this.table[this.findEntry(cells[3 * cell], cells[3 * cell + 1], cells[3 * cell + 2])] = cell + 1;
    }
  }
}

/** Bins points into cubes of side `voxel`, one of which has a corner at `anchor`. */
export function buildVoxelGrid(positions: Float32Array, voxel: number, anchor: Vec3): VoxelGrid {
  const numbers = new CellNumbers();
  const cellOfPoint = new Uint32Array(positions.length / 3);
  numberPoints(positions, 1 / voxel, anchor[0], anchor[1], anchor[2], numbers, cellOfPoint);
  const sums = new Float64Array(4 * numbers.count);
  sumCells(positions, cellOfPoint, sums);
  const centroids = new Float32Array(3 * numbers.count);
  for (let cell = 0; cell < numbers.count; cell++) {
    for (let axis = 0; axis < 3; axis++) centroids[3 * cell + axis] = sums[4 * cell + axis] / sums[4 * cell + 3];
  }
  return { count: numbers.count, cellOfPoint, centroids };
}

function numberPoints(
  positions: Float32Array,
  cellsPerUnit: number,
  anchorX: number,
  anchorY: number,
  anchorZ: number,
  numbers: CellNumbers,
  cellOfPoint: Uint32Array,
): void {
  for (let point = 0; point < cellOfPoint.length; point++) {
    cellOfPoint[point] = numbers.numberOf(
      Math.floor((positions[3 * point] - anchorX) * cellsPerUnit),
      Math.floor((positions[3 * point + 1] - anchorY) * cellsPerUnit),
      Math.floor((positions[3 * point + 2] - anchorZ) * cellsPerUnit),
    );
  }
}

/** Adds x, y, z and 1 to the four sums of each point's cell. */
function sumCells(positions: Float32Array, cellOfPoint: Uint32Array, sums: Float64Array): void {
  for (let point = 0; point < cellOfPoint.length; point++) {
    const at = 4 * cellOfPoint[point];
    sums[at] += positions[3 * point];
    sums[at + 1] += positions[3 * point + 1];
    sums[at + 2] += positions[3 * point + 2];
    sums[at + 3]++;
  }
}
