import { concatenate } from "../arrays.ts";
import type { Axis } from "../cloud/cloud.ts";
import { type Context, defineStep } from "../context.ts";
import { FPFH_LENGTH } from "../features/fpfh.ts";
import { kernels } from "../simd/kernels.ts";
import { Neighbourhoods, slotRanges } from "../spatial/neighbourhoods.ts";
import type { PointTree } from "../spatial/tree.ts";

const GRID_LENGTH = 81;
const CURVATURE_LENGTH = 6;
const UP_LENGTH = 6;

/**
 * A keypoint's descriptor is four histograms. FPFH says what kind of surface this is. The layout grid says where in
 * the keypoint's frame that surface lies and which way it faces, so that keypoints match only when their frames, and
 * hence their votes, agree. Curvature tells thin parts from thick. The last, empty unless objects stand upright,
 * says where up lies in the frame. Model files depend on every detail here.
 */
export const DESCRIPTOR_PARTS = [
  { name: "FPFH", length: FPFH_LENGTH, weight: 0.3 },
  { name: "Layout", length: GRID_LENGTH, weight: 0.7 },
  { name: "Curvature", length: CURVATURE_LENGTH, weight: 0.2 },
  { name: "Up", length: UP_LENGTH, weight: 0.03 },
] as const;

/** The parts, padded with zeros to whole vectors. */
export const DESCRIPTOR_LENGTH = 128;

const UP_START = FPFH_LENGTH + GRID_LENGTH + CURVATURE_LENGTH;

/** A byte holds this times √(weight × the bin's share of its part), so distances are Hellinger distances. */
export const DESCRIPTOR_SCALE = 400;

export interface DescriptorRequest {
  readonly tree: PointTree;
  readonly radius: number;
  readonly frames: Float32Array;
  readonly fpfh: Float32Array;
  readonly up: Axis | null;
  /** `SURFEL_LENGTH` values a slot: see `packSurfels`. All zero where it has no normal. */
  readonly attributes: Float32Array;
}

const SURFEL_LENGTH = 5;

export function packSurfels(normals: Float32Array, areas: Float32Array, curvatures: Float32Array): Float32Array {
  const surfels = new Float32Array(SURFEL_LENGTH * areas.length);
  for (let slot = 0; slot < areas.length; slot++) {
    if (Number.isNaN(curvatures[slot])) continue;
    for (let axis = 0; axis < 3; axis++) surfels[SURFEL_LENGTH * slot + axis] = normals[3 * slot + axis];
    surfels[SURFEL_LENGTH * slot + 3] = areas[slot];
    // Curvature runs from 0 on a plane to 1/3 in scatter. It is stored as a place among its bins.
    surfels[SURFEL_LENGTH * slot + 4] = 3 * curvatures[slot] * (CURVATURE_LENGTH - 1);
  }
  return surfels;
}

const descriptorStep = defineStep("descriptors", (input: DescriptorRequest, start, end): Uint8Array => {
  const { frames, fpfh, radius, up } = input;
  // The kernel's output area holds one keypoint's bins, and after them its frame.
  const near = new Neighbourhoods({ ...input, outputLength: DESCRIPTOR_LENGTH + 9 }, start, end);
  const { points, attributes: surfels, indices, squaredDistances, output } = near.addresses;
  const bins = near.output.fill(0);
  const descriptors = new Uint8Array(DESCRIPTOR_LENGTH * (end - start));
  for (let slot = start; slot < end; slot++) {
    if (Number.isNaN(fpfh[FPFH_LENGTH * slot])) continue;
    bins.set(fpfh.subarray(FPFH_LENGTH * slot, FPFH_LENGTH * (slot + 1)));
    bins.set(frames.subarray(9 * slot, 9 * (slot + 1)), DESCRIPTOR_LENGTH);
    const count = near.find(slot);
    kernels.layoutHistogram(
      points,
      surfels,
      near.self,
      indices,
      squaredDistances,
      count,
      radius,
      output + 4 * DESCRIPTOR_LENGTH,
      output + 4 * FPFH_LENGTH,
    );
    if (up) writeUp(frames, 9 * slot + "xyz".indexOf(up), bins);
    quantise(bins, descriptors, DESCRIPTOR_LENGTH * (slot - start));
  }
  return descriptors;
});

/** Two bins for each axis of the frame: the square of the up direction's part along it, and against it. */
function writeUp(frames: Float32Array, firstComponent: number, bins: Float32Array): void {
  for (let axis = 0; axis < 3; axis++) {
    const component = frames[firstComponent + 3 * axis];
    bins[UP_START + 2 * axis] = Math.max(0, component) ** 2;
    bins[UP_START + 2 * axis + 1] = Math.min(0, component) ** 2;
  }
}

function quantise(bins: Float32Array, descriptors: Uint8Array, at: number): void {
  for (let part = 0, first = 0; part < DESCRIPTOR_PARTS.length; part++) {
    const end = first + DESCRIPTOR_PARTS[part].length;
    let total = 0;
    for (let bin = first; bin < end; bin++) total += bins[bin];
    const scale = total > 0 ? (DESCRIPTOR_SCALE ** 2 * DESCRIPTOR_PARTS[part].weight) / total : 0;
    for (let bin = first; bin < end; bin++)
      descriptors[at + bin] = Math.min(255, (0.5 + Math.sqrt(scale * bins[bin])) | 0);
    first = end;
  }
}

/** `DESCRIPTOR_LENGTH` bytes a slot; all zero where the slot has no FPFH. */
export async function computeDescriptors(request: DescriptorRequest, context: Context): Promise<Uint8Array> {
  return concatenate(await context.map(descriptorStep, request, slotRanges(request.tree)));
}
