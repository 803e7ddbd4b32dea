import { cellAt, markCells } from "../grid.ts";
import { CELLS, GRID } from "../types.ts";
import { closePits, closingWindow } from "./depth-map.ts";

/** A shape's first and last coordinate along each line of cells of one axis, as images with a rim. */
interface Extents {
  readonly firsts: Float32Array;
  /** Negated, so that it too is a depth. */
  readonly lasts: Float32Array;
  readonly rim: number;
  readonly columns: number;
}

/** Neighbouring pixels whose depths differ by less than this, in cells, are of one sheet. */
const SHEET_STEP = 1.5;

function projectAlong(
  axis: number,
  points: Float32Array,
  firsts: Float32Array,
  lasts: Float32Array,
  rim: number,
): void {
  const down = (axis + 1) % 3;
  const across = (axis + 2) % 3;
  for (let at = 0, end = points.length; at < end; at += 3) {
    const row = points[at + down];
    const column = points[at + across];
    if (!(row >= 0 && column >= 0 && row < GRID && column < GRID)) continue;
    const pixel = ((row | 0) + rim) * (GRID + 2 * rim) + (column | 0) + rim;
    const depth = points[at + axis];
    if (depth < firsts[pixel]) firsts[pixel] = depth;
    if (-depth < lasts[pixel]) lasts[pixel] = -depth;
  }
}

function measureExtents(points: Float32Array): Extents[] {
  const window = closingWindow(points);
  const rim = window - 1;
  const columns = GRID + 2 * rim;
  return [0, 1, 2].map((axis) => {
    const firsts = new Float32Array(columns * columns).fill(Infinity);
    const lasts = firsts.slice();
    projectAlong(axis, points, firsts, lasts, rim);
    closePits(firsts, columns, window);
    closePits(lasts, columns, window);
    return { firsts, lasts, rim, columns };
  });
}

/**
 * The solid that points of the grid's frame stand for: the cells that cannot be reached from outside along any axis.
 * Sparse samples of a surface, dense ones and the cells of a filled grid all give nearly the same one.
 */
export function solidOf(points: Float32Array, extents = measureExtents(points)): Uint8Array {
  const solid = new Uint8Array(CELLS);
  const [alongX, alongY, alongZ] = extents;
  const { rim, columns } = alongZ;
  for (let x = 0; x < GRID; x++) {
    for (let y = 0; y < GRID; y++) {
      const pixel = (x + rim) * columns + y + rim;
      if (alongZ.firsts[pixel] === Infinity) continue;
      for (let z = 0; z < GRID; z++) {
        const isEnclosed =
          isWithin(alongZ, pixel, z) &&
          isWithin(alongX, (y + rim) * columns + z + rim, x) &&
          isWithin(alongY, (z + rim) * columns + x + rim, y);
        if (isEnclosed) solid[(x * GRID + y) * GRID + z] = 1;
      }
    }
  }
  return markCells(solid, points, 1);
}

/** Between the samples of a thin, slanted sheet, its two sides can pass each other, so either order counts. */
function isWithin({ firsts, lasts }: Extents, pixel: number, place: number): boolean {
  const first = firsts[pixel];
  const last = -lasts[pixel];
  return first < Infinity && (first < place + 1 || last < place + 1) && (first >= place || last >= place);
}

/** Points that close the gaps between the given ones, so that together they can be seen as an opaque surface. */
export function fillGaps(points: Float32Array): Float32Array {
  const extents = measureExtents(points);
  const solid = solidOf(points, extents);
  const isSampled = markCells(new Uint8Array(CELLS), points, 1);
  const added: number[] = [];
  const point = [0, 0, 0];
  for (const [axis, { firsts, lasts, rim, columns }] of extents.entries()) {
    for (const [depths, sign] of [[firsts, 1] as const, [lasts, -1] as const]) {
      const placeIn = (pixel: number, offset: number): number => {
        point[axis] = sign * depths[pixel];
        point[(axis + 1) % 3] = Math.floor(pixel / columns) - rim + offset;
        point[(axis + 2) % 3] = (pixel % columns) - rim + offset;
        return cellAt(point[0], point[1], point[2]);
      };
      for (let pixel = 0; pixel < depths.length; pixel++) {
        const cell = depths[pixel] < Infinity ? placeIn(pixel, 0.5) : -1;
        if (cell < 0 || !solid[cell]) continue;
        const isInSheet = [-columns, -1, 1, columns].every(
          (step) => Math.abs(depths[pixel + step] - depths[pixel]) < SHEET_STEP,
        );
        // Points off the middle of a cell would thicken edges and thin parts.
        for (const offset of isInSheet ? [0.25, 0.75] : isSampled[cell] ? [] : [0.5]) {
          isSampled[placeIn(pixel, offset)] = 1;
          added.push(...point);
        }
      }
    }
  }
  return Float32Array.from(added);
}
