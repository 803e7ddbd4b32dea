import { gatherRows, spreadIndices } from "../arrays.ts";
import { add } from "../cloud/cloud.ts";
import { indicesWhere } from "../cloud/subset.ts";
import { buildTree } from "../spatial/tree.ts";
import { chooseKeypoints } from "./keypoints.ts";
import { objectCenter, objectSize } from "./object.ts";
import type { ModelClass, TrainingExample, TrainingShape } from "./types.ts";

const SHAPES_PER_CLASS = 8;
export const MOST_SHAPE_POINTS = 6000;
/** With very many classes each keeps fewer, but at least one. */
export const MOST_SHAPES = 400;

/** A few evenly spread training clouds of each class, so that a model's size does not follow their number. */
export function keepShapes(
  examples: readonly TrainingExample[],
  classes: readonly ModelClass[],
  voxel: number,
): TrainingShape[] {
  const perClass = Math.min(SHAPES_PER_CLASS, Math.ceil(MOST_SHAPES / classes.length));
  return classes.flatMap(({ name }, classIndex) => {
    const own = indicesWhere(examples.length, (example) => examples[example].className === name);
    return Array.from(gatherRows(own, 1, spreadIndices(own.length, perClass)), (example): TrainingShape => {
      const { cloud } = examples[example];
      const center = objectCenter(cloud);
      const { points, count } = buildTree(chooseKeypoints(cloud, voxel).centroids);
      return {
        // Models are shared, and the folders of their maker's disk should not go along.
        name: cloud.name.replace(/^.*[\\/]/, ""),
        example,
        classIndex,
        center: add(cloud.origin, center),
        radius: objectSize(cloud) / 2,
        points: gatherRows(points, 3, spreadIndices(count, MOST_SHAPE_POINTS)).map(
          (value, at) => value - center[at % 3],
        ),
      };
    });
  });
}
