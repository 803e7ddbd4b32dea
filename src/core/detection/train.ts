import { requireAnalysable } from "../cloud/checks.ts";
import type { Cloud } from "../cloud/cloud.ts";
import { type Context, stage } from "../context.ts";
import { InputError } from "../errors.ts";
import { portion } from "./batches.ts";
import { trainIsm, type VocabularyOptions } from "./codebook.ts";
import { MOST_MIXTURES, USUAL_WORDS } from "./prism/tables.ts";
import { trainPrism } from "./prism/train.ts";
import { type LengthOptions, surveyExamples } from "./settings.ts";
import { keepShapes } from "./shapes.ts";
import type { TrainedModel, TrainedPrismModel, TrainingExample } from "./types.ts";
import { areVaried } from "./variety.ts";
import { areScans, trainViews } from "./views/train.ts";

export const METHODS = ["ism", "prism"] as const;
export type Method = (typeof METHODS)[number];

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

/** Trains on clouds that each hold one whole object. Without a method, varied classes get PRISM. */
export async function trainModel(
  input: TrainingSet | TrainingSet["examples"],
  { method, ...options }: TrainingOptions & { readonly method?: Method },
  context: Context,
): Promise<TrainedModel | TrainedPrismModel> {
  context.progress("Measuring the objects", 0);
  const set = "examples" in input ? input : { examples: input, background: [] };
  requireTrainable(set);
  const survey = surveyExamples(set.examples, options);
  const { classes, viewSettings } = survey;
  const isVaried =
    method !== "ism" &&
    (await areVaried(set.examples, survey, options, stage(context, "Comparing the objects", 0, 0.05)));
  const fitsPrism = (options.words ?? USUAL_WORDS) * classes.length <= MOST_MIXTURES;
  const chosen = method ?? (isVaried && fitsPrism ? "prism" : "ism");
  const end = chosen === "ism" ? 0.45 : 0.85;
  const learning = portion(context, 0.05, end);
  const model = await (chosen === "ism"
    ? trainIsm(set.examples, survey, options, learning)
    : trainPrism(set, survey, { ...options, isVaried }, learning));
  // PRISM learns scans, and the background, from the clouds themselves.
  const views =
    chosen === "prism" && areScans(set.examples, viewSettings.voxel)
      ? null
      : await trainViews(
          set,
          classes,
          viewSettings,
          { seed: options.seed },
          stage(context, "Learning one-sided views", end, 1),
        );
  return { ...model, ...(views && { views }), shapes: keepShapes(set.examples, classes, model.settings.voxel) };
}
