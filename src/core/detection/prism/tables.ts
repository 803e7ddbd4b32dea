import * as z from "zod";
import type { NumberArray } from "../../arrays.ts";
import { DESCRIPTOR_LENGTH } from "../descriptor.ts";
import { GAUSSIANS_PER_WORD, type PrismModel } from "./model.ts";

/** The members that a model file's `settings` has for PRISM alone. */
export const PRISM_SETTINGS = {
  method: z.literal("prism"),
  matchDistance: z.number().positive(),
  zeroScore: z.number().min(0).max(1),
};

export const USUAL_WORDS = 1536;
/** Words times classes. It keeps the weights under 100 MB. */
export const MOST_MIXTURES = 2_000_000;

/** A model's arrays, in the order of its file. */
export function prismTables({ vocabulary, gaussians, weights }: PrismModel): NumberArray[] {
  return [vocabulary, gaussians, weights];
}

/** A model with zeroed tables of the sizes that a header states. Throws when those are past the limit. */
export function emptyPrismModel({ settings, classes }: Pick<PrismModel, "settings" | "classes">): PrismModel {
  const mixtures = z
    .int()
    .max(MOST_MIXTURES)
    .parse(settings.words * classes.length);
  return {
    settings,
    classes,
    vocabulary: new Uint8Array(settings.words * DESCRIPTOR_LENGTH),
    gaussians: new Float32Array(4 * GAUSSIANS_PER_WORD * settings.words),
    weights: new Float32Array(GAUSSIANS_PER_WORD * mixtures),
  };
}
