import { gatherRows, groupByKey } from "../arrays.ts";
import { requireAnalysable } from "../cloud/checks.ts";
import { type Context, stage } from "../context.ts";
import { InputError } from "../errors.ts";
import { kMeans } from "../features/k-means.ts";
import { createRandom } from "../random.ts";
import { DESCRIPTOR_LENGTH } from "./descriptor.ts";
import { buildInstances, collectInstances, INSTANCE_WIDTHS } from "./instances.ts";
import { type LengthOptions, surveyExamples } from "./settings.ts";
import type { TrainedModel, TrainingExample } from "./types.ts";
import { computeLearnedWeights, computeStatisticalWeights } from "./weights.ts";

export interface TrainingOptions extends LengthOptions {
  readonly words?: number;
  readonly seed: number;
}

export const LEAST_OBJECT_POINTS = 10;
export const MOST_CLASSES = 1000;
export const MOST_WORDS = 10_000;
const MOST_EXAMPLES = 50_000;

function requireTrainable(examples: readonly TrainingExample[]): void {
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

/** Trains an Implicit Shape Model (Knopp et al. 2010) on clouds that each hold one whole object. */
export async function trainModel(
  examples: readonly TrainingExample[],
  options: TrainingOptions,
  context: Context,
): Promise<TrainedModel> {
  context.progress("Measuring the objects", 0);
  requireTrainable(examples);
  const { classes, settings } = surveyExamples(examples, options);
  const unsorted = await collectInstances(examples, classes, settings, stage(context, "Describing shapes", 0.05, 0.7));

  // A search compares a keypoint with every word and then with a few words' instances; √n words balances the two.
  const wanted = options.words ?? Math.round(1.5 * Math.sqrt(unsorted.areas.length));
  const clustering = stage(context, "Learning visual words", 0.7, 0.9);
  const { centers: vocabulary, labels } = await kMeans(
    unsorted.descriptors,
    DESCRIPTOR_LENGTH,
    wanted,
    createRandom(options.seed),
    clustering,
  );
  const words = vocabulary.length / DESCRIPTOR_LENGTH;
  const { starts: wordStarts, members } = groupByKey(labels, words);
  const instances = buildInstances((key) => gatherRows(unsorted[key], INSTANCE_WIDTHS[key], members));

  const weighing = stage(context, "Weighing the votes", 0.9, 1);
  const classSizes = Float64Array.from(classes, ({ size }) => size);
  return {
    settings: { method: "ism", ...settings, words, seed: options.seed },
    classes,
    vocabulary,
    wordStarts,
    statisticalWeights: computeStatisticalWeights(instances, wordStarts, classes.length),
    instances,
    learnedWeights: await computeLearnedWeights({ instances, wordStarts, classSizes }, weighing),
  };
}
