import { spreadIndices } from "../arrays.ts";
import { AXES, type Axis } from "../cloud/cloud.ts";
import { addressesOf, kernels, scratch } from "../simd/kernels.ts";
import { countMatches, type Matches } from "./matches.ts";

export interface CliquePlan {
  /** By how much the distance between two matches may differ between the clouds. */
  readonly tolerance: number;
  /** How many matches a clique is grown from. */
  readonly seeds: number;
  readonly up?: Axis;
}

/** By how much the cosines of the angles among two normals and the line between them may differ. */
const COSINE_TOLERANCE = 0.2;
/** Larger cliques give no better pose, and take long to grow. */
const LARGEST_CLIQUE = 24;
const COLUMNS = 13;

/**
 * Sets of at least three matches, each of which one rigid motion could explain, largest first. A clique starts from a
 * seed, and keeps adding the match that is compatible with all its members and with most of the other such matches.
 * That count is the second-order compatibility of SC2-PCR (Chen et al. 2022), taken here on rows of bits.
 */
export function growCliques(matches: Matches, { tolerance, seeds, up }: CliquePlan): number[][] {
  const count = countMatches(matches);
  const columnLength = 4 * Math.ceil(count / 4);
  const rowBytes = 16 * Math.ceil(count / 128);
  const tile = scratch({
    columns: [Float32Array, COLUMNS * columnLength],
    rows: [Uint8Array, count * rowBytes],
    partners: [Uint8Array, rowBytes],
  });
  fillColumns(matches, up, tile.columns, columnLength);
  tile.rows.fill(0);
  const { columns, rows, partners } = addressesOf(tile);
  kernels.linkCompatible(columns, 4 * columnLength, count, tolerance, COSINE_TOLERANCE, rows, rowBytes);

  const cliques: number[][] = [];
  const isTaken = new Uint8Array(count);
  for (const seed of spreadIndices(count, seeds)) {
    if (isTaken[seed]) continue;
    tile.partners.set(tile.rows.subarray(seed * rowBytes, (seed + 1) * rowBytes));
    const clique = [seed];
    while (clique.length < LARGEST_CLIQUE) {
      const next = kernels.narrowToBestPartner(rows, rowBytes, partners);
      if (next < 0) break;
      clique.push(next);
    }
    if (clique.length >= 3) cliques.push(clique);
    // The matches that fit a full clique would only grow it again.
    if (clique.length === LARGEST_CLIQUE) markMembers(tile.partners, isTaken);
  }
  return cliques.sort((a, b) => b.length - a.length);
}

function markMembers(bits: Uint8Array, marks: Uint8Array): void {
  for (let match = 0; match < marks.length; match++) marks[match] |= (bits[match >> 3] >> (match & 7)) & 1;
}

function fillColumns({ source, target }: Matches, up: Axis | undefined, columns: Float32Array, length: number): void {
  columns.fill(Number.NaN);
  for (const [group, vectors] of [source.points, target.points, source.normals, target.normals].entries()) {
    for (let axis = 0; axis < 3; axis++) {
      for (let at = axis, to = (3 * group + axis) * length; at < vectors.length; at += 3) {
        // A missing normal becomes zero, which agrees with another missing one.
        columns[to++] = vectors[at] || 0;
      }
    }
  }
  // Between level clouds, every true match rises by the same height.
  const rises = columns.subarray((COLUMNS - 1) * length).fill(0);
  if (!up) return;
  for (let match = 0, at = AXES.indexOf(up); at < source.points.length; match++, at += 3) {
    rises[match] = target.points[at] - source.points[at];
  }
}
