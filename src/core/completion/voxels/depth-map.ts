import { cellAt } from "../grid.ts";
import { CELLS, GRID } from "../types.ts";

/** The window for points that leave no cell of their surface empty, and for the sparsest. */
const NARROWEST_WINDOW = 3;
const WIDEST_WINDOW = 7;

/**
 * The side, in cells, of a square that hardly fits between the points anywhere on their surface. It is told from how
 * many cells they fill in each block of 2³ that they reach: 4 on a dense sheet, and 1 where they lie far apart.
 */
export function closingWindow(points: Float32Array): number {
  const isFilled = new Uint8Array(CELLS + CELLS / 2);
  let cells = 0;
  let blocks = 0;
  for (let at = 0; at < points.length; at += 3) {
    const cell = cellAt(points[at], points[at + 1], points[at + 2]);
    if (cell < 0 || isFilled[cell]) continue;
    const block = CELLS + ((points[at] >> 1) * GRID + (points[at + 1] >> 1)) * GRID + (points[at + 2] >> 1);
    cells++;
    blocks += 1 - isFilled[block];
    isFilled[cell] = isFilled[block] = 1;
  }
  return Math.min(Math.max(Math.round((8 * blocks) / (cells || 1)), NARROWEST_WINDOW), WIDEST_WINDOW);
}

/**
 * Fills, in place, each pit of a depth image that a square of `window` pixels cannot enter. Slopes and steps stay as
 * they are. Empty pixels are infinite, and the image needs an empty rim that is `window` − 1 wide.
 */
export function closePits(depths: Float32Array, columns: number, window: number): void {
  for (const step of [1, columns]) for (let pass = 1; pass < window; pass++) spreadNearest(depths, step);
  for (const step of [1, columns]) for (let pass = 1; pass < window; pass++) spreadFarthest(depths, step);
}

/** Each pixel takes the nearer of itself and the one `step` further on. */
export function spreadNearest(depths: Float32Array, step: number): void {
  for (let at = 0; at + step < depths.length; at++) if (depths[at + step] < depths[at]) depths[at] = depths[at + step];
}

function spreadFarthest(depths: Float32Array, step: number): void {
  for (let at = depths.length - 1; at >= step; at--) if (depths[at - step] > depths[at]) depths[at] = depths[at - step];
  depths.fill(Infinity, 0, step);
}
