import { AXES, type Axis, add, boundsOf, scale, squaredDistanceBetween, type Vec3 } from "../cloud/cloud.ts";
import { unitVector } from "../registration/rigid-fit.ts";
import { KERNEL_RADIUS_IN_SIZES } from "./peaks.ts";
import { samplePrismField } from "./prism/field.ts";
import { isPrismModel, type Model, type ScoreSlice, type SearchResult, type Votes } from "./types.ts";
import { kernel } from "./vote-space.ts";

export interface SlicedSearch {
  readonly model: Model;
  readonly result: Pick<SearchResult, "origin" | "keypoints" | "votes" | "features">;
  readonly classIndex: number;
}

/** A cell is this share of the kernel's radius, unless a side would then have too many. */
const CELL_IN_RADII = 0.2;
const MOST_CELLS_A_SIDE = 512;

/** A class's score on the plane that cuts an axis at a coordinate of the file, over the whole scene. */
export function sliceScores(
  { model, result, classIndex }: SlicedSearch,
  { axis, at }: { axis: Axis; at: number },
): ScoreSlice {
  const radius = KERNEL_RADIUS_IN_SIZES * model.classes[classIndex].size;
  const across = AXES.indexOf(axis);
  const [columnAxis, rowAxis] = [0, 1, 2].filter((other) => other !== across);
  const { min, max } = boundsOf(result.keypoints.positions);
  const [width, height] = [columnAxis, rowAxis].map((along) => max[along] - min[along] + 2 * radius);
  const cell = Math.max(CELL_IN_RADII * radius, Math.max(width, height) / MOST_CELLS_A_SIDE);
  const [x, y, z] = min.map((low, along) => (along === across ? at - result.origin[along] : low - radius + cell / 2));
  const grid = {
    corner: [x, y, z] as Vec3,
    columnStep: scale(unitVector(AXES[columnAxis]), cell),
    rowStep: scale(unitVector(AXES[rowAxis]), cell),
    columns: Math.ceil(width / cell),
    rows: Math.ceil(height / cell),
  };
  const values =
    isPrismModel(model) && result.features
      ? samplePrismField(model, result.features, classIndex, cellCenters(grid))
      : sumVotes(result.votes, classIndex, radius, grid, [columnAxis, rowAxis, across]).map((value) =>
          Math.min(1, value),
        );
  return { ...grid, corner: add(result.origin, grid.corner), values };
}

type Grid = Omit<ScoreSlice, "values">;

function cellCenters({ corner, columnStep, rowStep, columns, rows }: Grid): Float32Array {
  return new Float32Array(3 * columns * rows).map((_, at) => {
    const [cell, axis] = [Math.floor(at / 3), at % 3];
    return corner[axis] + (cell % columns) * columnStep[axis] + Math.floor(cell / columns) * rowStep[axis];
  });
}

function sumVotes(
  votes: Votes,
  classIndex: number,
  radius: number,
  grid: Grid,
  [columnAxis, rowAxis, across]: number[],
): Float32Array {
  const cell = grid.columnStep[columnAxis];
  const values = new Float32Array(grid.columns * grid.rows);
  const perDensity = strengthPerDensity(votes, classIndex, radius);
  const reach = radius / cell;
  for (let vote = 0; vote < votes.count; vote++) {
    const depth = (votes.positions[3 * vote + across] - grid.corner[across]) / cell;
    if (votes.classes[vote] !== classIndex || Math.abs(depth) >= reach) continue;
    const u = (votes.positions[3 * vote + columnAxis] - grid.corner[columnAxis]) / cell;
    const v = (votes.positions[3 * vote + rowAxis] - grid.corner[rowAxis]) / cell;
    for (let row = Math.max(0, Math.ceil(v - reach)); row < Math.min(grid.rows, v + reach); row++) {
      for (let column = Math.max(0, Math.ceil(u - reach)); column < Math.min(grid.columns, u + reach); column++) {
        const squared = ((column - u) ** 2 + (row - v) ** 2 + depth * depth) / (reach * reach);
        values[row * grid.columns + column] += perDensity * votes.weights[vote] * kernel(squared);
      }
    }
  }
  return values;
}

/** What turns a sum of kernels into a strength. It is read off at the class's strongest vote. */
function strengthPerDensity(
  { count, classes, strengths, positions, weights }: Votes,
  wanted: number,
  radius: number,
): number {
  let strongest = -1;
  for (let vote = 0; vote < count; vote++)
    if (classes[vote] === wanted && (strongest < 0 || strengths[vote] > strengths[strongest])) strongest = vote;
  let density = 0;
  for (let vote = 0; vote < count; vote++) {
    if (classes[vote] !== wanted) continue;
    density += weights[vote] * kernel(squaredDistanceBetween(positions, vote, positions, strongest) / radius ** 2);
  }
  return density > 0 ? strengths[strongest] / density : 0;
}
