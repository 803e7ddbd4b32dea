import { concatenate, gatherRows, invertOrder, quantile, spreadIndices } from "../arrays.ts";
import { InputError } from "../errors.ts";
import { buildTreeWithoutHeaps } from "./heaps.ts";
import { pointsAround } from "./surroundings.ts";
import { buildTree, findNearest, findSlotsNearPoint, type PointTree } from "./tree.ts";

const SAMPLE_SIZE = 512;
const SUBSET_SIZE = 100_000;

/**
 * The radius within which `fraction` of the points have `neighbours` others, or null when the cloud has too few
 * distinct points. The sample is spread over the points' original order, so moving the cloud does not change it.
 */
export function radiusForNeighbours(tree: PointTree, neighbours: number, fraction = 0.5): number | null {
  return radiusAround(tree, sampleSlots(tree), neighbours, fraction);
}

function sampleSlots({ count, order }: PointTree): number[] {
  const sampled = new Uint8Array(count);
  for (const point of spreadIndices(count, SAMPLE_SIZE)) sampled[point] = 1;
  const slots: number[] = [];
  for (let slot = 0; slot < count; slot++) if (sampled[order[slot]]) slots.push(slot);
  return slots;
}

function radiusAround(tree: PointTree, slots: readonly number[], neighbours: number, fraction: number): number | null {
  const distances = slots.map((slot) =>
    Math.sqrt(findNearest(tree, slot, neighbours).squaredDistances[neighbours - 1] ?? Infinity),
  );
  const radius = quantile(distances, fraction);
  return Number.isFinite(radius) ? radius : null;
}

/** The median distance from a point to the nearest other one, or null when all points coincide. */
export function measureSpacing(positions: Float32Array): number | null {
  const isLarge = positions.length / 3 > 2 * SUBSET_SIZE;
  return (isLarge ? spacingBySubset(positions) : null) ?? radiusForNeighbours(buildTreeWithoutHeaps(positions).tree, 1);
}

/**
 * Spares a tree of the whole cloud. A subset's spacing is an upper bound, so the points within it of the sample hold
 * every nearest neighbour that bears on the median.
 */
function spacingBySubset(positions: Float32Array): number | null {
  const { tree: subset } = buildTreeWithoutHeaps(
    gatherRows(positions, 3, spreadIndices(positions.length / 3, SUBSET_SIZE)),
  );
  const slots = sampleSlots(subset);
  const bound = radiusAround(subset, slots, 1, 0.5);
  if (bound === null) return null;
  const sample = gatherRows(subset.points, 3, slots);
  const near = gatherRows(positions, 3, pointsAround(positions, sample, bound));
  const tree = buildTree(concatenate([sample, near]));
  return radiusAround(tree, Array.from(invertOrder(tree.order).subarray(0, slots.length)), 1, 0.5);
}

/** A few minutes of work. Fifty million points with the default radii stay below it. */
const MOST_PAIRS = 5e10;

/** Refuses a radius that would pair up too many points, which usually means that it is in the wrong unit. */
export function requireAffordableRadius(name: string, tree: PointTree, radius: number): void {
  if (tree.count ** 2 <= MOST_PAIRS) return;
  const sample = spreadIndices(tree.count, 32);
  let neighbours = 0;
  for (const slot of sample) {
    const runs = findSlotsNearPoint(tree, tree.points.subarray(3 * slot, 3 * slot + 3), radius);
    for (let run = 0; run < runs.length; run += 2) neighbours += (runs[run + 1] - runs[run]) / sample.length;
  }
  if (neighbours * tree.count <= MOST_PAIRS) return;
  throw new InputError(
    `${name}: a radius of ${radius} gives each of its ${tree.count} points about ${Math.round(neighbours)} neighbours, ` +
      `past the limit of ${MOST_PAIRS.toExponential()} pairs. Use a smaller radius or a larger voxel.`,
  );
}
