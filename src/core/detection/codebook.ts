import { gatherRows, groupByKey } from "../arrays.ts";
import { type Context, stage } from "../context.ts";
import { kMeans } from "../features/k-means.ts";
import { createRandom } from "../random.ts";
import { buildInstances, collectInstances, thinExamples } from "./instances.ts";
import type { Survey } from "./settings.ts";
import type { Codebook, Instances, KeypointSettings, ModelClass, TrainingExample } from "./types.ts";
import { computeLearnedWeights, computeStatisticalWeights } from "./weights.ts";

export interface VocabularyOptions {
  readonly words?: number;
  readonly seed: number;
}

/** Clusters instances into visual words, and weighs their votes. */
export async function buildCodebook(
  unsorted: Instances,
  classes: readonly ModelClass[],
  settings: KeypointSettings,
  options: VocabularyOptions,
  context: Context,
): Promise<Codebook> {
  const width = unsorted.descriptors.length / unsorted.areas.length;
  // A search compares a keypoint with every word and then with a few words' instances; √n words balances the two.
  const wanted = options.words ?? Math.round(1.5 * Math.sqrt(unsorted.areas.length));
  const clustering = stage(context, "Learning visual words", 0, 0.7);
  const { centers: vocabulary, labels } = await kMeans(
    unsorted.descriptors,
    width,
    wanted,
    createRandom(options.seed),
    clustering,
  );
  const words = vocabulary.length / width;
  const { starts: wordStarts, members } = groupByKey(labels, words);
  const instances = buildInstances((key) => gatherRows(unsorted[key], unsorted[key].length / members.length, members));

  const weighing = stage(context, "Weighing the votes", 0.7, 1);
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

/** The Implicit Shape Model (Knopp et al. 2010) of whole clouds. */
export async function trainIsm(
  examples: readonly TrainingExample[],
  { classes, settings }: Pick<Survey, "classes" | "settings">,
  options: VocabularyOptions,
  context: Context,
): Promise<Codebook> {
  const thinned = thinExamples(examples, classes, settings.voxel);
  const instances = await collectInstances(thinned, settings, stage(context, "Describing shapes", 0, 0.6));
  return buildCodebook(instances, classes, settings, options, stage(context, "Learning visual words", 0.6, 1));
}
