import { rounded } from "../../core/text.ts";

/** Rounds to significant digits, never to zero: lengths may be of any size, since clouds come in any unit. */
export function formatNumber(value: number, digits = 4): string {
  if (Number.isInteger(value) || !Number.isFinite(value)) return String(value);
  const wholeDigits = Math.floor(Math.log10(Math.abs(value))) + 1;
  return String(rounded(value, Math.max(digits, wholeDigits)));
}

/** A coordinate, with the decimals that tell apart places a thousandth of `size` apart, however far from zero. */
export function formatCoordinate(value: number, size: number): string {
  if (!(size > 0)) return formatNumber(value, 7);
  const text = value.toFixed(Math.min(20, Math.max(0, 3 - Math.floor(Math.log10(size)))));
  return Number(text) === 0 ? text.replace("-", "") : text;
}

export function formatScore(score: number): string {
  return score.toFixed(2);
}

export function formatDuration(ms: number): string {
  return ms < 1000 ? `${Math.ceil(ms)}\u00a0ms` : `${(ms / 1000).toFixed(1)}\u00a0s`;
}

/** A share from 0 to 1. */
export function formatPercent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

export function formatDegrees(degrees: number): string {
  return `${degrees.toFixed(degrees < 10 ? 2 : 1)}°`;
}

/** A measured length, or a dash where there is none. */
export function formatLength(length: number | null | undefined): string {
  return typeof length === "number" ? formatNumber(length, 3) : "–";
}
