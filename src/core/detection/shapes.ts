import { gatherRows, spreadIndices } from "../arrays.ts";
import { add } from "../cloud/cloud.ts";
import { buildTree } from "../spatial/tree.ts";
import type { ExampleKeypoints } from "./instances.ts";
import { objectSize } from "./object.ts";
import type { TrainingExample, TrainingShape } from "./types.ts";

const SHAPES_PER_CLASS = 8;
export const MOST_SHAPE_POINTS = 6000;
/** With very many classes each keeps fewer, but at least one. */
export const MOST_SHAPES = 400;

/** A few evenly spread training clouds of each class, so that a model's size does not follow their number. */
export function keepShapes(
  thinned: readonly ExampleKeypoints[],
  examples: readonly TrainingExample[],
  classCount: number,
): TrainingShape[] {
  const perClass = Math.min(SHAPES_PER_CLASS, Math.ceil(MOST_SHAPES / classCount));
  return Array.from({ length: classCount }, (_, classIndex) => {
    const own = thinned.filter((example) => example.classIndex === classIndex);
    return Array.from(spreadIndices(own.length, perClass), (index): TrainingShape => {
      const { name, positions, center, exampleIndex } = own[index];
      const { points, count } = buildTree(positions);
      return {
        name,
        example: exampleIndex,
        classIndex,
        center: add(examples[exampleIndex].cloud.origin, center),
        radius: objectSize(examples[exampleIndex].cloud) / 2,
        points: gatherRows(points, 3, spreadIndices(count, MOST_SHAPE_POINTS)).map((value, at) => value - center[at % 3]),
      };
    });
  }).flat();
}
