import { gatherRows } from "../../arrays.ts";
import { boundsOf, squaredDistanceTo, vectorAt } from "../../cloud/cloud.ts";
import type { Pose } from "../../cloud/pose.ts";
import { movePositions } from "../../cloud/pose.ts";
import { compose, IDENTITY, rotation, translation } from "../../cloud/rigid.ts";
import { gaussian, type Random } from "../../random.ts";
import { between } from "../../synthetic/between.ts";
import { mostDrawnCells } from "../chains.ts";
import { type Evidence, unknownCells } from "../network/tuned.ts";
import { CELLS, GRID, LEAST_POINTS, SPAN, UNKNOWN } from "../types.ts";
import { QUARTER_TURN, SYMMETRIES, turnedGridAround } from "../voxels/frame.ts";
import { gridForScans, observe, type Scan, visibleFrom } from "../voxels/observe.ts";
import { sensorAt } from "../voxels/sight.ts";
import { solidOf } from "../voxels/solid.ts";
import { pick, type Shape } from "./shapes.ts";

export interface WholeLesson {
  readonly solid: Uint8Array;
  readonly trueLabel: number;
}

export interface ViewLesson extends WholeLesson, Evidence {
  readonly unknownCount: number;
}

/** Evenly on a logarithmic scale. */
function spanning(random: Random, least: number, most: number): number {
  return least * (most / least) ** random();
}

/** Lays a shape on the grid in any of its eight ways, with other proportions and not quite square. */
function drawPlacement({ points, ownCount }: Shape, random: Random, span: number): Pose {
  const stretch = IDENTITY.map((row, axis) =>
    axis < 3 ? row.map((value) => value * spanning(random, 0.9, 1.11)) : row,
  );
  const lean = random() < 0.2 ? 0.04 : 0;
  const turn = random() < 0.04 ? QUARTER_TURN * random() : 0.015 * gaussian(random);
  const askew = rotation([lean * gaussian(random), lean * gaussian(random), turn]);
  return turnedGridAround(points.subarray(0, 3 * ownCount), compose(askew, pick(SYMMETRIES, random), stretch), span);
}

/** Moves each coordinate by up to `reach`, in place. */
function shake(points: Float32Array, reach: number, random: Random): Float32Array {
  const offsets = Float32Array.from({ length: 101 }, () => reach * (random() - random()));
  for (let at = 0; at < points.length; at++) points[at] += offsets[at % offsets.length];
  return points;
}

export function drawWhole(shape: Shape, random: Random): WholeLesson {
  const shift = translation([random() - 0.5, random() - 0.5, random() - 0.5]);
  const placement = compose(shift, drawPlacement(shape, random, between(random, SPAN - 1, SPAN + 0.5)));
  const points = movePositions(random() < 0.6 ? shape.points.subarray(0, 3 * shape.ownCount) : shape.points, placement);
  return { solid: solidOf(random() < 0.15 ? shake(points, 0.7, random) : points), trueLabel: shape.label };
}

/** A scan as they come: from any side, dense or sparse, noisy, with a patch or the foot missing, or a wrong viewpoint. */
function drawScan(surface: Float32Array, random: Random): Scan {
  const azimuth = 2 * Math.PI * random();
  const elevation = random() < 0.8 ? between(random, 0.05, 0.95) : between(random, -0.35, 1.5);
  const range = SPAN * spanning(random, 1.4, 6);
  const visible = visibleFrom(surface, sensorAt(azimuth, elevation, range));
  let kept = visible;
  if (random() < 0.3) {
    const share = spanning(random, 130, 1000) / visible.length;
    kept = kept.filter(() => random() < share);
  }
  if (random() < 0.15) {
    const [center, radius] = [vectorAt(surface, pick(visible, random)), between(random, 2, 6)];
    kept = kept.filter((point) => squaredDistanceTo(surface, point, center) > radius * radius);
  }
  if (random() < 0.06) {
    const lowest = between(random, 4, GRID / 2);
    kept = kept.filter((point) => surface[3 * point + 2] > lowest);
  }
  const points = gatherRows(surface, 3, kept.length < LEAST_POINTS ? visible : kept);
  const error = random() < 0.2 ? 0.2 : 0;
  return {
    points: random() < 0.3 ? shake(points, random(), random) : points,
    sensor: sensorAt(azimuth + error * gaussian(random), elevation + error * gaussian(random), range),
  };
}

/** One to three scans, read as a user's are, so that the grid's centre, scale and turn have their real errors. */
function drawObservation(surface: Float32Array, random: Random): ReturnType<typeof observe> {
  const scans = Array.from({ length: pick([1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 3], random) }, () =>
    drawScan(surface, random),
  );
  const floor = random() < 0.2 ? boundsOf(surface).min[2] : null;
  // Planning adds its imagined views to the grid of the real ones.
  return observe(scans, floor, gridForScans(random() < 0.4 ? scans.slice(0, 1) : scans));
}

/** What a chain may know of a shape at any of its rounds. A few lessons have no view, but only drawn cells. */
export function drawView(shape: Shape, random: Random, blankShare: number): ViewLesson {
  const surface = movePositions(shape.points, drawPlacement(shape, random, SPAN));
  const isBlank = random() < blankShare;
  const { gridFromScans, states } = isBlank
    ? { gridFromScans: IDENTITY, states: new Uint8Array(CELLS).fill(UNKNOWN) }
    : drawObservation(surface, random);
  const solid = solidOf(movePositions(surface, gridFromScans));
  const unknown = unknownCells(states);
  const isLate = unknown.length > 0 && (isBlank || random() < 0.45);
  const count = isLate ? spanning(random, 2, mostDrawnCells(unknown.length)) : 0;
  const drawn = Array.from({ length: count }, () => pick(unknown, random)).map((cell) => ({
    cell,
    isSolid: solid[cell] === 1,
  }));
  const label = isLate || random() < 0.5 ? shape.label : -1;
  return { solid, states, drawn, label, trueLabel: shape.label, unknownCount: unknown.length };
}
