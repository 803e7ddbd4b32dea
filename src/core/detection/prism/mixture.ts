import { squaredDistanceBetween } from "../../cloud/cloud.ts";

/** Round Gaussians. */
export interface Mixture {
  /** x, y, z of each. */
  readonly means: Float32Array;
  /** Along any one axis. */
  readonly variances: Float64Array;
  /** They sum to 1. */
  readonly shares: Float64Array;
}

const ROUNDS = 8;

/** The heaviest point first, and then each time the one with the most weight times squared distance from the others. */
function chooseMeans(points: Float32Array, weights: Float32Array, count: number): Float32Array {
  const means = new Float32Array(3 * count);
  const leastSquared = new Float64Array(weights.length).fill(Number.MAX_VALUE ** 0.5);
  for (let mean = 0; mean < count; mean++) {
    let best = 0;
    for (let point = 1; point < weights.length; point++)
      if (weights[point] * leastSquared[point] > weights[best] * leastSquared[best]) best = point;
    means.set(points.subarray(3 * best, 3 * best + 3), 3 * mean);
    for (let point = 0; point < weights.length; point++)
      leastSquared[point] = Math.min(leastSquared[point], squaredDistanceBetween(points, point, means, mean));
  }
  return means;
}

/** The E step. For each Gaussian, the sums of 1, x, y, z and the squared distance, over its shares of the points. */
function sumResponsibilities(points: Float32Array, weights: Float32Array, mixture: Mixture): Float64Array {
  const { means, variances, shares } = mixture;
  const logHeights = shares.map((share, gaussian) => Math.log(share) - 1.5 * Math.log(variances[gaussian]));
  const sums = new Float64Array(5 * shares.length);
  const squared = new Float64Array(shares.length);
  const odds = new Float64Array(shares.length);
  for (let point = 0; point < weights.length; point++) {
    let highest = -Infinity;
    for (let gaussian = 0; gaussian < odds.length; gaussian++) {
      squared[gaussian] = squaredDistanceBetween(points, point, means, gaussian);
      odds[gaussian] = logHeights[gaussian] - squared[gaussian] / (2 * variances[gaussian]);
      highest = Math.max(highest, odds[gaussian]);
    }
    let total = 0;
    for (let gaussian = 0; gaussian < odds.length; gaussian++) {
      odds[gaussian] = Math.exp(odds[gaussian] - highest);
      total += odds[gaussian];
    }
    for (let gaussian = 0; gaussian < odds.length; gaussian++) {
      const weight = (weights[point] * odds[gaussian]) / total;
      sums[5 * gaussian] += weight;
      for (let axis = 0; axis < 3; axis++) sums[5 * gaussian + 1 + axis] += weight * points[3 * point + axis];
      sums[5 * gaussian + 4] += weight * squared[gaussian];
    }
  }
  return sums;
}

/** Fits `count` Gaussians to weighted points by expectation maximisation. None gets narrower than `leastVariance`. */
export function fitMixture(points: Float32Array, weights: Float32Array, count: number, leastVariance: number): Mixture {
  const means = chooseMeans(points, weights, count);
  const variances = new Float64Array(count).fill(leastVariance);
  const shares = new Float64Array(count).fill(1 / count);
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  for (let round = 0; round < (count > 1 ? ROUNDS : 1); round++) {
    const sums = sumResponsibilities(points, weights, { means, variances, shares });
    for (let gaussian = 0; gaussian < count; gaussian++) {
      const weight = sums[5 * gaussian];
      shares[gaussian] = weight / total;
      if (weight === 0) continue;
      // The squared distances were taken from the old mean.
      let squaredMove = 0;
      for (let axis = 0; axis < 3; axis++) {
        const mean = sums[5 * gaussian + 1 + axis] / weight;
        squaredMove += (mean - means[3 * gaussian + axis]) ** 2;
        means[3 * gaussian + axis] = mean;
      }
      variances[gaussian] = Math.max(leastVariance, (sums[5 * gaussian + 4] / weight - squaredMove) / 3);
    }
  }
  return { means, variances, shares };
}
