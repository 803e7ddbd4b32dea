/** What the model made of one labelled cloud. */
export interface Outcome {
  readonly name: string;
  /** An index into `Evaluation.labels`. */
  readonly label: number;
  /** The class of its best detection, as an index into `Evaluation.classes`, or null when nothing was found. */
  readonly found: number | null;
  /** For each class, the score of its best peak that was not outvoted, or 0. */
  readonly scores: readonly number[];
}

export interface CurvePoint {
  /** The clouds that score at least this for the class are taken to show it. */
  readonly threshold: number;
  readonly precision: number;
  readonly recall: number;
}

export interface PrecisionRecall {
  /** From the highest threshold to the lowest. */
  readonly curve: readonly CurvePoint[];
  /** The precision at each step of recall, weighted by the step. Null when there is nothing to recall. */
  readonly averagePrecision: number | null;
}

export interface Evaluation {
  readonly threshold: number;
  /** The model's classes. */
  readonly classes: readonly string[];
  /** Those, and then the labels that the model has no class for. For such a cloud the right answer is nothing. */
  readonly labels: readonly string[];
  /** Counts of clouds: a row a label, a column a class, and a last column for nothing found. */
  readonly confusion: readonly (readonly number[])[];
  /** The share of clouds with the right answer. */
  readonly accuracy: number;
  /** One for each class. */
  readonly curves: readonly PrecisionRecall[];
  /** Over the classes that have labelled clouds. */
  readonly meanAveragePrecision: number;
  /** In the order of the clouds. */
  readonly outcomes: readonly Outcome[];
}

/** The curve of scored guesses, when there were `positives` things to find. Equal scores are one step. */
export function precisionRecall(
  guesses: readonly { score: number; isRight: boolean }[],
  positives: number,
): PrecisionRecall {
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
