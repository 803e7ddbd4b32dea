import type { Peak, PeakStatus } from "../../core/detection/types.ts";

export const STATUS_TEXT: Record<PeakStatus, string> = {
  found: "Found",
  weak: "Below threshold",
  outvoted: "Outvoted",
};

/** The peaks that get a marker: those found, and for one class also its best, whatever became of it. */
export function markedPeaks(peaks: readonly Peak[], classIndex: number | null, selected: Peak | null): Peak[] {
  if (classIndex === null) return peaks.filter(({ status }) => status === "found");
  return peaks
    .filter((peak) => peak.classIndex === classIndex)
    .filter((peak, rank) => rank === 0 || peak.status === "found" || peak === selected);
}
