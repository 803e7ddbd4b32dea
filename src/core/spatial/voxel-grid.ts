import type { Vec3 } from "../cloud/cloud.ts";

/** The occupied cells of a cubic grid, numbered in the order in which the points reach them. */
export interface VoxelGrid {
  readonly count: number;
  readonly cellOfPoint: Int32Array;
  /** x, y, z of the mean of each cell's points. */
  readonly centroids: Float32Array;
}

/** Bins points into cubes of side `voxel`, one of which has a corner at `anchor`. */
export function buildVoxelGrid(positions: Float32Array, voxel: number, anchor: Vec3): VoxelGrid {
  const cellOfPoint = new Int32Array(positions.length / 3);
  const count = numberCells(positions, 1 / voxel, anchor[0], anchor[1], anchor[2], cellOfPoint);
  const sums = new Float64Array(4 * count);
  sumCells(positions, cellOfPoint, sums);
  const centroids = new Float32Array(3 * count);
  for (let cell = 0; cell < count; cell++) {
    for (let axis = 0; axis < 3; axis++) centroids[3 * cell + axis] = sums[4 * cell + axis] / sums[4 * cell + 3];
  }
  return { count, cellOfPoint, centroids };
}

/**
 * Finds cells through an open-addressed hash table that holds the first point of each, so memory follows the points
 * and not the grid. Cell coordinates are compared as doubles and cannot overflow, however small the cells.
 */
function numberCells(
  positions: Float32Array,
  cellsPerUnit: number,
  anchorX: number,
  anchorY: number,
  anchorZ: number,
  cellOfPoint: Int32Array,
): number {
  const tableBits = Math.ceil(Math.log2(1.5 * cellOfPoint.length + 2));
  /** A point's index plus one; zero marks a free entry. */
  const table = new Int32Array(2 ** tableBits);
  let count = 0;
  for (let point = 0; point < cellOfPoint.length; point++) {
    const x = Math.floor((positions[3 * point] - anchorX) * cellsPerUnit);
    const y = Math.floor((positions[3 * point + 1] - anchorY) * cellsPerUnit);
    const z = Math.floor((positions[3 * point + 2] - anchorZ) * cellsPerUnit);
    const hash = Math.imul(Math.imul(Math.imul(x, 0x1e3779b1) ^ y, 0x2c1b3c6d) ^ z, 0x297a2d39);
    for (let entry = hash >>> (32 - tableBits); ; entry = (entry + 1) & (table.length - 1)) {
      const first = table[entry] - 1;
      if (first < 0) {
        table[entry] = point + 1;
        cellOfPoint[point] = count++;
        break;
      }
      if (
        Math.floor((positions[3 * first] - anchorX) * cellsPerUnit) === x &&
        Math.floor((positions[3 * first + 1] - anchorY) * cellsPerUnit) === y &&
        Math.floor((positions[3 * first + 2] - anchorZ) * cellsPerUnit) === z
      ) {
        cellOfPoint[point] = cellOfPoint[first];
        break;
      }
    }
  }
  return count;
}

/** Adds x, y, z and 1 to the four sums of each point's cell. */
function sumCells(positions: Float32Array, cellOfPoint: Int32Array, sums: Float64Array): void {
  for (let point = 0; point < cellOfPoint.length; point++) {
    const at = 4 * cellOfPoint[point];
    sums[at] += positions[3 * point];
    sums[at + 1] += positions[3 * point + 1];
    sums[at + 2] += positions[3 * point + 2];
    sums[at + 3]++;
  }
}
