import { concatenate } from "../arrays.ts";
import { type Context, defineStep } from "../context.ts";
import { type NeighbourhoodRequest, Neighbourhoods, slotRanges } from "../spatial/neighbourhoods.ts";
import type { PointTree } from "../spatial/tree.ts";

const areaStep = defineStep("areas", (input: NeighbourhoodRequest, start, end): Float32Array => {
  const near = new Neighbourhoods(input, start, end);
  const areas = new Float32Array(end - start);
  const inverseSquaredRadius = 1 / input.radius ** 2;
  for (let slot = start; slot < end; slot++) {
    const count = near.find(slot);
    let squaredSum = 0;
    for (let neighbour = 0; neighbour < count; neighbour++) squaredSum += near.squaredDistances[neighbour];
    areas[slot - start] = 1 / (count - squaredSum * inverseSquaredRadius);
  }
  return areas;
});

/**
 * The surface area that each slot stands for, in units of πr²/2: one over Σ (1 − d²/r²) of its neighbours. Sums
 * weighted by it do not depend on how densely each part was sampled.
 */
export async function measureAreas(tree: PointTree, radius: number, context: Context): Promise<Float32Array> {
  return concatenate(await context.map(areaStep, { tree, radius }, slotRanges(tree)));
}
