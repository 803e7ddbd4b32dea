import { CholeskyDecomposition, EigenvalueDecomposition, inverse, Matrix } from "ml-matrix";
import { spreadIndices } from "../../arrays.ts";
import { rowProducts } from "../../features/row-products.ts";
import { buildVoxelGrid } from "../../spatial/voxel-grid.ts";
import { DESCRIPTOR_LENGTH } from "../descriptor.ts";
import type { Instances } from "../types.ts";

/** A projected descriptor has this many bytes. */
export const CODE_LENGTH = 32;
/** A row of the projection: a factor for each byte of the descriptor, and an offset. */
export const PROJECTION_WIDTH = DESCRIPTOR_LENGTH + 1;

const MOST_PAIRS = 3000;
/** This share of the mean variance is added in all directions, as scans differ in more ways than simulated views. */
const RIDGE = 0.25;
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

/** The mean of d·dᵀ over the differences d of some pairs of descriptors. */
function scatterOf(descriptors: Uint8Array, pairs: readonly number[][]): Matrix {
  const width = 4 * Math.ceil((pairs.length + 1) / 4);
  const differences = new Float32Array(DESCRIPTOR_LENGTH * width);
  pairs.forEach(([first, second], pair) => {
    for (let bin = 0; bin < DESCRIPTOR_LENGTH; bin++)
      differences[width * bin + pair] =
        descriptors[DESCRIPTOR_LENGTH * first + bin] - descriptors[DESCRIPTOR_LENGTH * second + bin];
  });
  return squareMatrix(rowProducts(differences, differences, width)).div(pairs.length || 1);
}

function squareMatrix(values: Float32Array): Matrix {
  return Matrix.from1DArray(DESCRIPTOR_LENGTH, DESCRIPTOR_LENGTH, values);
}

/** W·S·Wᵀ, for a symmetric S. */
function changeBasis(symmetric: Matrix, basis: Matrix): Matrix {
  const [inner, outer] = [symmetric, basis].map((matrix) => new Float32Array(matrix.to1DArray()));
  return squareMatrix(rowProducts(rowProducts(outer, inner, DESCRIPTOR_LENGTH), outer, DESCRIPTOR_LENGTH));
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
  const between = changeBasis(scatterOf(descriptors, unrelated), whiten);
  const { eigenvectorMatrix, realEigenvalues } = new EigenvalueDecomposition(between, { assumeSymmetric: true });
  const factor = WIDEST_SPREAD / Math.sqrt(Math.max(1, ...realEigenvalues) / 2);
  const widest = new Matrix(eigenvectorMatrix.transpose().to2DArray().reverse().slice(0, CODE_LENGTH));
  const rows = widest.mmul(whiten).mul(factor).to2DArray();
  const mean = new Float64Array(DESCRIPTOR_LENGTH);
  for (const instance of sample) {
    for (let bin = 0; bin < DESCRIPTOR_LENGTH; bin++)
      mean[bin] += descriptors[DESCRIPTOR_LENGTH * instance + bin] / sample.length;
  }
  return Float32Array.from(
    rows.flatMap((row) => [...row, 128 - row.reduce((sum, value, bin) => sum + value * mean[bin], 0)]),
  );
}

/** The code of each descriptor. */
export function project(descriptors: Uint8Array, projection: Float32Array): Uint8Array {
  const factors = projection.filter((_, at) => at % PROJECTION_WIDTH < DESCRIPTOR_LENGTH);
  const offsets = projection.filter((_, at) => at % PROJECTION_WIDTH === DESCRIPTOR_LENGTH);
  const products = rowProducts(descriptors, factors, DESCRIPTOR_LENGTH);
  const codes = new Uint8ClampedArray(products.length);
  for (let at = 0; at < codes.length; at++) codes[at] = products[at] + offsets[at % CODE_LENGTH];
  return new Uint8Array(codes.buffer);
}
