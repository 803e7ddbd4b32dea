import { quantile, spreadIndices } from "../arrays.ts";
import { InputError } from "../errors.ts";
import { buildTreeWithoutHeaps } from "./heaps.ts";
import { findNearest, findSlotsNearPoint, type PointTree } from "./tree.ts";

const SAMPLE_SIZE = 512;

/**
 * The radius within which `fraction` of the points have `neighbours` others, or null when the cloud has too few
 * distinct points. The sample is spread over the points' original order, so moving the cloud does not change it.
 */
export function radiusForNeighbours(tree: PointTree, neighbours: number, fraction = 0.5): number | null {
  const sampled = new Uint8Array(tree.count);
  for (const point of spreadIndices(tree.count, SAMPLE_SIZE)) sampled[point] = 1;
  const distances: number[] = [];
  for (let slot = 0; slot < tree.count; slot++) {
    if (sampled[tree.order[slot]])
      distances.push(Math.sqrt(findNearest(tree, slot, neighbours).squaredDistances[neighbours - 1] ?? Infinity));
  }
  const radius = quantile(distances, fraction);
  return Number.isFinite(radius) ? radius : null;
}

/** The median distance from a point to the nearest other one, or null when all points coincide. */
export function measureSpacing(positions: Float32Array): number | null {
  return radiusForNeighbours(buildTreeWithoutHeaps(positions).tree, 1);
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
