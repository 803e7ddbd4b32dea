// Sparse is not stray: a lidar's far walls are sparse too. This looks around each isolated point to tell the two apart.
import { concatenate } from "../arrays.ts";
import { type Context, defineStep } from "../context.ts";
import { covarianceFromMoments, MOMENTS_LENGTH, smallestEigenvector } from "../features/covariance.ts";
import { KNearest } from "../features/k-nearest.ts";
import { slotRanges } from "../spatial/neighbourhoods.ts";
import type { PointTree } from "../spatial/tree.ts";

export interface Suspects {
  readonly tree: PointTree;
  readonly neighbours: number;
  /** Those whose isolation is above `limit`, in rising order. */
  readonly slots: Uint32Array;
  /** Of every slot. */
  readonly isolations: Float32Array;
  readonly limit: number;
  readonly ratio: number;
}

/** A point's surroundings are this many times its neighbours: enough to reach past other strays to a surface. */
const SURROUNDINGS_IN_NEIGHBOURS = 4;
/** It stands out when it is `ratio` times as isolated as this share of them. */
const LEAST_DENSER_SHARE = 0.25;
/** In a haze of strays none stands out. Foliage is scattered too, but seldom this many times past the limit. */
const HAZE_IN_LIMITS = 2;
/** Surfaces and scan lines have curvatures near 0, their corners up to this, and scatter up to a third. */
const HAZE_CURVATURE = 0.12;

const confirmStep = defineStep("confirm-suspects", (suspects: Suspects, start, end): Uint32Array => {
  const { tree, neighbours, slots, isolations, limit, ratio } = suspects;
  const k = Math.min(SURROUNDINGS_IN_NEIGHBOURS * neighbours, tree.count - 1);
  const near = new KNearest(tree, k);
  const around: number[] = [];
  return new Uint32Array(slots.subarray(start, end)).filter((slot) => {
    const count = near.find(slot);
    let denser = 0;
    around.length = 0;
    for (let entry = 0; entry < count; entry++) {
      if (near.squaredDistances[entry] > near.squaredLimit || near.squaredDistances[entry] === 0) continue;
      around.push(near.slotOf(entry));
      if (ratio * isolations[near.slotOf(entry)] < isolations[slot]) denser++;
    }
    if (denser >= LEAST_DENSER_SHARE * k) return true;
    return isolations[slot] > HAZE_IN_LIMITS * limit && curvatureOf(tree.points, slot, around) > HAZE_CURVATURE;
  });
});

const moments = new Float64Array(MOMENTS_LENGTH);
const covariance = new Float64Array(6);
const normal = new Float64Array(3);

function curvatureOf(points: Float32Array, slot: number, others: readonly number[]): number {
  moments.fill(0);
  for (const other of others) {
    for (let row = 0, product = 3; row < 3; row++) {
      const offset = points[3 * other + row] - points[3 * slot + row];
      moments[row] += offset;
      for (let column = row; column < 3; column++) {
        moments[product++] += offset * (points[3 * other + column] - points[3 * slot + column]);
      }
    }
  }
  covarianceFromMoments(moments, others.length + 1, covariance);
  return smallestEigenvector(covariance, normal, 0);
}

/** The suspects that stand out from their surroundings, or lie in a haze. */
export async function confirmSuspects(suspects: Suspects, context: Context): Promise<Uint32Array> {
  return concatenate(
    await context.map(confirmStep, suspects, slotRanges({ ...suspects.tree, count: suspects.slots.length })),
  );
}
