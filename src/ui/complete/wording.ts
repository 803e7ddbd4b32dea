import type { Vec3 } from "../../core/cloud/cloud.ts";
import { type ClassProbability, NONE_OF_THESE } from "../../core/completion/types.ts";
import { formatCoordinate, formatPercent } from "../shared/format.ts";
import { distinctColor } from "../shared/palette.ts";

export const CELL_COLORS = { observed: distinctColor(0), inferred: distinctColor(1) };

/** "chair, 87%". */
export function describeBest([{ name, probability }]: readonly ClassProbability[]): string {
  return `${name === NONE_OF_THESE ? "None of the known classes" : name}, ${formatPercent(probability)}`;
}

export function formatBits(bits: number): string {
  return bits.toFixed(2);
}

/** `size` is that of the object. */
export function formatPosition(position: Vec3, size: number): string {
  return position.map((value) => formatCoordinate(value, 10 * size)).join(", ");
}
