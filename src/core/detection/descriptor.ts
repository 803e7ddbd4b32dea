import { concatenate } from "../arrays.ts";
import { type Context, defineStep } from "../context.ts";
import { FPFH_LENGTH } from "../features/fpfh.ts";
import { Neighbourhoods, slotRanges } from "../spatial/neighbourhoods.ts";
import type { PointTree } from "../spatial/tree.ts";
import type { UpAxis } from "./types.ts";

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
const CURVATURE_START = FPFH_LENGTH + GRID_LENGTH;
const UP_START = CURVATURE_START + CURVATURE_LENGTH;

/** A byte holds this times √(weight × the bin's share of its part), so distances are Hellinger distances. */
export const DESCRIPTOR_SCALE = 400;

export interface DescriptorRequest {
  readonly tree: PointTree;
  readonly radius: number;
  readonly frames: Float32Array;
  readonly fpfh: Float32Array;
  readonly up: UpAxis | null;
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
    surfels[SURFEL_LENGTH * slot + 4] = Math.min(0.9999, 3 * curvatures[slot]) * (CURVATURE_LENGTH - 1);
  }
  return surfels;
}

const descriptorStep = defineStep("descriptors", (input: DescriptorRequest, start, end): Uint8Array => {
  const near = new Neighbourhoods(input, start, end);
  const descriptors = new Uint8Array(DESCRIPTOR_LENGTH * (end - start));
  const bins = new Float64Array(DESCRIPTOR_LENGTH);
  for (let slot = start; slot < end; slot++) {
    if (Number.isNaN(input.fpfh[FPFH_LENGTH * slot])) continue;
    bins.fill(0);
    for (let bin = 0; bin < FPFH_LENGTH; bin++) bins[bin] = input.fpfh[FPFH_LENGTH * slot + bin];
    addNeighbours(near, near.find(slot), input.radius, input.frames, 9 * slot, bins);
    if (input.up) addUp(input.frames, 9 * slot + "xyz".indexOf(input.up), bins);
    quantise(bins, descriptors, DESCRIPTOR_LENGTH * (slot - start));
  }
  return descriptors;
});

/**
 * Shares each neighbour's area among the nearest of 3×3×3 nodes that span the support, and within a node among three
 * bins by the squared components of its normal, which do not depend on the normal's sign.
 */
function addNeighbours(
  near: Neighbourhoods,
  count: number,
  radius: number,
  frames: Float32Array,
  frame: number,
  bins: Float64Array,
): void {
  const { points, attributes: surfels, indices, squaredDistances, self } = near;
  const xx = frames[frame];
  const xy = frames[frame + 1];
  const xz = frames[frame + 2];
  const yx = frames[frame + 3];
  const yy = frames[frame + 4];
  const yz = frames[frame + 5];
  const zx = frames[frame + 6];
  const zy = frames[frame + 7];
  const zz = frames[frame + 8];
  const inverseRadius = 1 / radius;

  for (let neighbour = 0; neighbour < count; neighbour++) {
    const index = indices[neighbour];
    const surfel = SURFEL_LENGTH * index;
    const weight = surfels[surfel + 3] * (1 - squaredDistances[neighbour] * inverseRadius * inverseRadius);
    const facingX = weight * (surfels[surfel] * xx + surfels[surfel + 1] * xy + surfels[surfel + 2] * xz) ** 2;
    const facingY = weight * (surfels[surfel] * yx + surfels[surfel + 1] * yy + surfels[surfel + 2] * yz) ** 2;
    const facingZ = weight - facingX - facingY;
    const dx = (points[3 * index] - points[3 * self]) * inverseRadius;
    const dy = (points[3 * index + 1] - points[3 * self + 1]) * inverseRadius;
    const dz = (points[3 * index + 2] - points[3 * self + 2]) * inverseRadius;
    const x = dx * xx + dy * xy + dz * xz;
    const y = dx * yx + dy * yy + dz * yz;
    const z = dx * zx + dy * zy + dz * zz;
    for (let corner = 0; corner < 8; corner++) {
      const share =
        (corner & 1 ? Math.abs(x) : 1 - Math.abs(x)) *
        (corner & 2 ? Math.abs(y) : 1 - Math.abs(y)) *
        (corner & 4 ? Math.abs(z) : 1 - Math.abs(z));
      const node =
        13 +
        (corner & 1 ? (x < 0 ? -1 : 1) : 0) +
        (corner & 2 ? (y < 0 ? -3 : 3) : 0) +
        (corner & 4 ? (z < 0 ? -9 : 9) : 0);
      bins[FPFH_LENGTH + 3 * node] += share * facingX;
      bins[FPFH_LENGTH + 3 * node + 1] += share * facingY;
      bins[FPFH_LENGTH + 3 * node + 2] += share * facingZ;
    }
    addSoftly(bins, CURVATURE_START + surfels[surfel + 4], weight);
  }
}

function addSoftly(bins: Float64Array, place: number, weight: number): void {
  const lower = place | 0;
  bins[lower] += weight * (1 - (place - lower));
  bins[lower + 1] += weight * (place - lower);
}

/** Two bins for each axis of the frame: the square of the up direction's part along it, and against it. */
function addUp(frames: Float32Array, firstComponent: number, bins: Float64Array): void {
  for (let axis = 0; axis < 3; axis++) {
    const component = frames[firstComponent + 3 * axis];
    bins[UP_START + 2 * axis + (component < 0 ? 1 : 0)] = component * component;
  }
}

function quantise(bins: Float64Array, descriptors: Uint8Array, at: number): void {
  let first = 0;
  for (const { length, weight } of DESCRIPTOR_PARTS) {
    let total = 0;
    for (let bin = first; bin < first + length; bin++) total += bins[bin];
    for (let bin = first; bin < first + length; bin++) {
      descriptors[at + bin] = Math.min(255, 0.5 + DESCRIPTOR_SCALE * Math.sqrt((weight * bins[bin]) / (total || 1)));
    }
    first += length;
  }
}

/** `DESCRIPTOR_LENGTH` bytes a slot; all zero where the slot has no FPFH. */
export async function computeDescriptors(request: DescriptorRequest, context: Context): Promise<Uint8Array> {
  return concatenate(await context.map(descriptorStep, request, slotRanges(request.tree)));
}
