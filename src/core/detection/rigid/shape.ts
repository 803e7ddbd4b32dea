import { gatherRows, spreadIndices } from "../../arrays.ts";
import { centroidOf, squaredDistanceTo } from "../../cloud/cloud.ts";
import { indicesWhere } from "../../cloud/subset.ts";
import { buildSurface, type Surface, type Surfels, selectSurfels } from "../../registration/surface.ts";
import { radiusForNeighbours } from "../../spatial/spacing.ts";
import { buildTree } from "../../spatial/tree.ts";
import type { TrainingShape } from "../types.ts";
import { oneSidedness } from "../views/visibility.ts";
import { buildPairTable, type PairTable } from "./pair-table.ts";

/** Surfaces are compared at a voxel of this share of the shape's diameter, or at the spacing of its points. */
const VOXEL_IN_DIAMETERS = 1 / 40;
const SHADE_IN_VOXELS = 1.1;
const SPACING_NEIGHBOURS = 3;
const SHAPE_PAIR_POINTS = 260;
const PROFILE_STEPS = 16;

export interface PreparedShape {
  readonly surface: Surface;
  readonly radius: number;
  readonly table: PairTable;
  readonly oneSidedness: number;
}

const preparedShapes = new WeakMap<Float32Array, PreparedShape>();

export function sampleSurfels(surface: Surface, limit: number): Surfels {
  const usable = indicesWhere(surface.tree.count, (slot) => surface.curvatures[slot] >= 0);
  return selectSurfels(surface, gatherRows(usable, 1, spreadIndices(usable.length, limit)));
}

export function prepare({ points, radius }: TrainingShape): PreparedShape {
  let prepared = preparedShapes.get(points);
  if (!prepared) {
    const spacing = radiusForNeighbours(buildTree(points), SPACING_NEIGHBOURS) ?? 0;
    const surface = buildSurface(points, [0, 0, 0], Math.max(2 * radius * VOXEL_IN_DIAMETERS, spacing));
    const table = buildPairTable(sampleSurfels(surface, SHAPE_PAIR_POINTS), 2 * radius);
    prepared = { surface, radius, table, oneSidedness: oneSidedness(surface.points, SHADE_IN_VOXELS * surface.voxel) };
    preparedShapes.set(points, prepared);
  }
  return prepared;
}

/** Even quantiles of the points' distances from their centroid. Turning them changes nothing. */
function profileOf(points: Float32Array): Float64Array {
  const center = centroidOf(points);
  const squared = new Float64Array(points.length / 3)
    .map((_, point) => squaredDistanceTo(points, point, center))
    .sort();
  return gatherRows(squared, 1, spreadIndices(squared.length, PROFILE_STEPS)).map(Math.sqrt);
}

/** Some indices of shapes, the one first whose points lie about their centroid most as an object's do. */
export function rankShapes(
  shapes: readonly TrainingShape[],
  listed: readonly number[],
  object: Float32Array,
  scale: number,
): number[] {
  const wanted = profileOf(object);
  const gapTo = ({ points }: TrainingShape): number =>
    profileOf(points).reduce((sum, length, step) => sum + Math.abs(scale * length - (wanted[step] ?? 0)), 0);
  return listed
    .map((index) => ({ index, gap: gapTo(shapes[index]) }))
    .sort((a, b) => a.gap - b.gap)
    .map(({ index }) => index);
}
