import type { Vec3 } from "../../cloud/cloud.ts";
import { kernel } from "../vote-space.ts";
import { type Features, GAUSSIANS_PER_WORD, type PrismModel } from "./model.ts";

/** What a window sees: for each Gaussian that it touches, the mass of the features under it. It serves every class. */
export interface Footprint {
  readonly gaussians: Uint32Array;
  readonly values: Float32Array;
}

/** Writes the feature-centric invariant: the way from a feature to `center`, in the feature's own frame and scale. */
export function writeInvariant(
  { positions, frames, scale }: Pick<Features, "positions" | "frames" | "scale">,
  feature: number,
  center: Vec3,
  invariant: Float32Array,
): void {
  const x = (center[0] - positions[3 * feature]) / scale;
  const y = (center[1] - positions[3 * feature + 1]) / scale;
  const z = (center[2] - positions[3 * feature + 2]) / scale;
  for (let axis = 0, at = 9 * feature; axis < 3; axis++, at += 3)
    invariant[axis] = frames[at] * x + frames[at + 1] * y + frames[at + 2] * z;
}

/** The squared distance of an invariant from a Gaussian's mean. */
export function squaredMiss(gaussians: Float32Array, gaussian: number, invariant: Float32Array): number {
  const x = invariant[0] - gaussians[4 * gaussian];
  const y = invariant[1] - gaussians[4 * gaussian + 1];
  const z = invariant[2] - gaussians[4 * gaussian + 2];
  return x * x + y * y + z * z;
}

/** The sliding-window view: fixes one centre, and describes the features about it. */
export function footprintAt(gaussians: Float32Array, features: Features, center: Vec3): Footprint {
  const { words, masses } = features;
  const sums = new Float32Array(gaussians.length / 4);
  const touched: number[] = [];
  const invariant = new Float32Array(3);
  for (let feature = 0; feature < words.length; feature++) {
    if (masses[feature] === 0) continue;
    writeInvariant(features, feature, center, invariant);
    const first = GAUSSIANS_PER_WORD * words[feature];
    for (let gaussian = first; gaussian < first + GAUSSIANS_PER_WORD; gaussian++) {
      const squaredRadius = gaussians[4 * gaussian + 3] ** 2;
      const squared = squaredMiss(gaussians, gaussian, invariant);
      if (squared >= squaredRadius) continue;
      if (sums[gaussian] === 0) touched.push(gaussian);
      sums[gaussian] += masses[feature] * kernel(squared / squaredRadius);
    }
  }
  const listed = new Uint32Array(touched).sort();
  return { gaussians: listed, values: new Float32Array(listed.length).map((_, index) => sums[listed[index]]) };
}

/** Writes ⟨φ, W⟩, the linear score of a footprint, for as many classes as `scores` has room for. */
export function scoreFootprint(
  weights: PrismModel["weights"],
  { gaussians, values }: Footprint,
  scores: Float64Array,
): void {
  const classCount = scores.length;
  scores.fill(0);
  for (let index = 0; index < gaussians.length; index++) {
    const value = values[index];
    const first = classCount * gaussians[index];
    for (let classIndex = 0; classIndex < classCount; classIndex++)
      scores[classIndex] += value * weights[first + classIndex];
  }
}
