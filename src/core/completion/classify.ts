import type { Cloud } from "../cloud/cloud.ts";
import type { Context } from "../context.ts";
import { InputError } from "../errors.ts";
import { describeShape } from "./describe.ts";
import { loadModel, mostFamiliar, rankClasses } from "./load.ts";
import type { Model } from "./network/design.ts";
import { calibrated } from "./network/tuned.ts";
import type { Classification, ReadingOptions, SimilarShape, UpChoice, WithWeights } from "./types.ts";
import { findStances, upOf } from "./voxels/stance.ts";

/** The share of two shapes' similarity that comes from their classes. The rest comes from the dense layer. */
const CLASS_SHARE = 0.5;

export async function classify(
  { cloud, weights }: { cloud: Cloud } & WithWeights,
  options: ReadingOptions,
): Promise<Classification> {
  return classifyWith(await loadModel(weights, "classifier", options.device), cloud, options.up);
}

async function classifyWith(model: Model, cloud: Cloud, up: UpChoice | undefined): Promise<Classification> {
  const readings = [];
  for (const stance of findStances(cloud, up)) {
    const { scores, features } = await describeShape(model, stance.parts[0]);
    readings.push({
      stance,
      features,
      probabilities: calibrated(scores, model.tensors["classifier.calibration"].values),
    });
  }
  const { stance, features, probabilities } = mostFamiliar(readings);
  const featureScale = Math.sqrt(1 - CLASS_SHARE) / (Math.hypot(...features) || 1);
  return {
    classes: rankClasses(model, probabilities),
    up: upOf(stance),
    descriptor: Float32Array.of(
      ...probabilities.map((probability) => Math.sqrt(CLASS_SHARE * probability)),
      ...features.map((value) => featureScale * value),
    ),
  };
}

export function similarityOf(first: Classification, second: Classification): number {
  return Math.min(
    1,
    first.descriptor.reduce((sum, value, at) => sum + value * second.descriptor[at], 0),
  );
}

/** Leaves out the clouds that have no shape to compare. */
export async function findSimilar(
  { query, clouds, weights }: { query: Cloud; clouds: readonly Cloud[] } & WithWeights,
  { up, device }: ReadingOptions,
  context: Context,
): Promise<SimilarShape[]> {
  const model = await loadModel(weights, "classifier", device);
  const wanted = await classifyWith(model, query, up);
  const found: SimilarShape[] = [];
  for (const [index, cloud] of clouds.entries()) {
    context.progress("Comparing shapes", index / clouds.length);
    try {
      const other = await classifyWith(model, cloud, up);
      found.push({ index, similarity: similarityOf(wanted, other), className: other.classes[0].name });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return found.sort((first, second) => second.similarity - first.similarity);
}
