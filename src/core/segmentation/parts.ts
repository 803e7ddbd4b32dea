import { gatherRows } from "../arrays.ts";
import { centroidOf, squaredDistanceTo } from "../cloud/cloud.ts";
import type { PointTree } from "../spatial/tree.ts";
import { evenChoice } from "./frames.ts";

/** The points that are clear of the background, or the cells that stand for them, in a tree's order. */
export interface Foreground extends PointTree {
  /** Within which each cell links to others. Zero for a stray. */
  readonly reaches: Float32Array;
  /** Absent without a ground. */
  readonly standing?: Standing;
}

/** Where each cell of the foreground lies in the background. */
export interface Standing {
  /** x, y, z in the frame of the ground's plane. */
  readonly placed: Float32Array;
  /** Over the ground itself. */
  readonly heights: Float32Array;
  /** The background's cell that holds it. */
  readonly facets: Int32Array;
}

/** Some cells of the foreground that belong together. */
export interface Part {
  readonly cells: Uint32Array;
  /** An even choice of them. */
  readonly sample: Uint32Array;
  /** The number of cells in its largest piece. Counting them all would let a heap of objects draw in more and more. */
  readonly weight: number;
  /** About its greatest width. */
  readonly size: number;
  /** Over the ground. Both are zero without one. */
  readonly bottom: number;
  readonly top: number;
}

const SAMPLE_SIZE = 128;

export function describePart({ points, standing }: Foreground, cells: Uint32Array, weight = cells.length): Part {
  const sample = evenChoice(cells, SAMPLE_SIZE);
  const center = centroidOf(gatherRows(points, 3, sample));
  let [squaredRadius, bottom, top] = [0, Infinity, -Infinity];
  for (let at = 0; at < cells.length; at++) {
    const height = standing ? standing.heights[cells[at]] : 0;

    squaredRadius = Math.max(squaredRadius, squaredDistanceTo(points, cells[at], center));
    bottom = Math.min(bottom, height);
    top = Math.max(top, height);
  }
  return { cells, sample, weight, size: 2 * Math.sqrt(squaredRadius), bottom, top };
}
