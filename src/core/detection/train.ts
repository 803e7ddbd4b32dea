import { requireAnalysable } from "../cloud/checks.ts";
import type { Cloud } from "../cloud/cloud.ts";
import { type Context, stage } from "../context.ts";
import { InputError } from "../errors.ts";
import { buildCodebook, type VocabularyOptions } from "./codebook.ts";
import { collectInstances, thinExamples } from "./instances.ts";
import { trainPrism } from "./prism/train.ts";
import { type LengthOptions, surveyExamples } from "./settings.ts";
import { keepShapes } from "./shapes.ts";
import type { TrainedModel, TrainedPrismModel, TrainingExample } from "./types.ts";
import { trainViews } from "./views/train.ts";

export const METHODS = ["ism", "prism"] as const;

export type TrainingOptions = LengthOptions & VocabularyOptions;

/** The examples, and clouds that hold none of their classes. */
export interface TrainingSet {
  readonly examples: readonly TrainingExample[];
  readonly background: readonly Cloud[];
}

export const LEAST_OBJECT_POINTS = 10;
export const MOST_CLASSES = 1000;
export const MOST_WORDS = 10_000;
const MOST_EXAMPLES = 50_000;

function requireTrainable({ examples, background }: TrainingSet): void {
  for (const cloud of background) requireAnalysable(cloud, LEAST_OBJECT_POINTS);
  if (examples.length === 0) throw new InputError("Training needs at least one cloud.");
  const classCount = new Set(examples.map(({ className }) => className)).size;
  if (examples.length > MOST_EXAMPLES || classCount > MOST_CLASSES) {
    throw new InputError(
      `${examples.length} clouds in ${classCount} classes is past the limit of ${MOST_EXAMPLES} clouds and ${MOST_CLASSES} classes.`,
    );
  }
  for (const { className, cloud } of examples) {
    if (className.trim() === "") throw new InputError(`${cloud.name}: it has no class name.`);
    requireAnalysable(cloud, LEAST_OBJECT_POINTS);
  }
}

/** Trains on clouds that each hold one whole object. */
export async function trainModel(
  input: TrainingSet | TrainingSet["examples"],
  { method = "ism", ...options }: TrainingOptions & { readonly method?: (typeof METHODS)[number] },
  context: Context,
): Promise<TrainedModel | TrainedPrismModel> {
  context.progress("Measuring the objects", 0);
  const set = "examples" in input ? input : { examples: input, background: [] };
  requireTrainable(set);
  const model = await (method === "prism"
    ? trainPrism(set.examples, set.background, options, context)
    : trainIsm(set, options, context));
  return { ...model, shapes: keepShapes(set.examples, model.classes, model.settings.voxel) };
}

/** The Implicit Shape Model (Knopp et al. 2010), once of the whole clouds and once of views of them. */
async function trainIsm(
  { examples, background }: TrainingSet,
  options: TrainingOptions,
  context: Context,
): Promise<TrainedModel> {
  const { classes, settings, viewSettings } = surveyExamples(examples, options);
  const thinned = thinExamples(examples, classes, settings.voxel);
  const instances = await collectInstances(thinned, settings, stage(context, "Describing shapes", 0.05, 0.3));
  const learning = stage(context, "Learning visual words", 0.3, 0.45);
  const whole = await buildCodebook(instances, classes, settings, options, learning);
  const viewing = stage(context, "Learning one-sided views", 0.45, 1);
  const views = await trainViews({ examples, background }, classes, viewSettings, { seed: options.seed }, viewing);
  return { ...whole, ...(views && { views }) };
}
