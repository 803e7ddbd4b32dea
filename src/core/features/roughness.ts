import { gatherRows, quantile, spreadIndices } from "../arrays.ts";
import { addressesOf, kernels, scratch } from "../simd/kernels.ts";
import { findNearest, type PointTree } from "../spatial/tree.ts";
import { covarianceFromMoments, MOMENTS_LENGTH, smallestEigenvector } from "./covariance.ts";

const NEIGHBOURS = 15;
const SAMPLE_SIZE = 64;

/**
 * How far some of a cloud's points are from lying on a surface: the lower quartile of their curvatures, each taken over
 * its nearest few neighbours, so that neither scale nor density matters. Scans give under 0.06, and scatter over 0.12.
 */
export function measureRoughness(tree: PointTree, slots: Uint32Array): number {
  const covariance = new Float64Array(6);
  const normal = new Float64Array(3);
  const tile = scratch({
    points: [Float32Array, 3 * (NEIGHBOURS + 1)],
    indices: [Uint32Array, NEIGHBOURS + 1],
    moments: [Float64Array, MOMENTS_LENGTH],
  });
  const { points, indices, moments } = addressesOf(tile);
  const curvatures = Array.from(gatherRows(slots, 1, spreadIndices(slots.length, SAMPLE_SIZE)), (slot) => {
    const near = [slot, ...findNearest(tree, slot, NEIGHBOURS).slots];
    tile.points.set(gatherRows(tree.points, 3, Uint32Array.from(near)));
    tile.indices.set([...near.keys()]);
    kernels.sumMoments(points, 0, indices, near.length, moments);
    covarianceFromMoments(tile.moments, near.length, covariance);
    return smallestEigenvector(covariance, normal, 0) || 0;
  });
  return quantile(curvatures, 0.25) || 0;
}
