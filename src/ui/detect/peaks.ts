import type { Peak, PeakStatus } from "../../core/detection/types.ts";

export const STATUS_TEXT: Record<PeakStatus, string> = {
  found: "Found",
  weak: "Below threshold",
  outvoted: "Outvoted",
};

/** More labels than this hide the scene. */
const MOST_MARKERS = 60;

/** The peaks that get a marker: the best of those found, the selected one, and for one class its best, whatever became of it. */
export function markedPeaks(
  peaks: readonly Peak[],
  classIndex: number | null,
  selected: Peak | null,
  most = MOST_MARKERS,
): Peak[] {
  const own = peaks.filter((peak) => peak.classIndex === (classIndex ?? peak.classIndex));
  const best = classIndex === null ? undefined : (own.find(({ status }) => status === "found") ?? own[0]);
  const marked = own.filter((peak) => peak.status === "found" || peak === best || peak === selected);
  return marked.filter((peak, rank) => rank < most || peak === selected);
}
