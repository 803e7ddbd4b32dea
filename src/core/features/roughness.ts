import { gatherRows, quantile, spreadIndices } from "../arrays.ts";
import { findNearest, type PointTree } from "../spatial/tree.ts";
import { measureCovariance, smallestEigenvector } from "./covariance.ts";

const NEIGHBOURS = 15;
const SAMPLE_SIZE = 64;

/**
 * How far some of a cloud's points are from lying on a surface: the lower quartile of their curvatures, each taken over
 * its nearest few neighbours, so that neither scale nor density matters. Scans give under 0.06, and scatter over 0.12.
 */
export function measureRoughness(tree: PointTree, slots: Uint32Array): number {
  const covariance = new Float64Array(6);
  const normal = new Float64Array(3);
  const curvatures = Array.from(gatherRows(slots, 1, spreadIndices(slots.length, SAMPLE_SIZE)), (slot) => {
    const indices = Uint32Array.of(slot, ...findNearest(tree, slot, NEIGHBOURS).slots);
    measureCovariance(tree.points, slot, indices, indices.length, covariance);
    return smallestEigenvector(covariance, normal, 0) || 0;
  });
  return quantile(curvatures, 0.25) || 0;
}
