import { gatherRows, spreadIndices } from "../../arrays.ts";
import { add, boundsOf, centroidOf, rmsRadius, scale, subtract } from "../../cloud/cloud.ts";
import type { Pose } from "../../cloud/pose.ts";
import { movePositions } from "../../cloud/pose.ts";
import { compose, rotation, scaling, translation, turnOnto } from "../../cloud/rigid.ts";
import { GRID_CENTER } from "../grid.ts";
import { SPAN } from "../types.ts";

export const QUARTER_TURN = Math.PI / 2;

const MOST_TURN_POINTS = 1024;
const COARSE_TURNS = 24;
const REFINEMENTS = 4;
/** A bin is then about a cell wide. */
const BINS_PER_RADIUS = 10;
const BINS = 128;

/** The frame in which the points' box is centred on the grid, and its longest side is `span` cells. */
export function gridAround(points: Float32Array, span = SPAN): Pose {
  const { min, max } = boundsOf(points);
  // A little less, so that the box's faces lie inside its last cells.
  const factor = (0.999 * span) / (Math.max(...subtract(max, min)) || 1);
  return turnOnto(scaling(factor), scale(add(min, max), 0.5), GRID_CENTER);
}

/** The same after a turn, which may be any linear map. */
export function turnedGridAround(points: Float32Array, turn: Pose, span = SPAN): Pose {
  return compose(gridAround(movePositions(points, turn), span), turn);
}

/** A sample of the points about their centroid, measured in bins. */
export function binnedSample(points: Float32Array): Float32Array {
  const sample = gatherRows(points, 3, spreadIndices(points.length / 3, MOST_TURN_POINTS));
  const center = centroidOf(sample);
  const radius = rmsRadius(sample, center) || 1;
  return movePositions(sample, compose(scaling(BINS_PER_RADIUS / radius), translation(scale(center, -1))));
}

const counts = new Float32Array(BINS);

/**
 * How well a binned sample lies in sheets across a direction, and between two near ones: the sum of its squared
 * histogram along the direction, over the root of its width.
 */
export function flatnessAlong(sample: Float32Array, x: number, y: number, z: number): number {
  counts.fill(0);
  let least = BINS;
  let most = 0;
  for (let at = 0; at < sample.length; at += 3) {
    const place = x * sample[at] + y * sample[at + 1] + z * sample[at + 2] + BINS / 2;
    if (!(place > 0 && place < BINS - 1)) continue;
    const bin = place | 0;
    counts[bin] += bin + 1 - place;
    counts[bin + 1] += place - bin;
    if (place < least) least = place;
    if (place > most) most = place;
  }
  let sum = 0;
  for (let bin = 1; bin < BINS; bin++) sum += counts[bin] * counts[bin] + 4 * (counts[bin] - counts[bin - 1]) ** 2;
  return sum / Math.sqrt(most - least + 1);
}

/** The turn about z that lays a binned sample's sides along x and y. Any further quarter turn does as well. */
export function findSquaringTurn(sample: Float32Array): { angle: number; flatness: number } {
  let best = { angle: 0, flatness: -Infinity };
  const attempt = (angle: number): void => {
    const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
    const flatness = flatnessAlong(sample, cosine, -sine, 0) * flatnessAlong(sample, sine, cosine, 0);
    if (flatness > best.flatness) best = { angle, flatness };
  };
  const spacing = QUARTER_TURN / COARSE_TURNS;
  for (let turn = 0; turn < COARSE_TURNS; turn++) attempt(turn * spacing);
  for (let level = 1; level <= REFINEMENTS; level++) {
    const { angle } = best;
    for (const side of [-1, 1]) attempt(angle + (side * spacing) / 2 ** level);
  }
  return best;
}

/** The grid around upright points, with their sides along its axes. */
export function squaredGridAround(points: Float32Array): Pose {
  return turnedGridAround(points, rotation([0, 0, findSquaringTurn(binnedSample(points)).angle]));
}

/** The eight ways to lay an upright box's sides along the axes: four quarter turns, each also mirrored. */
export const SYMMETRIES: readonly Pose[] = [1, -1].flatMap((hand) =>
  [0, 1, 2, 3].map((quarters) =>
    rotation([0, 0, quarters * QUARTER_TURN]).map(([x, y, z, w]) => [hand * x, y, z, w].map(Math.round)),
  ),
);
