import { gatherRows, quantile, spreadIndices } from "../arrays.ts";
import type { PointTree } from "../spatial/tree.ts";
import { createPlaneFitter } from "./nearest-plane.ts";

const NEIGHBOURS = 15;
const SAMPLE_SIZE = 64;

/**
 * How far some of a cloud's points are from lying on a surface: the lower quartile of their curvatures, each taken over
 * its nearest few neighbours, so that neither scale nor density matters. Scans give under 0.06, and scatter over 0.12.
 */
export function measureRoughness(tree: PointTree, slots: Uint32Array): number {
  const fitPlane = createPlaneFitter(tree, NEIGHBOURS);
  const normal = new Float32Array(3);
  const sample = gatherRows(slots, 1, spreadIndices(slots.length, SAMPLE_SIZE));
  const curvatures = Array.from(sample, (slot) => fitPlane(slot, normal, 0).curvature || 0);
  return quantile(curvatures, 0.25) || 0;
}
