import { expect, test } from "vitest";
import { onSphere, rowOf, scatter } from "../../../test/shapes.ts";
import { createCloud, cross, distance } from "../cloud/cloud.ts";
import { transformCloud, transformPoint } from "../cloud/pose.ts";
import { poseDifference } from "../cloud/rigid.ts";
import { createRandom } from "../random.ts";
import { buildSurface } from "../registration/surface.ts";
import { randomPose } from "../synthetic/perturb.ts";
import { generateShape } from "../synthetic/shapes.ts";
import { box } from "../synthetic/solids.ts";
import { sampleOuterSurface } from "../synthetic/surface.ts";
import { boxAround } from "./box.ts";
import { buildPairTable, voteForPose } from "./rigid/pair-table.ts";
import { oneSidedness, shadeRadius, visiblePoints } from "./views/visibility.ts";

test.each([1, 2, 3])("the box around a turned brick is the brick (seed %d)", (seed) => {
  const random = createRandom(seed);
  const pose = randomPose(random, 5);
  const brick = createCloud("brick", sampleOuterSurface([box([0, 0, 0], [2, 3, 1])], 3000, random));
  const { center, axes, sides } = boxAround(transformCloud(brick, pose).positions, null);
  expect(distance(center, transformPoint(pose, [0, 0, 0]))).toBeLessThan(0.02);
  expect(distance(sides, [3, 2, 1])).toBeLessThan(0.15);
  expect(distance(cross(axes[0], axes[1]), axes[2])).toBeLessThan(1e-9);
});

test("a ball shows its near half, and is one-sided only once it has been seen", () => {
  const ball = Float32Array.from(scatter(5000, (random) => onSphere(random), 1));
  const seen = Array.from(visiblePoints(ball, [0, 1, 0], shadeRadius(ball)), (point) => rowOf(ball, point));
  expect(seen.filter(([, y]) => y < -0.2).length / seen.length).toBeLessThan(0.03);
  expect(seen.filter(([, y]) => y > 0.5).length / 5000).toBeCloseTo(0.25, 1);
  expect(oneSidedness(ball)).toBeLessThan(0.55);
  expect(oneSidedness(Float32Array.from(seen.flat()))).toBeGreaterThan(0.8);
});

test.each([1, -1])("point pairs give a pose whatever the normals' sign (%d)", (sign) => {
  const { positions } = generateShape("elephant", { seed: 1, points: 4000 });
  const { points, normals } = buildSurface(positions, [0, 0, 0], 0.15);
  const pose = randomPose(createRandom(2), 3);
  const turn = pose.map((row, index) => (index < 3 ? [...row.slice(0, 3), 0] : row));
  const move = (values, by) =>
    Float32Array.from(
      { length: values.length },
      (_, at) => transformPoint(by, rowOf(values, Math.floor(at / 3)))[at % 3],
    );
  const scene = { points: move(points, pose), normals: move(normals, turn).map((value) => sign * value) };
  const { sceneFromShape } = voteForPose(buildPairTable({ points, normals }, 3), scene, 40);
  const error = poseDifference(sceneFromShape, pose, rowOf(points, 40));
  expect(error.degrees).toBeLessThan(12);
  expect(error.distance).toBeLessThan(1e-4);
});
