import { concatenate, gatherRows, spreadIndices } from "../arrays.ts";
import type { Vec3 } from "../cloud/cloud.ts";
import { type Context, defineStep, serialContext } from "../context.ts";
import { InputError } from "../errors.ts";
import { rounded } from "../text.ts";
import { mapEach } from "./batches.ts";
import { DESCRIPTOR_LENGTH } from "./descriptor.ts";
import { chooseKeypoints, describeKeypoints } from "./keypoints.ts";
import { objectCenter } from "./object.ts";
import type { Instances, KeypointSettings, ModelClass, TrainingExample } from "./types.ts";

/** Numbers an instance has in each of its arrays. */
export const INSTANCE_WIDTHS: Record<keyof Instances, number> = {
  descriptors: DESCRIPTOR_LENGTH,
  directions: 3,
  positions: 3,
  areas: 1,
  classes: 1,
  examples: 1,
};

/** Large training sets keep only a share of each cloud's keypoints, which bounds the model's size and search time. */
const MOST_INSTANCES = 250_000;
const LEAST_INSTANCES_PER_EXAMPLE = 48;
export const LEAST_DESCRIBED = 8;

export interface ExampleKeypoints {
  readonly name: string;
  readonly positions: Float32Array;
  readonly center: Vec3;
  readonly classIndex: number;
  readonly exampleIndex: number;
}

interface InstanceRequest {
  readonly items: readonly ExampleKeypoints[];
  readonly settings: KeypointSettings;
  readonly limit: number;
}

const instanceStep = defineStep(
  "instances",
  async ({ items, settings, limit }: InstanceRequest, example): Promise<Instances> => {
    const { name, positions: keypointPositions, center, classIndex, exampleIndex } = items[example];
    const keypoints = await describeKeypoints(name, keypointPositions, settings, serialContext());
    const described = new Uint32Array(keypoints.tree.count)
      .map((_, slot) => slot)
      .filter((slot) => keypoints.isDescribed[slot]);
    const kept = gatherRows(described, 1, spreadIndices(described.length, limit));
    const frames = gatherRows(keypoints.frames, 9, kept);
    const positions = gatherRows(keypoints.tree.points, 3, kept).map((value, index) => value - center[index % 3]);
    const directions = new Float32Array(positions.length);
    for (let row = 0; row < directions.length; row++) {
      const point = row - (row % 3);
      directions[row] = -(
        frames[3 * row] * positions[point] +
        frames[3 * row + 1] * positions[point + 1] +
        frames[3 * row + 2] * positions[point + 2]
      );
    }
    return {
      descriptors: gatherRows(keypoints.descriptors, DESCRIPTOR_LENGTH, kept),
      directions,
      positions,
      areas: gatherRows(keypoints.areas, 1, kept).map((area) => (area * described.length) / kept.length),
      classes: new Uint16Array(kept.length).fill(classIndex),
      examples: new Uint32Array(kept.length).fill(exampleIndex),
    };
  },
);

/** Builds each array of a set of instances from its name. */
export function buildInstances(build: (key: keyof Instances) => Instances[keyof Instances]): Instances {
  const keys = Object.keys(INSTANCE_WIDTHS) as (keyof Instances)[];
  return Object.fromEntries(keys.map((key) => [key, build(key)])) as unknown as Instances;
}

/** Each training cloud's keypoints and centre. */
export function thinExamples(
  examples: readonly TrainingExample[],
  classes: readonly ModelClass[],
  voxel: number,
): ExampleKeypoints[] {
  return examples.map(({ className, cloud }, exampleIndex) => ({
    name: cloud.name,
    positions: chooseKeypoints(cloud, voxel).centroids,
    center: objectCenter(cloud),
    classIndex: classes.findIndex(({ name }) => name === className),
    exampleIndex,
  }));
}

/** The instances of each cloud, at most `limit`. A cloud is one worker's task. */
export function describeExamples(
  examples: readonly ExampleKeypoints[],
  settings: KeypointSettings,
  limit: number,
  context: Context,
): Promise<Instances[]> {
  return mapEach(instanceStep, { settings, limit }, examples, context);
}

export function joinInstances(parts: readonly Instances[]): Instances {
  return buildInstances((key) => concatenate(parts.map((part) => part[key])));
}

/** The keypoints of all training clouds, each with the way to its object's centre. */
export async function collectInstances(
  examples: readonly ExampleKeypoints[],
  settings: KeypointSettings,
  context: Context,
): Promise<Instances> {
  const limit = Math.max(LEAST_INSTANCES_PER_EXAMPLE, Math.floor(MOST_INSTANCES / examples.length));
  const parts = await describeExamples(examples, settings, limit, context);
  const sparse = parts.findIndex(({ areas }) => areas.length < LEAST_DESCRIBED);
  if (sparse < 0) return joinInstances(parts);
  const lengths = [settings.voxel, settings.normalRadius, settings.featureRadius].map((length) => rounded(length, 3));
  throw new InputError(
    `${examples[sparse].name}: too few of its keypoints have neighbours at voxel ${lengths[0]}, normal radius ${lengths[1]} and ` +
      `feature radius ${lengths[2]}. Check that all training clouds are in one unit, and that the radii suit it.`,
  );
}
