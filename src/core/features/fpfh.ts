import { allocateShared, concatenate } from "../arrays.ts";
import { type Context, defineStep, stage } from "../context.ts";
import { kernels } from "../simd/kernels.ts";
import { type NeighbourhoodRequest, Neighbourhoods, slotRanges } from "../spatial/neighbourhoods.ts";
import type { PointTree } from "../spatial/tree.ts";

export const FPFH_LENGTH = 33;
/** Simplified histograms are padded to whole vectors. */
const PADDED_LENGTH = 36;

const pairStep = defineStep("fpfh-pairs", (input: NeighbourhoodRequest, start, end): Float32Array => {
  const near = new Neighbourhoods({ ...input, outputLength: PADDED_LENGTH * (end - start) }, start, end);
  const { points, attributes: normals, indices, output } = near.addresses;
  for (let slot = start; slot < end; slot++) {
    const count = near.find(slot);
    kernels.pairHistogram(points, normals, near.self, indices, count, output + 4 * PADDED_LENGTH * (slot - start));
  }
  return near.output.slice();
});

const blendStep = defineStep(
  "fpfh-blend",
  (input: NeighbourhoodRequest & { normals: Float32Array }, start, end): Float32Array => {
    const near = new Neighbourhoods({ ...input, outputLength: FPFH_LENGTH * (end - start) }, start, end);
    const { attributes: histograms, indices, squaredDistances, output } = near.addresses;
    for (let slot = start; slot < end; slot++) {
      const count = Number.isNaN(input.normals[3 * slot]) ? 0 : near.find(slot);
      const blend = output + 4 * FPFH_LENGTH * (slot - start);
      kernels.blendHistograms(histograms, indices, squaredDistances, count, input.radius ** 2, blend);
    }
    return near.output.slice();
  },
);

/**
 * Fast Point Feature Histograms (Rusu et al. 2009) with PCL's conventions, for each range of slots: three blocks of 11 bins
 * that each sum to 100. A point without a normal, or without a neighbour that has one, gets NaN.
 */
export async function computeFpfh(
  tree: PointTree,
  normals: Float32Array,
  radius: number,
  context: Context,
): Promise<Float32Array[]> {
  const ranges = slotRanges(tree);
  const name = "Describing shapes";
  const histograms = concatenate(
    await stage(context, name, 0, 0.6).map(pairStep, { tree, radius, attributes: normals }, ranges),
    allocateShared,
  );
  return stage(context, name, 0.6, 1).map(blendStep, { tree, radius, attributes: histograms, normals }, ranges);
}
