import { indicesWhere } from "../cloud/subset.ts";
import { type Context, defineStep } from "../context.ts";
import { slotRanges } from "../spatial/neighbourhoods.ts";
import type { PointTree } from "../spatial/tree.ts";
import { createPlaneFitter } from "./nearest-plane.ts";
import { LINKS_PER_POINT, type SurfaceNormals } from "./normals.ts";

const NEIGHBOURS = 12;

const sparseStep = defineStep(
  "sparse-normals",
  ({ tree, slots }: { tree: PointTree; slots: Uint32Array }, start, end) => {
    const normals = new Float32Array(3 * (end - start));
    const curvatures = new Float32Array(end - start);
    const links = new Uint32Array(LINKS_PER_POINT * (end - start));
    const fitPlane = createPlaneFitter(tree, NEIGHBOURS);
    for (const [row, slot] of slots.subarray(start, end).entries()) {
      const { curvature, near } = fitPlane(slot, normals, 3 * row);
      curvatures[row] = curvature;
      for (let link = 0; link < LINKS_PER_POINT; link++) links[LINKS_PER_POINT * row + link] = near[link] ?? slot;
    }
    return { normals, curvatures, links };
  },
);

/** Gives the points that had too few neighbours within the radius a normal from their nearest, in place. Counts them. */
export async function fillSparseNormals(tree: PointTree, surface: SurfaceNormals, context: Context): Promise<number> {
  const slots = indicesWhere(tree.count, (slot) => Number.isNaN(surface.curvatures[slot]));
  let done = 0;
  for (const part of await context.map(sparseStep, { tree, slots }, slotRanges({ ...tree, count: slots.length }))) {
    for (const [row, curvature] of part.curvatures.entries()) {
      const slot = slots[done++];
      surface.curvatures[slot] = curvature;
      surface.normals.set(part.normals.subarray(3 * row, 3 * row + 3), 3 * slot);
      surface.links.set(
        part.links.subarray(LINKS_PER_POINT * row, LINKS_PER_POINT * (row + 1)),
        LINKS_PER_POINT * slot,
      );
    }
  }
  return slots.length;
}
