import { EigenvalueDecomposition } from "ml-matrix";
import { gatherRows, spreadIndices } from "../arrays.ts";
import { AXES, type Axis, add, centroidOf, cross, scale, type Vec3 } from "../cloud/cloud.ts";
import { unitVector } from "../registration/rigid-fit.ts";
import type { OrientedBox } from "./types.ts";

/** The axes are chosen on a sample of the points. */
const SAMPLED_POINTS = 300;
/** Turns are tried in steps of 7.5° over a quarter circle, and then in steps a sixth as large about the best. */
const TURNS = 12;
const TURN_STEPS = [Math.PI / 2 / TURNS, Math.PI / 12 / TURNS];

/** The least and the greatest coordinate of the points along a direction. */
function spanAlong(points: Float32Array, [x, y, z]: Vec3): [low: number, high: number] {
  let low = Infinity;
  let high = -Infinity;
  for (let at = 0; at < points.length; at += 3) {
    const along = x * points[at] + y * points[at + 1] + z * points[at + 2];
    if (along < low) low = along;
    if (along > high) high = along;
  }
  return points.length > 0 ? [low, high] : [0, 0];
}

function lengthAlong(points: Float32Array, direction: Vec3): number {
  const [low, high] = spanAlong(points, direction);
  return high - low;
}

function principalAxes(points: Float32Array): Vec3[] {
  const mean = centroidOf(points);
  const covariance = mean.map((rowMean, row) =>
    mean.map((columnMean, column) => {
      let sum = 0;
      for (let at = 0; at < points.length; at += 3)
        sum += (points[at + row] - rowMean) * (points[at + column] - columnMean);
      return sum;
    }),
  );
  const { eigenvectorMatrix: vectors } = new EigenvalueDecomposition(covariance, { assumeSymmetric: true });
  return [0, 1, 2].map((column) => [vectors.get(0, column), vectors.get(1, column), vectors.get(2, column)]);
}

/** The area of the rectangle, turned by an angle, around points of a plane. */
function rectangleArea(us: Float64Array, vs: Float64Array, angle: number): number {
  const cosine = Math.cos(angle);
  const sine = Math.sin(angle);
  let left = Infinity;
  let right = -Infinity;
  let bottom = Infinity;
  let top = -Infinity;
  for (let point = 0; point < us.length; point++) {
    const along = cosine * us[point] + sine * vs[point];
    const across = cosine * vs[point] - sine * us[point];
    if (along < left) left = along;
    if (along > right) right = along;
    if (across < bottom) bottom = across;
    if (across > top) top = across;
  }
  return (right - left) * (top - bottom);
}

/** Turns two axes in their plane, to where the rectangle around the points is least. */
function tighten(points: Float32Array, [first, second]: Vec3[]): Vec3[] {
  const [us, vs] = [first, second].map(([x, y, z]) =>
    new Float64Array(points.length / 3).map(
      (_, point) => x * points[3 * point] + y * points[3 * point + 1] + z * points[3 * point + 2],
    ),
  );
  let best = 0;
  let leastArea = Infinity;
  for (const step of TURN_STEPS) {
    const around = best;
    for (let turn = -TURNS / 2; turn < TURNS / 2; turn++) {
      const area = rectangleArea(us, vs, around + turn * step);
      if (area < leastArea) [best, leastArea] = [around + turn * step, area];
    }
  }
  const [cosine, sine] = [Math.cos(best), Math.sin(best)];
  return [add(scale(first, cosine), scale(second, sine)), add(scale(second, cosine), scale(first, -sine))];
}

function chooseAxes(points: Float32Array, up: Axis | null): OrientedBox["axes"] {
  const longestFirst = (axes: Vec3[]): Vec3[] => axes.sort((a, b) => lengthAlong(points, b) - lengthAlong(points, a));
  if (up) {
    const [long] = longestFirst(tighten(points, AXES.filter((axis) => axis !== up).map(unitVector)));
    return [long, cross(unitVector(up), long), unitVector(up)];
  }
  // The principal axes of a cube, or of two faces of a box, lie anywhere. Turning about each in turn finds the edges.
  let axes = principalAxes(points);
  for (let round = 0; round < 6; round++) axes = [axes[2], ...tighten(points, axes.slice(0, 2))];
  const [long, middle] = longestFirst(axes);
  return [long, middle, cross(long, middle)];
}

/** A tight box around x, y, z triples, level if there is an up axis. */
export function boxAround(points: Float32Array, up: Axis | null): OrientedBox {
  const axes = chooseAxes(gatherRows(points, 3, spreadIndices(points.length / 3, SAMPLED_POINTS)), up);
  const spans = axes.map((axis) => spanAlong(points, axis));
  const [length, width, height] = spans.map(([low, high]) => high - low);
  const center = spans.map(([low, high], axis) => scale(axes[axis], (low + high) / 2)).reduce(add);
  return { center, axes, sides: [length, width, height] };
}
