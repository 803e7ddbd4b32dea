import { CholeskyDecomposition, EigenvalueDecomposition, inverse, Matrix } from "ml-matrix";
import { concatenate, spreadIndices } from "../../arrays.ts";
import { type Context, defineStep } from "../../context.ts";
import { buildVoxelGrid } from "../../spatial/voxel-grid.ts";
import { DESCRIPTOR_LENGTH } from "../descriptor.ts";
import type { Instances } from "../types.ts";

/** A projected descriptor has this many bytes. */
export const CODE_LENGTH = 32;
/** A row of the projection: a factor for each byte of the descriptor, and an offset. */
export const PROJECTION_WIDTH = DESCRIPTOR_LENGTH + 1;

const MOST_PAIRS = 3000;
/** This share of the mean variance is added in all directions, as scans differ in more ways than simulated views. */
const RIDGE = 0.1;
/** The standard deviation of a code's first byte, about 128. */
const WIDEST_SPREAD = 40;

/** Each instance and the one before it that lies in the same cell of the same training cloud. */
function pairsAtOnePlace({ positions, examples }: Instances, cell: number): number[][] {
  const { cellOfPoint, count } = buildVoxelGrid(positions, cell, [0, 0, 0]);
  const lastInCell = new Int32Array(count).fill(-1);
  const pairs: number[][] = [];
  cellOfPoint.forEach((own, instance) => {
    if (examples[lastInCell[own]] === examples[instance]) pairs.push([lastInCell[own], instance]);
    lastInCell[own] = instance;
  });
  return Array.from(spreadIndices(pairs.length, MOST_PAIRS), (index) => pairs[index]);
}

/** Adds the lower triangle of d·dᵀ, for the difference d of two descriptors. */
function addPair(
  descriptors: Uint8Array,
  first: number,
  second: number,
  difference: Int32Array,
  sums: Int32Array,
): void {
  for (let row = 0; row < DESCRIPTOR_LENGTH; row++) {
    const value = descriptors[DESCRIPTOR_LENGTH * first + row] - descriptors[DESCRIPTOR_LENGTH * second + row];
    difference[row] = value;
    if (value === 0) continue;
    for (let column = 0, at = DESCRIPTOR_LENGTH * row; column <= row; column++, at++)
      sums[at] += Math.imul(value, difference[column]);
  }
}

/** The mean of d·dᵀ over the differences d of some pairs of descriptors. */
function scatterOf(descriptors: Uint8Array, pairs: readonly number[][]): Matrix {
  const sums = new Int32Array(DESCRIPTOR_LENGTH ** 2);
  const difference = new Int32Array(DESCRIPTOR_LENGTH);
  for (const [first, second] of pairs) addPair(descriptors, first, second, difference, sums);
  const lower = Matrix.from1DArray(DESCRIPTOR_LENGTH, DESCRIPTOR_LENGTH, sums).div(pairs.length || 1);
  return Matrix.add(lower, lower.transpose()).sub(Matrix.diag(lower.diag()));
}

/**
 * Fisher's discriminant: the directions in which the descriptors of different places differ most, measured by how
 * much those of one place differ from view to view. What depends on the viewer's direction then counts for little.
 */
export function learnProjection(instances: Instances, cell: number): Float32Array {
  const { descriptors, areas } = instances;
  const sample = Array.from(spreadIndices(areas.length, MOST_PAIRS));
  const unrelated = sample.map((instance, rank) => [instance, sample[(rank * 7919 + 1) % sample.length]]);
  const within = scatterOf(descriptors, pairsAtOnePlace(instances, cell));
  within.add(Matrix.eye(DESCRIPTOR_LENGTH).mul(1 + (RIDGE * within.trace()) / DESCRIPTOR_LENGTH));
  const whiten = inverse(new CholeskyDecomposition(within).lowerTriangularMatrix);
  const between = whiten.mmul(scatterOf(descriptors, unrelated)).mmul(whiten.transpose());
  const { eigenvectorMatrix, realEigenvalues } = new EigenvalueDecomposition(between, { assumeSymmetric: true });
  const factor = WIDEST_SPREAD / Math.sqrt(Math.max(1, ...realEigenvalues) / 2);
  const rows = eigenvectorMatrix.transpose().mmul(whiten).mul(factor).to2DArray().reverse().slice(0, CODE_LENGTH);
  const mean = new Float64Array(DESCRIPTOR_LENGTH).map(
    (_, bin) =>
      sample.reduce((sum, instance) => sum + descriptors[DESCRIPTOR_LENGTH * instance + bin], 0) / sample.length,
  );
  return Float32Array.from(
    rows.flatMap((row) => [...row, 128 - row.reduce((sum, value, bin) => sum + value * mean[bin], 0)]),
  );
}

/** The code of each descriptor. */
export function project(descriptors: Uint8Array, projection: Float32Array): Uint8Array {
  const codes = new Uint8ClampedArray((descriptors.length / DESCRIPTOR_LENGTH) * CODE_LENGTH);
  for (let from = 0, to = 0; from < descriptors.length; from += DESCRIPTOR_LENGTH) {
    // Four rows at a time read each byte once, and keep four sums in flight.
    for (let row = 0; row < projection.length; row += 4 * PROJECTION_WIDTH) {
      let first = projection[row + DESCRIPTOR_LENGTH];
      let second = projection[row + PROJECTION_WIDTH + DESCRIPTOR_LENGTH];
      let third = projection[row + 2 * PROJECTION_WIDTH + DESCRIPTOR_LENGTH];
      let fourth = projection[row + 3 * PROJECTION_WIDTH + DESCRIPTOR_LENGTH];
      for (let bin = 0; bin < DESCRIPTOR_LENGTH; bin++) {
        const value = descriptors[from + bin];
        first += value * projection[row + bin];
        second += value * projection[row + PROJECTION_WIDTH + bin];
        third += value * projection[row + 2 * PROJECTION_WIDTH + bin];
        fourth += value * projection[row + 3 * PROJECTION_WIDTH + bin];
      }
      codes[to++] = first;
      codes[to++] = second;
      codes[to++] = third;
      codes[to++] = fourth;
    }
  }
  return new Uint8Array(codes.buffer);
}

const ROWS_PER_RANGE = 4096;

const projectionStep = defineStep(
  "codes",
  ({ descriptors, projection }: { descriptors: Uint8Array; projection: Float32Array }, start, end) =>
    project(descriptors.subarray(DESCRIPTOR_LENGTH * start, DESCRIPTOR_LENGTH * end), projection),
);

/** The same on all threads. */
export async function projectAll(
  descriptors: Uint8Array,
  projection: Float32Array,
  context: Context,
): Promise<Uint8Array> {
  const ranges = { count: descriptors.length / DESCRIPTOR_LENGTH, size: ROWS_PER_RANGE };
  return concatenate([new Uint8Array(0), ...(await context.map(projectionStep, { descriptors, projection }, ranges))]);
}
