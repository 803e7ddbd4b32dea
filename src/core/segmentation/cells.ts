import { concatenate, gatherRows, invertOrder, quantile } from "../arrays.ts";
import { type Context, defineStep } from "../context.ts";
import { KNearest } from "../features/k-nearest.ts";
import { buildTreeWithoutHeaps } from "../spatial/heaps.ts";
import { slotRanges } from "../spatial/neighbourhoods.ts";
import { buildTree, type PointTree } from "../spatial/tree.ts";
import { buildVoxelGrid } from "../spatial/voxel-grid.ts";
import { evenChoice, scatteredIndices } from "./frames.ts";

export const NEIGHBOURS = 12;
const DENSITY_SAMPLE = 1500;
const DENSITY_NEIGHBOURS = 5;

/**
 * A cloud thinned to one measured point a voxel, so that dense parts shrink and sparse ones stay whole. A *cell* is a
 * slot of the tree.
 */
export interface Cells extends PointTree {
  readonly cellOfPoint: Int32Array;
  /** The `NEIGHBOURS` nearest others of each cell. The cell itself stands in for any that are missing. */
  readonly neighbours: Uint32Array;
  /** The distance to the farthest of them: the local scale, about twice the spacing. */
  readonly radii: Float32Array;
  readonly medianRadius: number;
}

/** Thins to about `wanted` cells. */
export async function thinToCells(positions: Float32Array, wanted: number, context: Context): Promise<Cells> {
  const voxel = voxelFor(positions, wanted);
  // The frame's origin is one of the points, and must not lie on the edge of a voxel.
  const grid = buildVoxelGrid(positions, voxel, [0.37 * voxel, 0.41 * voxel, 0.43 * voxel]);
  const tree = buildTree(gatherRows(positions, 3, firstPoints(grid.cellOfPoint, grid.count)));
  renumber(grid.cellOfPoint, invertOrder(tree.order));
  const ranges = await context.map(neighboursStep, tree, slotRanges(tree));
  const radii = concatenate(ranges.map((range) => range.radii));
  return {
    ...tree,
    cellOfPoint: grid.cellOfPoint,
    neighbours: concatenate(ranges.map((range) => range.neighbours)),
    radii,
    medianRadius: medianOf(radii),
  };
}

/** Of an even sample, where there are many values. */
export function medianOf(values: Float32Array): number {
  return quantile(evenChoice(values, 2000), 0.5);
}

/**
 * Each point of a sample stands for some area of surface and some number of points, and fills as many voxels as the
 * lesser of the two allows. A surface that lies aslant meets 1.5 voxels for each voxel face of its area.
 */
function voxelFor(positions: Float32Array, wanted: number): number {
  const count = positions.length / 3;
  const sample = scatteredIndices(count, DENSITY_SAMPLE);
  const { tree } = buildTreeWithoutHeaps(gatherRows(positions, 3, sample));
  const nearest = new KNearest(tree, DENSITY_NEIGHBOURS);
  const areas = new Float32Array(tree.count).map((_, slot) => {
    nearest.find(slot);
    return (Math.PI * nearest.squaredLimit) / DENSITY_NEIGHBOURS;
  });
  const pointsEach = count / sample.length;
  const cellsAt = (voxel: number): number =>
    areas.reduce((sum, area) => sum + Math.min(pointsEach, (1.5 * area) / voxel ** 2), 0);
  // The least voxel only joins points that are all but copies.
  let voxel = 0.3 * Math.sqrt(medianOf(areas) / pointsEach) || 1;
  for (let cells = cellsAt(voxel); cells > 1.02 * wanted; cells = cellsAt(voxel)) voxel *= Math.sqrt(cells / wanted);
  return voxel;
}

function firstPoints(cellOfPoint: Int32Array, count: number): Uint32Array {
  const firsts = new Uint32Array(count);
  for (let point = 0, next = 0; next < count; point++) if (cellOfPoint[point] === next) firsts[next++] = point;
  return firsts;
}

function renumber(cellOfPoint: Int32Array, numbers: Uint32Array): void {
  for (let point = 0; point < cellOfPoint.length; point++) cellOfPoint[point] = numbers[cellOfPoint[point]];
}

const neighboursStep = defineStep("cell neighbours", (tree: PointTree, start: number, end: number) => {
  const nearest = new KNearest(tree, NEIGHBOURS);
  const neighbours = new Uint32Array(NEIGHBOURS * (end - start));
  const radii = new Float32Array(end - start);
  for (let cell = start; cell < end; cell++) {
    const found = nearest.find(cell);
    let at = NEIGHBOURS * (cell - start);
    const stop = at + NEIGHBOURS;
    for (let entry = 0; entry < found && at < stop; entry++) {
      const squared = nearest.squaredDistances[entry];
      if (squared > 0 && squared <= nearest.squaredLimit) neighbours[at++] = nearest.slotOf(entry);
    }
    while (at < stop) neighbours[at++] = cell;
    radii[cell - start] = Math.sqrt(nearest.squaredLimit);
  }
  return { neighbours, radii };
});
