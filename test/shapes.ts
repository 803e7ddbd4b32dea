import { createCloud } from "../src/core/cloud/cloud.ts";
import { transformCloud } from "../src/core/cloud/pose.ts";
import { createRandom, gaussian } from "../src/core/random.ts";

/** x, y, z of `count` points, each made by `place` from a seeded stream. */
export function scatter(count, place, seed = 1) {
  const random = createRandom(seed);
  return Float32Array.from(Array.from({ length: count }, (_, index) => place(random, index)).flat());
}

export function onSphere(random, radius = 1, center = [0, 0, 0]) {
  const direction = [gaussian(random), gaussian(random), gaussian(random)];
  return direction.map((value, axis) => center[axis] + (radius * value) / Math.hypot(...direction));
}

export function cloudOf(points, name = "points.pcd") {
  return createCloud(name, Float64Array.from(points.flat()));
}

export function scaledAndShifted(cloud, scale, [x, y, z] = [0, 0, 0]) {
  return transformCloud(cloud, [
    [scale, 0, 0, x],
    [0, scale, 0, y],
    [0, 0, scale, z],
    [0, 0, 0, 1],
  ]);
}

export function rowOf(values, index, width = 3) {
  return [...values.subarray(width * index, width * (index + 1))];
}

export function dot(a, b) {
  return a.reduce((sum, value, index) => sum + value * b[index], 0);
}

export function largestDifference(a, b) {
  return a.reduce((most, value, index) => Math.max(most, Math.abs(value - b[index])), 0);
}
