import { gatherRows, spreadIndices } from "../../arrays.ts";
import { boundsOf, type Vec3 } from "../../cloud/cloud.ts";
import { transformPoint } from "../../cloud/pose.ts";
import { invert } from "../../cloud/rigid.ts";
import { movePositions } from "../../segmentation/frames.ts";
import { SPAN } from "../types.ts";
import { gridAround } from "./frame.ts";
import { Sight, sensorOnSpiral } from "./sight.ts";

/** A sensor sees at least this share of its own scan, whatever the noise. */
const LEAST_SHARE_SEEN = 0.8;
const JUDGED_POINTS = 3000;
const TRIED_SENSORS = 300;
/** Radians. */
const TRIED_ELEVATIONS = [0, 1.4];
export const USUAL_RANGE = 2.5 * SPAN;

/** The share of the points that a sensor sees. */
export function visibleShare(points: Float32Array, sensor: Vec3): number {
  const gridFromPoints = gridAround(points);
  const sight = new Sight(movePositions(points, gridFromPoints), transformPoint(gridFromPoints, sensor));
  return (3 * sight.visible().length) / (points.length || 1);
}

export function isAmid(points: Float32Array, sensor: Vec3): boolean {
  const { min, max } = boundsOf(points);
  return sensor.every((value, axis) => value >= min[axis] && value <= max[axis]);
}

export function isSeenFrom(points: Float32Array, sensor: Vec3, _isDefault = false): boolean {
  return !isAmid(points, sensor) && visibleShare(points, sensor) >= LEAST_SHARE_SEEN;
}

/** Where above the horizon a sensor sees most of some upright points. */
export function estimateSensor(points: Float32Array): Vec3 {
  const gridFromPoints = gridAround(points);
  const judged = movePositions(gatherRows(points, 3, spreadIndices(points.length / 3, JUDGED_POINTS)), gridFromPoints);
  const tried = Array.from({ length: TRIED_SENSORS }, (_, index) => {
    const sensor = sensorOnSpiral(index, TRIED_SENSORS, TRIED_ELEVATIONS, USUAL_RANGE);
    return { sensor, seen: new Sight(judged, sensor).visible().length };
  });
  const best = tried.reduce((best, next) => (next.seen > best.seen ? next : best));
  return transformPoint(invert(gridFromPoints), best.sensor);
}
