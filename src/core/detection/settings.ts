import { gatherRows, quantile, spreadIndices } from "../arrays.ts";
import { type Cloud, centroidOf } from "../cloud/cloud.ts";
import { InputError } from "../errors.ts";
import { radiusForNeighbours } from "../spatial/spacing.ts";
import { buildTree } from "../spatial/tree.ts";
import { buildVoxelGrid } from "../spatial/voxel-grid.ts";
import type { KeypointSettings, ModelClass, TrainingExample, UpAxis } from "./types.ts";

export interface LengthOptions {
  readonly voxel?: number;
  readonly normalRadius?: number;
  readonly featureRadius?: number;
  readonly up?: UpAxis;
}

// As fractions of the objects' size. A wider support finds centres no better, and suffers more from missing parts.
const VOXEL = 1 / 45;
const NORMAL_RADIUS = 1 / 16;
const FEATURE_RADIUS = 0.16;

/** On sparse clouds the normal radius grows until three keypoints in four have this many neighbours. */
const LEAST_NEIGHBOURS = 6;
const SAMPLED_POINTS = 4096;
const SAMPLED_CLOUDS = 9;

/** The diameter of the ball about the centroid that holds 98% of the points: unchanged by turning, or by strays. */
export function objectSize({ name, positions, count }: Cloud): number {
  const [x, y, z] = centroidOf(positions);
  const sample = gatherRows(positions, 3, spreadIndices(count, SAMPLED_POINTS));
  const squared = new Float64Array(sample.length / 3);
  for (let point = 0; point < squared.length; point++) {
    squared[point] = (sample[3 * point] - x) ** 2 + (sample[3 * point + 1] - y) ** 2 + (sample[3 * point + 2] - z) ** 2;
  }
  const size = 2 * Math.sqrt(quantile(squared, 0.98));
  if (size === 0) throw new InputError(`${name}: nearly all of its points are identical, so it has no shape.`);
  return size;
}

/** The classes in the order in which they first occur. */
export function listClasses(examples: readonly TrainingExample[]): ModelClass[] {
  const sizesByName = new Map<string, number[]>();
  for (const { className, cloud } of examples) {
    const sizes = sizesByName.get(className) ?? [];
    sizes.push(objectSize(cloud));
    sizesByName.set(className, sizes);
  }
  return [...sizesByName].map(([name, sizes]) => ({ name, examples: sizes.length, size: quantile(sizes, 0.5) }));
}

/** Fills in the lengths that were not given, from the objects' size and the spacing of their points. */
export function deriveSettings(
  examples: readonly TrainingExample[],
  classes: readonly ModelClass[],
  options: LengthOptions,
): KeypointSettings {
  const sizes = classes.map(({ size }) => size);
  const geometricMean = Math.exp(sizes.reduce((sum, size) => sum + Math.log(size), 0) / sizes.length);
  // All classes share one set of lengths, which must still resolve the smallest.
  const size = Math.min(geometricMean, 2 * Math.min(...sizes));
  const voxel = options.voxel ?? VOXEL * size;
  const normalRadius = options.normalRadius ?? Math.max(NORMAL_RADIUS * size, sparseRadius(examples, voxel));
  const featureRadius = options.featureRadius ?? Math.max(FEATURE_RADIUS * size, 2 * normalRadius);
  return { voxel, normalRadius, featureRadius, up: options.up ?? null };
}

function sparseRadius(examples: readonly TrainingExample[], voxel: number): number {
  const radii = Array.from(spreadIndices(examples.length, SAMPLED_CLOUDS), (example) => {
    const { positions } = examples[example].cloud;
    const keypoints = buildVoxelGrid(positions, voxel, centroidOf(positions)).centroids;
    return radiusForNeighbours(buildTree(keypoints), LEAST_NEIGHBOURS, 0.75) ?? 0;
  });
  return quantile(radii, 0.5);
}
