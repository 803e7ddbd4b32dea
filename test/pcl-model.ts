// Writes small model files as PCL's Implicit Shape Model would.
import { add, centroidOf, dot, subtract } from "../src/core/cloud/cloud.ts";
import { serialContext } from "../src/core/context.ts";
import { describeAsPcl } from "../src/core/detection/pcl/keypoints.ts";
import { generateShape } from "../src/core/synthetic/shapes.ts";
import { rowOf } from "./shapes.ts";

export const PCL_LENGTHS = { voxel: 0.05, normalRadius: 0.15, featureRadius: 0.3 };
export const PCL_FLAGS = "--voxel 0.05 --normal-radius 0.15 --feature-radius 0.3";
export const PCL_CLASSES = ["horse", "giraffe"];
const WORDS = 60;
const SIGMA = 0.12;

export const animal = (name, seed = 1, points = 1500) => generateShape(name, { seed, points });
export const centerOf = (cloud) => add(cloud.origin, centroidOf(cloud.positions));

/** X·Z·vector, with the two matrices as PCL builds them from a normal. */
export function intoVoteFrame([x, y, z], vector) {
  const [a, b] = [Math.hypot(y, z), Math.hypot(x, y)];
  const turned = [dot([y / b, x / b, 0], vector), dot([-x / b, y / b, 0], vector), vector[2]];
  return [turned[0], dot([0, y / a, z / a], turned), dot([0, -z / a, y / a], turned)];
}

/** The blocks of a model's file, in their order, from a list of training clouds for each class. */
export async function trainAsPcl(cloudsOfClass = PCL_CLASSES.map((name) => [animal(name)])) {
  const instances = [];
  for (const [classId, clouds] of cloudsOfClass.entries()) {
    for (const cloud of clouds) {
      const { tree, normals, fpfh } = await describeAsPcl(cloud, PCL_LENGTHS, serialContext());
      const center = centroidOf(cloud.positions);
      for (let slot = 0; slot < tree.count; slot++) {
        const direction = intoVoteFrame(rowOf(normals, slot), subtract(center, rowOf(tree.points, slot)));
        if (fpfh[33 * slot] >= 0) instances.push({ classId, direction, descriptor: rowOf(fpfh, slot, 33) });
      }
    }
  }
  const centers = Array.from(
    { length: WORDS },
    (_, word) => instances[Math.floor((word * instances.length) / WORDS)].descriptor,
  );
  const members = centers.map(() => []);
  for (const [index, { descriptor }] of instances.entries()) {
    const distances = centers.map((center) =>
      center.reduce((sum, value, bin) => sum + (value - descriptor[bin]) ** 2, 0),
    );
    members[distances.indexOf(Math.min(...distances))].push(index);
  }
  return {
    counts: [cloudsOfClass.length, instances.length, WORDS, 33],
    // As in PCL's models, the classes' weights differ in scale.
    statisticalWeights: cloudsOfClass.flatMap((_, classId) =>
      members.map(({ length }) => 0.1 ** (classId + 1) / (length + 1)),
    ),
    learnedWeights: instances.map((_, index) => 1 / (1 + (index % 7))),
    classes: instances.map(({ classId }) => classId),
    sigmas: cloudsOfClass.map((clouds) => (clouds.length > 0 ? SIGMA : Number.NaN)),
    directions: instances.flatMap(({ direction }) => direction),
    centers: centers.flat(),
    members: members.flatMap((list) => [list.length, ...list]),
  };
}

export function pclText(blocks, blank = " ") {
  const numbers = Object.values(blocks).flat() as number[];
  return numbers.map((value) => `${Number.isNaN(value) ? "-nan" : Number(value.toPrecision(6))}${blank}`).join("");
}
