import { gatherRows, spreadIndices } from "../../arrays.ts";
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
