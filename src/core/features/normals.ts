import { concatenate } from "../arrays.ts";
import { type Context, defineStep } from "../context.ts";
import { kernels } from "../simd/kernels.ts";
import { Neighbourhoods, slotRanges } from "../spatial/neighbourhoods.ts";
import type { PointTree } from "../spatial/tree.ts";
import { measureCovariance, smallestEigenvector } from "./covariance.ts";

/** Each point is linked to its nearest neighbours, and last to its farthest, which bridges gaps between scan lines. */
export const LINKS_PER_POINT = 5;

/** In slot order. Normals and curvatures are NaN where a point has fewer than two others within the radius. */
export interface SurfaceNormals {
  /** Unit vectors of arbitrary sign. */
  readonly normals: Float32Array;
  /** The smallest eigenvalue of the neighbourhood's covariance over the sum of all three. */
  readonly curvatures: Float32Array;
  /**
   * The surface area that the point stands for, in units of πr²/2: one over Σ (1 − d²/r²) of its neighbours. Sums
   * weighted by it do not depend on how densely each part was sampled.
   */
  readonly areas: Float32Array;
  /** `LINKS_PER_POINT` slots for each point, along which signs can be passed on. Unused ones are its own slot. */
  readonly links: Uint32Array;
}

const normalsStep = defineStep("normals", (input: { tree: PointTree; radius: number }, start, end): SurfaceNormals => {
  const near = new Neighbourhoods({ ...input, outputLength: LINKS_PER_POINT * (end - start) }, start, end);
  const { indices, squaredDistances, slots, output } = near.addresses;
  const normals = new Float32Array(3 * (end - start));
  const curvatures = new Float32Array(end - start);

  const areas = new Float32Array(end - start);
  const covariance = new Float64Array(6);

  for (let slot = start; slot < end; slot++) {
    const row = slot - start;
    const count = near.find(slot);
    const squaredSum = measureCovariance(near.points, near.self, near.indices, count, covariance);
    areas[row] = 1 / (count - squaredSum / (input.radius * input.radius));
    curvatures[row] = smallestEigenvector(covariance, normals, 3 * row);
    if (count < 3 || Number.isNaN(curvatures[row])) {
      curvatures[row] = Number.NaN;
      normals.fill(Number.NaN, 3 * row, 3 * row + 3);
    }
    kernels.chooseLinks(indices, squaredDistances, count, slots, near.self, output + 4 * LINKS_PER_POINT * row);
  }
  return { normals, curvatures, areas, links: new Uint32Array(near.output.slice().buffer) };
});

/** The direction of least spread of each point's neighbours within `radius`. */
export async function estimateNormals(tree: PointTree, radius: number, context: Context): Promise<SurfaceNormals> {
  const parts = await context.map(normalsStep, { tree, radius }, slotRanges(tree));
  return {
    normals: concatenate(parts.map((part) => part.normals)),
    curvatures: concatenate(parts.map((part) => part.curvatures)),
    areas: concatenate(parts.map((part) => part.areas)),
    links: concatenate(parts.map((part) => part.links)),
  };
}
