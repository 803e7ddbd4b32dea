import type { Evaluation, Outcome } from "../../core/detection/evaluation-summary.ts";
import { summarise } from "../../core/detection/evaluation-summary.ts";
import type { CloudEntry, ModelEntry } from "../workspace.ts";
import { fingerprintOf } from "./staleness.ts";

/** An evaluation as the workspace keeps it. It stays when its clouds or its model are removed. */
export interface Evaluated extends Pick<Evaluation, "threshold" | "classes" | "labels" | "outcomes"> {
  /** Test clouds were scored by a model, or each training example by a model that was trained without it. */
  readonly kind: "test" | "cross-validation";
  /** The model's name, or the method's. */
  readonly subject: string;
  /** One for each outcome. `wasTrainedOn` is null where the model does not tell. */
  readonly clouds: readonly { readonly id: string; readonly wasTrainedOn: boolean | null }[];
  /** What it was made from, as text that can be compared. */
  readonly basis: string;
  readonly ms: number;
}

export const FOLDS = 3;

/**
 * Parts of the examples to hold out in turn. Each takes a run of every class, since neighbouring files often show one
 * object, and copies of a cloud stay together. A class's only example is in none.
 */
export function splitIntoFolds(examples: readonly CloudEntry[]): CloudEntry[][] {
  const foldOfPrint = new Map<string, number>();
  for (const name of new Set(examples.map(({ className }) => className))) {
    const prints = [...new Set(examples.filter(({ className }) => className === name).map(fingerprintOf))];
    if (prints.length < 2) continue;
    for (const [rank, print] of prints.entries()) foldOfPrint.set(print, Math.floor((FOLDS * rank) / prints.length));
  }
  const foldOf = examples.map((entry) => foldOfPrint.get(fingerprintOf(entry)));
  return Array.from({ length: FOLDS }, (_, fold) => examples.filter((_, at) => foldOf[at] === fold)).filter(
    (fold) => fold.length > 0,
  );
}

/** Tells of a cloud whether a model was trained on it. A model from a file knows only a few of its examples, by name. */
export function trainedOnTest({ model, training }: ModelEntry): (entry: CloudEntry) => boolean | null {
  const prints = training?.fingerprints && new Set(training.fingerprints);
  if (prints) return (entry) => prints.has(fingerprintOf(entry));
  const shapes = ("shapes" in model && model.shapes) || [];
  return ({ id, cloud, className }) =>
    training?.recipe.examples.includes(JSON.stringify(id)) ||
    shapes.some(({ name, classIndex }) => name === cloud.name && model.classes[classIndex].name === className) ||
    null;
}

/** The outcomes of a model, numbered by other lists of the same classes and labels. */
export function renumber(own: Evaluation, classes: readonly string[]): Outcome[] {
  return own.outcomes.map(({ name, label, found, scores }) => ({
    name,
    label: classes.indexOf(own.labels[label]),
    found: found === null ? null : classes.indexOf(own.classes[found]),
    scores: classes.map((wanted) => scores[own.classes.indexOf(wanted)] ?? 0),
  }));
}

/** The class that a cloud is taken for at a threshold. */
export function foundAt({ scores }: Outcome, threshold: number): number | null {
  const best = Math.max(...scores);
  return best > 0 && best >= threshold ? scores.indexOf(best) : null;
}

/** What an evaluation would have given with another threshold. */
export function evaluationAt(evaluated: Evaluated, threshold = evaluated.threshold): Evaluated & Evaluation {
  const outcomes = evaluated.outcomes.map((outcome) => ({ ...outcome, found: foundAt(outcome, threshold) }));
  return { ...evaluated, threshold, outcomes, ...summarise(outcomes, evaluated.classes, evaluated.labels) };
}

export const NOTHING = "nothing found";

export const EVALUATION_TABLES = {
  matrix: ({ classes, labels, confusion }) => [
    ["label", ...classes, NOTHING],
    ...confusion.map((row, label) => [labels[label], ...row]),
  ],
  curves: ({ classes, curves }) => [
    ["class", "threshold", "precision", "recall", "average_precision"],
    ...curves.flatMap(({ curve, averagePrecision }, index) =>
      curve.map(({ threshold, precision, recall }) => [
        classes[index],
        threshold,
        precision,
        recall,
        averagePrecision ?? "",
      ]),
    ),
  ],
  clouds: ({ classes, labels, outcomes, clouds }) => [
    ["file", "label", "found", "trained_on", ...classes.map((name) => `score_${name}`)],
    ...outcomes.map(({ name, label, found, scores }, index) => [
      name,
      labels[label],
      found === null ? "" : classes[found],
      String(clouds[index].wasTrainedOn ?? "unknown"),
      ...scores,
    ]),
  ],
} satisfies Record<string, (evaluation: Evaluated & Evaluation) => (string | number)[][]>;
