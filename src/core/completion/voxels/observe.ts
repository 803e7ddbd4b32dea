import { concatenate } from "../../arrays.ts";
import { subtract, type Vec3 } from "../../cloud/cloud.ts";
import { movePositions, type Pose, transformPoint } from "../../cloud/pose.ts";
import { compose, rotation, turnOnto } from "../../cloud/rigid.ts";
import { GRID_CENTER, markCells } from "../grid.ts";
import { CELLS, FREE, GRID, SURFACE, UNKNOWN } from "../types.ts";
import { QUARTER_TURN, squaredGridAround } from "./frame.ts";
import { Sight } from "./sight.ts";

/** What one sensor saw, in a frame whose z is up. */
export interface Scan {
  readonly points: Float32Array;
  readonly sensor: Vec3;
}

export interface Observation {
  readonly gridFromScans: Pose;
  readonly states: Uint8Array;
}

/** The squared grid around what was seen, turned so that the first sensor lies towards +x and +y. */
export function gridForScans(scans: readonly Scan[]): Pose {
  const squared = squaredGridAround(concatenate(scans.map(({ points }) => points)));
  const [x, y] = subtract(transformPoint(squared, scans[0].sensor), GRID_CENTER);
  const turn = rotation([0, 0, -QUARTER_TURN * Math.floor(Math.atan2(y, x) / QUARTER_TURN)]);
  return compose(turnOnto(turn, GRID_CENTER, GRID_CENTER), squared);
}

/** Marks each cell surface, free or unknown. Nothing lies below the height `floor`, where that is known. */
export function observe(
  scans: readonly Scan[],
  floor: number | null,
  gridFromScans = gridForScans(scans),
): Observation {
  const states = new Uint8Array(CELLS).fill(UNKNOWN);
  const floorLevel = floor === null ? 0 : Math.floor(transformPoint(gridFromScans, [0, 0, floor])[2]);
  for (let line = 0; floorLevel > 0 && line < CELLS; line += GRID) states.fill(FREE, line, line + floorLevel);
  for (const { points, sensor } of scans) {
    addScan(states, { points: movePositions(points, gridFromScans), sensor: transformPoint(gridFromScans, sensor) });
  }
  return { gridFromScans, states };
}

/** Adds, in place, what a scan in the grid's own frame shows. */
export function addScan(states: Uint8Array, { points, sensor }: Scan): void {
  new Sight(points, sensor).carve(states);
  markCells(states, points, SURFACE);
}

/** A window that leaves no way through a surface with a point in every cell, even where it is near the sensor. */
const OPAQUE_WINDOW = 3;

/** Which of such a surface's points, in the grid's frame, a sensor sees. */
export function visibleFrom(surface: Float32Array, sensor: Vec3): Uint32Array {
  return new Sight(surface, sensor, OPAQUE_WINDOW).visible();
}
