import { concatenate } from "../arrays.ts";
import { type Context, defineStep } from "../context.ts";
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
  /** `LINKS_PER_POINT` slots for each point, along which signs can be passed on. Unused ones are its own slot. */
  readonly links: Uint32Array;
}

const normalsStep = defineStep("normals", (input: { tree: PointTree; radius: number }, start, end): SurfaceNormals => {
  const near = new Neighbourhoods(input, start, end);
  const normals = new Float32Array(3 * (end - start));
  const curvatures = new Float32Array(end - start);
  const links = new Uint32Array(LINKS_PER_POINT * (end - start));
  const covariance = new Float64Array(6);
  const linkSquared = new Float32Array(LINKS_PER_POINT);
  for (let slot = start; slot < end; slot++) {
    const row = slot - start;
    const count = near.find(slot);
    measureCovariance(near.points, near.self, near.indices, count, covariance);
    curvatures[row] = smallestEigenvector(covariance, normals, 3 * row);
    if (count < 3 || Number.isNaN(curvatures[row])) {
      curvatures[row] = Number.NaN;
      normals.fill(Number.NaN, 3 * row, 3 * row + 3);
    }
    chooseLinks(near, count, links, LINKS_PER_POINT * row, linkSquared);
  }
  return { normals, curvatures, links };
});

function chooseLinks(
  near: Neighbourhoods,
  count: number,
  links: Uint32Array,
  at: number,
  linkSquared: Float32Array,
): void {
  const { indices, squaredDistances, slots } = near;
  const lastNear = LINKS_PER_POINT - 2;
  for (let link = 0; link < LINKS_PER_POINT; link++) {
    links[at + link] = slots[near.self];
    linkSquared[link] = Infinity;
  }
  let farthestSquared = 0;
  for (let neighbour = 0; neighbour < count; neighbour++) {
    const squared = squaredDistances[neighbour];
    if (squared > farthestSquared) {
      farthestSquared = squared;
      links[at + lastNear + 1] = slots[indices[neighbour]];
    }
    if (squared >= linkSquared[lastNear] || squared === 0) continue;
    let place = lastNear;
    for (; place > 0 && linkSquared[place - 1] > squared; place--) {
      linkSquared[place] = linkSquared[place - 1];
      links[at + place] = links[at + place - 1];
    }
    linkSquared[place] = squared;
    links[at + place] = slots[indices[neighbour]];
  }
}

/** The direction of least spread of each point's neighbours within `radius`. */
export async function estimateNormals(tree: PointTree, radius: number, context: Context): Promise<SurfaceNormals> {
  const parts = await context.map(normalsStep, { tree, radius }, slotRanges(tree));
  return {
    normals: concatenate(parts.map((part) => part.normals)),
    curvatures: concatenate(parts.map((part) => part.curvatures)),
    links: concatenate(parts.map((part) => part.links)),
  };
}
