import { quantile, spreadIndices } from "../arrays.ts";
import type { Axis, Cloud } from "../cloud/cloud.ts";
import { measureRoughness } from "../features/roughness.ts";
import { radiusForNeighbours } from "../spatial/spacing.ts";
import { buildTree, type PointTree } from "../spatial/tree.ts";
import { chooseKeypoints } from "./keypoints.ts";
import { objectSize } from "./object.ts";
import type { KeypointSettings, ModelClass, TrainingExample } from "./types.ts";

export interface LengthOptions {
  readonly voxel?: number;
  readonly normalRadius?: number;
  readonly featureRadius?: number;
  readonly up?: Axis;
}

export interface Survey {
  readonly classes: readonly ModelClass[];
  /** For whole clouds, and for one-sided views of them. */
  readonly settings: KeypointSettings;
  readonly viewSettings: KeypointSettings;
}

// As fractions of the objects' size. A wider support finds centres no better, and suffers more from missing parts.
const VOXEL = 1 / 55;
const NORMAL_RADIUS = 1 / 20;
const FEATURE_RADIUS = 0.16;
// One-sided views have a smaller support, as less of it is then hidden or is something else.
const VIEW_NORMAL_RADIUS = 0.04;
const VIEW_FEATURE_RADIUS = 0.11;

/** On sparse clouds the normal radius grows until three keypoints in four have this many neighbours. */
const LEAST_NEIGHBOURS = 6;
const SAMPLED_CLOUDS = 3;

/** The keypoints of a few evenly spread clouds, enough to measure what is typical of them all. */
function sampleKeypoints(clouds: readonly Cloud[], voxel: number): PointTree[] {
  return Array.from(spreadIndices(clouds.length, SAMPLED_CLOUDS), (index) =>
    buildTree(chooseKeypoints(clouds[index], voxel).centroids),
  );
}

/** The lengths that describe objects of `scale` times the size alike. */
export function scaleLengths(
  { voxel, normalRadius, featureRadius, up }: KeypointSettings,
  scale: number,
): KeypointSettings {
  return { voxel: scale * voxel, normalRadius: scale * normalRadius, featureRadius: scale * featureRadius, up };
}

/** The median class's number of training clouds. */
export function typicalExamples(classes: readonly ModelClass[]): number {
  return median(classes, ({ examples }) => examples);
}

function median<Item>(items: readonly Item[], measure: (item: Item) => number): number {
  return quantile(items.map(measure), 0.5);
}

/**
 * Measures the classes, in the order in which they first occur, and fills in the lengths that were not given from the
 * objects' size and the spacing of their points.
 */
export function surveyExamples(examples: readonly TrainingExample[], options: LengthOptions): Survey {
  const names = [...new Set(examples.map(({ className }) => className))];
  const cloudsOfClass = names.map((name) =>
    examples.filter(({ className }) => className === name).map(({ cloud }) => cloud),
  );
  const sizes = cloudsOfClass.map((clouds) => median(clouds, objectSize));
  const geometricMean = Math.exp(sizes.reduce((sum, size) => sum + Math.log(size), 0) / sizes.length);
  // All classes share one set of lengths, which must still resolve the smallest.
  const size = Math.min(geometricMean, 2 * Math.min(...sizes));
  const voxel = options.voxel ?? VOXEL * size;
  const treesOfClass = cloudsOfClass.map((clouds) => sampleKeypoints(clouds, voxel));
  const sparseRadius = median(treesOfClass.flat(), (tree) => radiusForNeighbours(tree, LEAST_NEIGHBOURS, 0.75) ?? 0);
  const normalRadius = options.normalRadius ?? Math.max(NORMAL_RADIUS * size, sparseRadius);
  const featureRadius = options.featureRadius ?? Math.max(FEATURE_RADIUS * size, 2 * normalRadius);
  const up = options.up ?? null;
  const viewNormalRadius = options.normalRadius ?? Math.max(VIEW_NORMAL_RADIUS * size, sparseRadius);
  const viewFeatureRadius = options.featureRadius ?? Math.max(VIEW_FEATURE_RADIUS * size, 2 * viewNormalRadius);
  return {
    classes: names.map((name, index) => ({
      name,
      examples: cloudsOfClass[index].length,
      size: sizes[index],
      roughness: median(treesOfClass[index], (tree) => measureRoughness(tree, new Uint32Array(tree.order.keys()))),
    })),
    settings: { voxel, normalRadius, featureRadius, up },
    viewSettings: {
      voxel: Math.max(voxel, viewNormalRadius / 2),
      normalRadius: viewNormalRadius,
      featureRadius: viewFeatureRadius,
      up,
    },
  };
}
