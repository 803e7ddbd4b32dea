import { spreadIndices } from "../../core/arrays.ts";
import { rounded } from "../../core/text.ts";
import { type Painter, packHex } from "../../viewer/content.ts";
import { sampleRamp, UNDEFINED_COLOR, valueRamp } from "../viewport/coloring.ts";

const MOST_COUNTED = 200_000;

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

/** For each of `HEAT_COLORS`, the share of the points that have it. Of a large cloud, a sample is counted. */
export function shareOfDistances(distances: Float32Array, top: number): number[] {
  const counts = HEAT_COLORS.map(() => 0);
  const sample = spreadIndices(distances.length, MOST_COUNTED);
  for (let at = 0; at < sample.length; at++) counts[binOf(distances[sample[at]], top)]++;
  return counts.map((count) => count / sample.length);
}

export function paintDistances(distances: Float32Array, top: number): Painter {
  const colors = HEAT_COLORS.map((hex) => packHex(hex));
  return (index) => colors[binOf(distances[index], top)];
}
