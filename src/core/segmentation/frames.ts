import { gatherRows, type NumberArray, spreadIndices } from "../arrays.ts";
import { cross, dot, normalized, subtract, type Vec3, vectorAt } from "../cloud/cloud.ts";
import type { Pose } from "../cloud/pose.ts";
import { createRandom } from "../random.ts";

/** At most `limit` of some values, evenly spread over them. */
export function evenChoice<Values extends NumberArray>(values: Values, limit: number): Values {
  return values.length <= limit ? values : gatherRows(values, 1, spreadIndices(values.length, limit));
}

/** One index from each of `limit` equal stretches. Even steps could all land in one column of a depth image. */
export function scatteredIndices(count: number, limit: number): Uint32Array {
  const size = Math.min(count, limit);
  const random = createRandom(0);
  return new Uint32Array(size).map((_, index) =>
    size === count ? index : Math.floor(((index + random()) * count) / size),
  );
}

/** The pose into a frame whose z runs along `normal`, and whose x is as near to `along` as that allows. */
export function frameOn(origin: Vec3, normal: Vec3, along?: Vec3): Pose {
  const z = normalized(normal);
  const y = normalized(cross(z, along ?? (Math.abs(z[0]) < 0.6 ? [1, 0, 0] : [0, 1, 0])));
  return [...[cross(y, z), y, z].map((axis) => [...axis, -dot(axis, origin)]), [0, 0, 0, 1]];
}

/**
 * The pose into a frame that is fixed to three of the points, and so moves with them. Grids and trees that are built
 * in it do not depend on how the cloud lies.
 */
export function ownFrame(positions: Float32Array): Pose {
  const sample = Array.from(scatteredIndices(positions.length / 3, 64), (point) => vectorAt(positions, point));
  const origin = sample[sample.length >> 1];
  const offsets = sample.map((point) => subtract(point, origin));
  /** The first that is not short. Taking the longest would leave ties to rounding. */
  const firstLong = (vectors: Vec3[], least: number): Vec3 | undefined => {
    const longest = Math.max(...vectors.map((vector) => Math.hypot(...vector)));
    return vectors.find((vector) => Math.hypot(...vector) > Math.max(least, 0.37 * longest));
  };
  const first = firstLong(offsets, 0) ?? [0, 0, 1];
  const across = offsets.map((offset) => cross(first, offset));
  return frameOn(origin, first, firstLong(across, 1e-6 * dot(first, first)));
}
