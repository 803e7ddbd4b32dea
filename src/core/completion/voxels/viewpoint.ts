import { gatherRows, spreadIndices } from "../../arrays.ts";
import { add, boundsOf, dot, normalized, scale, subtract, type Vec3 } from "../../cloud/cloud.ts";
import { movePositions, transformPoint } from "../../cloud/pose.ts";
import { invert } from "../../cloud/rigid.ts";
import { GRID_CENTER } from "../grid.ts";
import { SPAN } from "../types.ts";
import { closingWindow } from "./depth-map.ts";
import { gridAround } from "./frame.ts";
import { Sight, sensorOnSpiral } from "./sight.ts";

/** A sensor sees at least this share of its own scan, whatever the noise. */
const LEAST_SHARE_SEEN = 0.8;
/** In cells. A real scan's points may lie this far behind their neighbours. */
const NOISE_DEPTH = 2.5;
const JUDGED_POINTS = 2000;
const TRIED_SENSORS = 200;
/** Radians. */
const TRIED_ELEVATIONS = [0, 1.4];
/** A sensor that sees this share of the points fewer than the best one counts 1/e as much. */
const SHARE_TOLERANCE = 0.015;
/** About an angle in radians. */
const PATCH_RADIUS = 0.7;
export const USUAL_RANGE = 2.5 * SPAN;

/** The share of the points that a sensor sees. */
export function visibleShare(points: Float32Array, sensor: Vec3): number {
  const gridFromPoints = gridAround(points);
  const placed = movePositions(points, gridFromPoints);
  const sight = new Sight(placed, transformPoint(gridFromPoints, sensor), closingWindow(placed) - 2);
  return (3 * sight.visible(NOISE_DEPTH).length) / (points.length || 1);
}

export function isAmid(points: Float32Array, sensor: Vec3): boolean {
  const { min, max } = boundsOf(points);
  return sensor.every((value, axis) => value >= min[axis] && value <= max[axis]);
}

export function isSeenFrom(points: Float32Array, sensor: Vec3): boolean {
  return !isAmid(points, sensor) && visibleShare(points, sensor) >= LEAST_SHARE_SEEN;
}

/** The middle of the largest patch of positions, above the horizon, from which most of some upright points are seen. */
export function estimateSensor(points: Float32Array): Vec3 {
  const gridFromPoints = gridAround(points);
  const judged = movePositions(gatherRows(points, 3, spreadIndices(points.length / 3, JUDGED_POINTS)), gridFromPoints);
  const window = closingWindow(judged);
  const tried = Array.from({ length: TRIED_SENSORS }, (_, index) => {
    const sensor = sensorOnSpiral(index, TRIED_SENSORS, TRIED_ELEVATIONS, USUAL_RANGE);
    const share = (3 * new Sight(judged, sensor, window).visible().length) / (judged.length || 1);
    return { direction: normalized(subtract(sensor, GRID_CENTER)), weight: Math.exp((share - 1) / SHARE_TOLERANCE) };
  });
  const pullOn = (place: Vec3): Vec3 =>
    tried.reduce<Vec3>(
      (sum, { direction, weight }) =>
        Math.hypot(...subtract(place, direction)) < PATCH_RADIUS ? add(sum, scale(direction, weight)) : sum,
      [0, 0, 0],
    );
  const pulls = tried.map(({ direction }) => pullOn(direction));
  const strongest = pulls.reduce((best, next) => (dot(next, next) > dot(best, best) ? next : best));
  return transformPoint(invert(gridFromPoints), add(GRID_CENTER, scale(normalized(strongest), USUAL_RANGE)));
}
