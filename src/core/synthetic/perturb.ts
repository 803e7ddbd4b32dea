import { concatenate, gatherRows } from "../arrays.ts";
import { type Cloud, createCloud, fileCoordinates, type Vec3 } from "../cloud/cloud.ts";
import type { Pose } from "../cloud/pose.ts";
import { gaussian, type Random } from "../random.ts";
import { between } from "./between.ts";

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

/** Removes `fraction` of the points, those farthest along `direction`. The rest keep their order and fields. */
export function cutAway(cloud: Cloud, direction: Vec3, fraction: number): Cloud {
  const { count, positions, viewpoint } = cloud;
  const reach = Float64Array.from({ length: count }, (_, point) =>
    direction.reduce((sum, component, axis) => sum + component * positions[3 * point + axis], 0),
  );
  const kept = Uint32Array.from(reach.keys())
    .sort((a, b) => reach[a] - reach[b])
    .slice(0, count - Math.round(fraction * count))
    .sort();
  const fields = cloud.fields.map((field) => ({ ...field, values: gatherRows(field.values, field.width, kept) }));
  return createCloud(cloud.name, gatherRows(fileCoordinates(cloud), 3, kept), { viewpoint, fields });
}

/** Adds normal noise of standard deviation `sigma` to every coordinate. */
export function addNoise(cloud: Cloud, sigma: number, random: Random): Cloud {
  const coordinates = fileCoordinates(cloud).map((value) => value + sigma * gaussian(random));
  return createCloud(cloud.name, coordinates, cloud);
}

/** The points of one or more clouds, in order, without their fields. */
export function joinClouds(name: string, clouds: readonly Cloud[]): Cloud {
  return createCloud(name, concatenate(clouds.map((cloud) => new Float64Array(fileCoordinates(cloud)))));
}
