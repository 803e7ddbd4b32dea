import { concatenate } from "../arrays.ts";
import { type Context, defineStep } from "../context.ts";
import { kernels } from "../simd/kernels.ts";
import { Neighbourhoods, slotRanges } from "../spatial/neighbourhoods.ts";
import type { PointTree } from "../spatial/tree.ts";
import { covarianceFromMoments, MOMENTS_LENGTH, smallestEigenvector } from "./covariance.ts";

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

/** The kernels' output holds one point's moments, and then all the links. */
const MOMENT_FLOATS = 2 * MOMENTS_LENGTH;

interface NormalsRequest {
  readonly tree: PointTree;
  readonly radius: number;
  /** Without them, `links` is empty. */
  readonly withLinks: boolean;
}

/** The direction of least spread of the neighbours within the radius, for the slots from `start` up to `end`. */
export function measureNormals(
  { tree, radius, withLinks }: NormalsRequest,
  start: number,
  end: number,
): SurfaceNormals {
  const outputLength = MOMENT_FLOATS + (withLinks ? LINKS_PER_POINT * (end - start) : 0);
  const near = new Neighbourhoods({ tree, radius, outputLength }, start, end);
  const { points, indices, squaredDistances, slots, output } = near.addresses;
  const moments = new Float64Array(near.output.buffer, output, MOMENTS_LENGTH);
  const normals = new Float32Array(3 * (end - start));
  const curvatures = new Float32Array(end - start);
  const areas = new Float32Array(end - start);
  const covariance = new Float64Array(6);

  for (let slot = start; slot < end; slot++) {
    const row = slot - start;
    const count = near.find(slot);
    kernels.sumMoments(points, near.self, indices, count, output);
    areas[row] = 1 / (count - covarianceFromMoments(moments, count, covariance) / (radius * radius));
    curvatures[row] = smallestEigenvector(covariance, normals, 3 * row);
    if (count < 3 || Number.isNaN(curvatures[row])) {
      curvatures[row] = Number.NaN;
      normals.fill(Number.NaN, 3 * row, 3 * row + 3);
    }
    if (!withLinks) continue;
    const links = output + 4 * (MOMENT_FLOATS + LINKS_PER_POINT * row);
    kernels.chooseLinks(indices, squaredDistances, count, slots, near.self, links);
  }
  return { normals, curvatures, areas, links: new Uint32Array(near.output.slice(MOMENT_FLOATS).buffer) };
}

const normalsStep = defineStep("normals", measureNormals);

/** The same for all slots, with links. */
export async function estimateNormals(tree: PointTree, radius: number, context: Context): Promise<SurfaceNormals> {
  const parts = await context.map(normalsStep, { tree, radius, withLinks: true }, slotRanges(tree));
  return {
    normals: concatenate(parts.map((part) => part.normals)),
    curvatures: concatenate(parts.map((part) => part.curvatures)),
    areas: concatenate(parts.map((part) => part.areas)),
    links: concatenate(parts.map((part) => part.links)),
  };
}
