import type { KeypointSettings, ModelClass } from "../types.ts";

/**
 * Every word has room for this many Gaussians, however much training data there is. The first is the wide one: it is
 * centred on the feature, and says what the word means anywhere near an object.
 */
export const GAUSSIANS_PER_WORD = 12;

/** The linear score of the answer "none of the classes", where a typical training object has 1. */
export const NOTHING = 0.3;

export interface PrismSettings extends KeypointSettings {
  readonly method: "prism";
  readonly words: number;
  readonly seed: number;
  /** The descriptor distance from its word at which a feature's mass falls to 1/e. */
  readonly matchDistance: number;
  /** The linear score that is reported as 0. */
  readonly zeroScore: number;
}

/**
 * PRISM (Lehmann, Leibe and Van Gool) in 3D. Plain data. The linear score of class c with its centre at λ is
 *
 *     S(c, λ) = Σ_f mass(f) · W(c, word(f), I(λ, f))
 *
 * over the scene's features f. The invariant I is the way from f to λ in f's own frame, and W is a weighted sum of the
 * word's Gaussians.
 */
export interface PrismModel {
  readonly settings: PrismSettings;
  readonly classes: readonly ModelClass[];
  /** The descriptor at the centre of each visual word. */
  readonly vocabulary: Uint8Array;
  /** Four values a Gaussian, word after word: its mean, and the radius at which it ends. An unused one has radius 0. */
  readonly gaussians: Float32Array;
  /** The height of Gaussian `g` for class `c`, at `g × classes + c`. It may be negative. */
  readonly weights: Float32Array;
}

/** The keypoints of a cloud, as far as the score depends on them. */
export interface Features {
  readonly positions: Float32Array;
  /** Nine values a feature: its x, y and z axes. */
  readonly frames: Float32Array;
  /** The nearest word, or -1 where the keypoint has too few neighbours to be described. */
  readonly words: Int32Array;
  /** The area that the keypoint stands for, less where it is unlike its word or that word is common around it. */
  readonly masses: Float32Array;
  /** The size of the objects sought, over their size in training. */
  readonly scale: number;
  /** Stands in for the model's, where the search asked for more. */
  readonly zeroScore?: number;
}

/** Whether a model uses its wide Gaussians. It then takes in whole objects, and needs them to stand apart. */
export function isHolistic({ gaussians }: PrismModel): boolean {
  return gaussians[3] > 0;
}
