import { dot, type Vec3 } from "../../../cloud/cloud.ts";
import { covarianceFromMoments, MOMENTS_LENGTH, smallestEigenvector } from "../../../features/covariance.ts";

/** Of the balls about a keypoint, in the network's unit. The last holds the whole cloud. */
export const BALL_RADII = [0.2, 0.42, 0.9, 3] as const;

/** The points in a ball about a keypoint, by their first and second moments. No axis is taken, so none can flip. */
export interface Ball {
  /** The way to their mean. It has length 1 unless the mean is so near that its direction is noise. */
  readonly lean: Vec3;
  /** Their covariance less its round part, over its trace: xx, xy, xz, yy, yz, zz. */
  readonly stretch: Float64Array;
  /** What a turn leaves alone of this ball by itself, each about 0 ± 1. */
  readonly traits: readonly number[];
}

const SURE_LEAN_IN_RADII = 0.08;
/** Makes the entries of `stretch` about ± 1. */
const STRETCH_GAIN = 3;

/** Larger balls are measured on the keypoints alone, which are enough there. */
const LARGEST_DENSE_RADIUS = 0.5;

/** For each keypoint, one ball of each radius. */
export function measureBalls(cloud: Float32Array, keypoints: Float32Array): Ball[][] {
  const moments = new Float64Array(MOMENTS_LENGTH);
  const stretches = new Float64Array(2 * keypoints.length * BALL_RADII.length);
  return Array.from({ length: keypoints.length / 3 }, (_, keypoint) =>
    BALL_RADII.map((radius, ball) => {
      const points = radius < LARGEST_DENSE_RADIUS ? cloud : keypoints;
      const total = sumMoments(points, keypoints, keypoint, radius, moments);
      const at = 6 * (keypoint * BALL_RADII.length + ball);
      return describeBall(moments, total, radius, points.length / 3, stretches.subarray(at, at + 6));
    }),
  );
}

/** A point at distance d weighs (1 − d²/r²)², so none enters a ball abruptly. Returns the sum of the weights. */
function sumMoments(
  points: Float32Array,
  keypoints: Float32Array,
  keypoint: number,
  radius: number,
  moments: Float64Array,
): number {
  const centerX = keypoints[3 * keypoint];
  const centerY = keypoints[3 * keypoint + 1];
  const centerZ = keypoints[3 * keypoint + 2];
  const falloff = 1 / (radius * radius);
  let total = 0;
  moments.fill(0);
  for (let at = 0; at < points.length; at += 3) {
    const x = points[at] - centerX;
    const y = points[at + 1] - centerY;
    const z = points[at + 2] - centerZ;
    const root = 1 - falloff * (x * x + y * y + z * z);
    if (root <= 0) continue;
    const weight = root * root;
    total += weight;
    moments[0] += weight * x;
    moments[1] += weight * y;
    moments[2] += weight * z;
    moments[3] += weight * x * x;
    moments[4] += weight * x * y;
    moments[5] += weight * x * z;
    moments[6] += weight * y * y;
    moments[7] += weight * y * z;
    moments[8] += weight * z * z;
  }
  return total;
}

const DIAGONAL = [0, 3, 5];
const unusedAxis = new Float64Array(3);

function describeBall(
  moments: Float64Array,
  total: number,
  radius: number,
  cloudPoints: number,
  stretch: Float64Array,
): Ball {
  const size = Math.min(radius, 1.5);
  covarianceFromMoments(moments, total, stretch);
  // A little roundness keeps a lone point from having a direction.
  for (const diagonal of DIAGONAL) stretch[diagonal] += (0.02 * size * total) ** 2;
  const trace = stretch[0] + stretch[3] + stretch[5];
  const thickness = Math.sqrt(smallestEigenvector(stretch, unusedAxis, 0));
  for (let entry = 0; entry < 6; entry++) stretch[entry] *= STRETCH_GAIN / trace;
  for (const diagonal of DIAGONAL) stretch[diagonal] -= STRETCH_GAIN / 3;

  const offset = Math.sqrt(moments[0] ** 2 + moments[1] ** 2 + moments[2] ** 2) / (total * size);
  const gain = 1 / (total * size * Math.sqrt(offset ** 2 + SURE_LEAN_IN_RADII ** 2));
  const lean: Vec3 = [gain * moments[0], gain * moments[1], gain * moments[2]];
  const traits = [
    2 * Math.log(total / (cloudPoints * size * size)) + 2.5,
    8 * offset - 2,
    (12 * Math.sqrt(trace)) / (total * size) - 5,
    9 * thickness - 2.5,
    2.5 * Math.sqrt(alikeness(stretch, stretch)) - 3,
    2.5 * dot(applyStretch(stretch, lean), lean),
  ];
  return { lean, stretch, traits };
}

export function applyStretch(stretch: Float64Array, vector: Vec3): Vec3 {
  const x = vector[0];
  const y = vector[1];
  const z = vector[2];
  return [
    stretch[0] * x + stretch[1] * y + stretch[2] * z,
    stretch[1] * x + stretch[3] * y + stretch[4] * z,
    stretch[2] * x + stretch[4] * y + stretch[5] * z,
  ];
}

/** The trace of the product of two symmetric matrices. */
export function alikeness(a: Float64Array, b: Float64Array): number {
  return a[0] * b[0] + a[3] * b[3] + a[5] * b[5] + 2 * (a[1] * b[1] + a[2] * b[2] + a[4] * b[4]);
}

/** The axis of AB − BA, about which one stretch is twisted against the other. */
export function twistOf(a: Float64Array, b: Float64Array): Vec3 {
  return [
    a[1] * b[2] + a[3] * b[4] + a[4] * b[5] - (b[1] * a[2] + b[3] * a[4] + b[4] * a[5]),
    b[0] * a[2] + b[1] * a[4] + b[2] * a[5] - (a[0] * b[2] + a[1] * b[4] + a[2] * b[5]),
    a[0] * b[1] + a[1] * b[3] + a[2] * b[4] - (b[0] * a[1] + b[1] * a[3] + b[2] * a[4]),
  ];
}
