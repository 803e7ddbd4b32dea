import type { CurvePoint, Evaluation, Outcome, PrecisionRecall } from "../../core/detection/evaluate.ts";

/** The curve of scored guesses, when there were `positives` things to find. Equal scores are one step. */
function precisionRecall(guesses: readonly { score: number; isRight: boolean }[], positives: number): PrecisionRecall {
  if (positives === 0) return { curve: [], averagePrecision: null };
  const ranked = guesses.toSorted((a, b) => b.score - a.score);
  const curve: CurvePoint[] = [];
  let right = 0;
  let averagePrecision = 0;
  for (const [rank, { score, isRight }] of ranked.entries()) {
    if (isRight) right++;
    if (ranked[rank + 1]?.score === score) continue;
    const point = { threshold: score, precision: right / (rank + 1), recall: right / positives };
    averagePrecision += point.precision * (point.recall - (curve.at(-1)?.recall ?? 0));
    curve.push(point);
  }
  return { curve, averagePrecision };
}

export function summarise(
  outcomes: readonly Outcome[],
  classes: readonly string[],
  labels: readonly string[],
): Pick<Evaluation, "confusion" | "accuracy" | "curves" | "meanAveragePrecision"> {
  const nothing = classes.length;
  const confusion = labels.map(() => new Array<number>(nothing + 1).fill(0));
  for (const { label, found } of outcomes) confusion[label][found ?? nothing]++;
  const right = confusion.reduce((sum, row, label) => sum + row[Math.min(label, nothing)], 0);
  const curves = classes.map((_, classIndex) =>
    precisionRecall(
      outcomes
        .map(({ label, scores }) => ({ score: scores[classIndex], isRight: label === classIndex }))
        .filter(({ score }) => score > 0),
      outcomes.filter(({ label }) => label === classIndex).length,
    ),
  );
  const averages = curves.flatMap(({ averagePrecision }) => averagePrecision ?? []);
  return {
    confusion,
    accuracy: right / outcomes.length,
    curves,
    meanAveragePrecision: averages.reduce((sum, value) => sum + value, 0) / averages.length,
  };
}
