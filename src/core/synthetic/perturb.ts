import { concatenate, gatherRows, quantile, spreadIndices } from "../arrays.ts";
import { type Cloud, createCloud, fileCoordinates, normalized, type Vec3 } from "../cloud/cloud.ts";
import type { Pose } from "../cloud/pose.ts";
import { gaussian, type Random } from "../random.ts";
import { between } from "./between.ts";

const QUANTILE_SAMPLE = 1 << 16;

/** A rotation uniform over all rotations, then a shift of up to `maxShift` either way along each axis. */
export function randomPose(random: Random, maxShift: number): Pose {
  // Four normal values point uniformly in the space of quaternions.
  const quaternion = Array.from({ length: 4 }, () => gaussian(random));
  const [w, x, y, z] = quaternion.map((value) => value / Math.hypot(...quaternion));
  const shift = (): number => between(random, -maxShift, maxShift);
  return [
    [1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y), shift()],
    [2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x), shift()],
    [2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y), shift()],
    [0, 0, 0, 1],
  ];
}

/** A unit vector, uniform over all directions. */
export function randomDirection(random: Random): Vec3 {
  const vector: Vec3 = [gaussian(random), gaussian(random), gaussian(random)];
  return normalized(vector);
}

/** A quantile of a measure of each point, given by its index. Exact for small clouds, and from a sample otherwise. */
export function quantileOfPoints({ count }: Cloud, fraction: number, measure: (point: number) => number): number {
  return quantile(Float64Array.from(spreadIndices(count, QUANTILE_SAMPLE), measure), fraction);
}

/** Removes `fraction` of the points, those farthest along `direction`. The rest keep their order and fields. */
export function cutAway(cloud: Cloud, [x, y, z]: Vec3, fraction: number): Cloud {
  const { count, positions, viewpoint } = cloud;
  const reachOf = (point: number): number =>
    x * positions[3 * point] + y * positions[3 * point + 1] + z * positions[3 * point + 2];
  const limit = quantileOfPoints(cloud, 1 - fraction, reachOf);
  const indices = new Uint32Array(count);
  let keptCount = 0;
  for (let point = 0; point < count; point++)
    if (fraction === 0 || reachOf(point) <= limit) indices[keptCount++] = point;
  const kept = indices.subarray(0, keptCount);
  const fields = cloud.fields.map((field) => ({ ...field, values: gatherRows(field.values, field.width, kept) }));
  return createCloud(cloud.name, gatherRows(fileCoordinates(cloud), 3, kept), { viewpoint, fields });
}

/** Adds normal noise of standard deviation `sigma` to every coordinate. */
export function addNoise(cloud: Cloud, sigma: number, random: Random): Cloud {
  const coordinates = fileCoordinates(cloud).slice();
  for (let at = 0; at < coordinates.length; at++) coordinates[at] += sigma * gaussian(random);
  return createCloud(cloud.name, coordinates, cloud);
}

/** The points of one or more clouds, in order, without their fields. */
export function joinClouds(name: string, clouds: readonly Cloud[]): Cloud {
  return createCloud(name, concatenate(clouds.map((cloud) => new Float64Array(fileCoordinates(cloud)))));
}
