import { allocateShared, concatenate, gatherRows, quantile, spreadIndices } from "../arrays.ts";
import { type Context, defineStep, stage } from "../context.ts";
import { InputError } from "../errors.ts";
import { KNearest } from "../features/k-nearest.ts";
import { buildTreeWithoutHeaps } from "../spatial/heaps.ts";
import { slotRanges } from "../spatial/neighbourhoods.ts";
import type { PointTree } from "../spatial/tree.ts";
import { requireAnalysable } from "./checks.ts";
import type { Cloud } from "./cloud.ts";
import { indicesWhere, keepPoints } from "./subset.ts";
import { confirmSuspects } from "./suspects.ts";

export interface OutlierOptions {
  /** A point's *isolation* is its mean distance to this many nearest others. */
  readonly neighbours: number;
  /**
   * `local`: an outlier is `threshold` times as isolated as the cloud's median point, and on no sparse surface.
   * `global`: it is `threshold` standard deviations above the cloud's mean (Rusu et al. 2008).
   */
  readonly rule: "local" | "global";
  readonly threshold?: number;
}

export interface Cleaning {
  readonly cloud: Cloud;
  /** The indices of the points that were removed. */
  readonly outliers: Uint32Array;
  readonly settings: Required<OutlierOptions>;
}

export const DEFAULT_THRESHOLDS = { local: 3, global: 2 } as const;
const MEDIAN_SAMPLE = 1 << 16;

const isolationStep = defineStep(
  "isolation",
  ({ tree, k }: { tree: PointTree; k: number }, start, end): Float32Array => {
    const near = new KNearest(tree, k);
    const isolations = new Float32Array(end - start);
    for (let slot = start; slot < end; slot++) isolations[slot - start] = near.meanDistance(slot);
    return isolations;
  },
);

/** The isolation of each slot. */
export async function measureIsolations(tree: PointTree, k: number, context: Context): Promise<Float32Array> {
  return concatenate(await context.map(isolationStep, { tree, k }, slotRanges(tree)), allocateShared);
}

/** Removes the points that lie apart from the rest. Identical points count as one, and stay or go together. */
export async function removeOutliers(cloud: Cloud, options: OutlierOptions, context: Context): Promise<Cleaning> {
  const { neighbours, rule, threshold = DEFAULT_THRESHOLDS[rule] } = options;
  requireAnalysable(cloud, neighbours + 1);
  const measuring = stage(context, "Measuring distances", 0, 0.8);
  const { tree, keptOfPoint } = buildTreeWithoutHeaps(cloud.positions);
  if (tree.count <= neighbours) {
    throw new InputError(`${cloud.name}: it has too few distinct points to give each ${neighbours} neighbours.`);
  }
  const isolations = await measureIsolations(tree, neighbours, measuring);

  const limit = rule === "local" ? threshold * medianOf(isolations) : deviationsAboveMean(isolations, threshold);
  let slots = indicesWhere(tree.count, (slot) => isolations[slot] > limit);
  if (rule === "local" && slots.length > 0) {
    const suspects = { tree, neighbours, slots, isolations, limit, ratio: threshold };
    slots = await confirmSuspects(suspects, stage(context, "Comparing with the surroundings", 0.8, 1));
  }

  const flags = new Uint8Array(tree.count);
  for (const slot of slots) flags[tree.order[slot]] = 1;
  const isOutlier = keptOfPoint ? gatherRows(flags, 1, keptOfPoint) : flags;
  const kept = indicesWhere(cloud.count, (point) => isOutlier[point] === 0);
  if (kept.length === 0) throw new InputError(`${cloud.name}: a threshold of ${threshold} leaves no points. Raise it.`);
  return {
    cloud: keepPoints(cloud, kept),
    outliers: indicesWhere(cloud.count, (point) => isOutlier[point] === 1),
    settings: { neighbours, rule, threshold },
  };
}

function medianOf(values: Float32Array): number {
  return quantile(gatherRows(values, 1, spreadIndices(values.length, MEDIAN_SAMPLE)), 0.5);
}

function deviationsAboveMean(values: Float32Array, deviations: number): number {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return mean + deviations * Math.sqrt(squares / (values.length - 1));
}
