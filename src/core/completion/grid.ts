import type { Vec3 } from "../cloud/cloud.ts";
import { CELLS, GRID } from "./types.ts";

export const GRID_CENTER: Vec3 = [GRID / 2, GRID / 2, GRID / 2];

/** How far apart the indices of neighbours along x, y and z are. */
export const CELL_STEPS = [GRID * GRID, GRID, 1] as const;

/** The cell that holds a point of the grid's frame, or -1 outside. */
export function cellAt(x: number, y: number, z: number): number {
  const isInside = x >= 0 && y >= 0 && z >= 0 && x < GRID && y < GRID && z < GRID;
  return isInside ? ((x | 0) * GRID + (y | 0)) * GRID + (z | 0) : -1;
}

export function cellCenter(cell: number): Vec3 {
  return [Math.floor(cell / GRID ** 2) + 0.5, (Math.floor(cell / GRID) % GRID) + 0.5, (cell % GRID) + 0.5];
}

/** Sets the cells that hold any of the points to `value`. */
export function markCells(cells: Uint8Array, points: Float32Array, value: number): Uint8Array {
  for (let at = 0; at < points.length; at += 3) {
    const cell = cellAt(points[at], points[at + 1], points[at + 2]);
    if (cell >= 0) cells[cell] = value;
  }
  return cells;
}

/** The solid cells that have a face to the open. */
export function exposedCells(probabilities: ArrayLike<number>, threshold: number): number[] {
  const exposed: number[] = [];
  for (let cell = 0; cell < CELLS; cell++) {
    if (probabilities[cell] < threshold) continue;
    const isExposed = CELL_STEPS.some((step) => {
      const place = Math.floor(cell / step) % GRID;
      return place % (GRID - 1) === 0 || Math.min(probabilities[cell - step], probabilities[cell + step]) < threshold;
    });
    if (isExposed) exposed.push(cell);
  }
  return exposed;
}

export function centersOf(cells: readonly number[]): Float32Array {
  return Float32Array.from(cells.flatMap(cellCenter));
}
