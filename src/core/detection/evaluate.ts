import { requireAnalysable } from "../cloud/checks.ts";
import type { Cloud } from "../cloud/cloud.ts";
import { type Context, defineStep, serialContext, stage } from "../context.ts";
import { InputError } from "../errors.ts";
import { mapEach } from "./batches.ts";
import { matchClassName } from "./class-name.ts";
import { type Evaluation, type Outcome, summarise } from "./evaluation-summary.ts";
import { type SearchOptions, searchScene } from "./search.ts";
import { LEAST_OBJECT_POINTS } from "./train.ts";
import type { Model, TrainingExample } from "./types.ts";

const evaluationStep = defineStep(
  "evaluation",
  async (
    { model, items, options }: { model: Model; items: readonly Cloud[]; options: SearchOptions },
    index,
  ): Promise<Pick<Outcome, "found" | "scores">> => {
    const { peaks } = await searchScene(model, items[index], options, serialContext());
    const standing = peaks.filter(({ status }) => status !== "outvoted");
    return {
      found: standing.find(({ status }) => status === "found")?.classIndex ?? null,
      scores: model.classes.map((_, wanted) => standing.find(({ classIndex }) => classIndex === wanted)?.score ?? 0),
    };
  },
);

/** Searches clouds that each hold one object, and compares the best detections with the clouds' labels. */
export async function evaluateModel(
  model: Model,
  examples: readonly TrainingExample[],
  options: SearchOptions,
  context: Context,
): Promise<Evaluation> {
  const classes = model.classes.map(({ name }) => name);
  const names = examples.map(({ className }) => matchClassName(classes, className));
  if (!names.some((name) => classes.includes(name))) {
    throw new InputError(`No cloud is labelled with a class of the model, which has: ${classes.join(", ")}.`);
  }
  for (const { cloud } of examples) requireAnalysable(cloud, LEAST_OBJECT_POINTS);
  const labels = [...new Set([...classes, ...names])];

  const clouds = examples.map(({ cloud }) => cloud);
  const searching = stage(context, "Searching the clouds", 0, 1);
  const outcomes = (await mapEach(evaluationStep, { model, options }, clouds, searching)).map((answer, index) => ({
    name: clouds[index].name,
    label: labels.indexOf(names[index]),
    ...answer,
  }));
  return { threshold: options.threshold, classes, labels, outcomes, ...summarise(outcomes, classes, labels) };
}
