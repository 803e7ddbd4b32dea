import type { Detection, Peak, SearchResult } from "./types.ts";

/** Planes, noise and unrelated shapes stay under this; an unseen pose with a third cut away passes it. */
export const DEFAULT_THRESHOLD = 0.06;

export function detectionsAmong(peaks: readonly Peak[]): Detection[] {
  return peaks
    .filter(({ status }) => status === "found")
    .map(({ classIndex: _, status: __, voters: ___, support: ____, ...detection }) => detection);
}

export function explainWeak(best: Peak, threshold: number): string {
  return `The best score, ${best.score.toFixed(3)} for ${best.class}, is under the threshold of ${threshold}.`;
}

/** What the search would have given with another threshold, of at least its `leastThreshold`. */
export function withThreshold(result: SearchResult, threshold: number): SearchResult {
  const peaks = result.peaks.map(
    (peak): Peak =>
      peak.status === "outvoted" ? peak : { ...peak, status: peak.score < threshold ? "weak" : "found" },
  );
  const detections = detectionsAmong(peaks);
  const best = peaks.find(({ status }) => status === "weak");
  const reason = best ? explainWeak(best, threshold) : result.reason;
  return { ...result, threshold, peaks, detections, reason: detections.length > 0 ? null : reason };
}
