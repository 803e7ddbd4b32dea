import { rounded } from "../../core/text.ts";
import { packHex } from "../../viewer/content.ts";
import { sampleRamp, UNDEFINED_COLOR, valueRamp } from "../viewport/coloring.ts";

export const HEAT_BINS = 32;
/** One for each bin, and one for all that lies beyond the scale. */
export const HEAT_COLORS: readonly string[] = [...sampleRamp(valueRamp, HEAT_BINS), UNDEFINED_COLOR];

/** The top of the scale. It starts at the distance within which a point counts as overlapping. */
export function heatRange(tolerance: number, doublings: number): number {
  return rounded(tolerance * 2 ** doublings, 2);
}

function binOf(distance: number, top: number): number {
  return distance <= top ? Math.min(HEAT_BINS - 1, Math.floor((HEAT_BINS * distance) / (top || 1))) : HEAT_BINS;
}

/** For each of `HEAT_COLORS`, the points that have it. */
export function countDistances(distances: Float32Array, top: number): number[] {
  const counts = HEAT_COLORS.map(() => 0);
  for (let index = 0; index < distances.length; index++) counts[binOf(distances[index], top)]++;
  return counts;
}

export function paintDistances(distances: Float32Array, top: number): Uint32Array {
  const colors = HEAT_COLORS.map((hex) => packHex(hex));
  const paint = new Uint32Array(distances.length);
  for (let index = 0; index < paint.length; index++) paint[index] = colors[binOf(distances[index], top)];
  return paint;
}
