import { gatherRows, quantile, spreadIndices } from "../arrays.ts";
import { type Cloud, centroidOf, squaredDistanceTo, type Vec3 } from "../cloud/cloud.ts";
import { InputError } from "../errors.ts";

const SAMPLED_POINTS = 4096;
/** A point farther from the rest than this many radii of the object is a stray, not a part of it. */
const STRAY_RADII = 4;

function samplePoints({ positions, count }: Cloud): Float32Array {
  return gatherRows(positions, 3, spreadIndices(count, SAMPLED_POINTS));
}

/** The radius of the ball about `center` that holds 98% of the points. */
function radiusAbout(center: Vec3, points: Float32Array): number {
  const squared = new Float64Array(points.length / 3).map((_, point) => squaredDistanceTo(points, point, center));
  return Math.sqrt(quantile(squared, 0.98));
}

/** The mean of a training cloud's points about its origin, without strays, one of which could pull it anywhere. */
export function objectCenter(cloud: Cloud): Vec3 {
  const { positions, count } = cloud;
  const sample = samplePoints(cloud);
  const [x, y, z] = [0, 1, 2].map((axis) =>
    quantile(
      sample.filter((_, at) => at % 3 === axis),
      0.5,
    ),
  );
  const middle: Vec3 = [x, y, z];
  const squaredReach = (STRAY_RADII * radiusAbout(middle, sample)) ** 2;
  const kept = new Uint32Array(count);
  let keptCount = 0;
  for (let point = 0; point < count; point++)
    if (squaredDistanceTo(positions, point, middle) <= squaredReach) kept[keptCount++] = point;
  return centroidOf(keptCount === count ? positions : gatherRows(positions, 3, kept.subarray(0, keptCount)));
}

/** The diameter of the ball about the centre that holds 98% of the points. Turning the object does not change it. */
export function objectSize(cloud: Cloud): number {
  const size = 2 * radiusAbout(objectCenter(cloud), samplePoints(cloud));
  if (size === 0) throw new InputError(`${cloud.name}: nearly all of its points are identical, so it has no shape.`);
  return size;
}

export function largestSize({ classes }: { readonly classes: readonly { readonly size: number }[] }): number {
  return Math.max(...classes.map(({ size }) => size));
}
