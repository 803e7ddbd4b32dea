import { AXES, type Axis, type Vec3 } from "./cloud.ts";
import type { Pose } from "./pose.ts";
import { IDENTITY, rotation, turnOnto } from "./rigid.ts";

export function axisDirection(axis: Axis): Vec3 {
  const [x, y, z] = AXES.map((other) => Number(other === axis));
  return [x, y, z];
}

/** Anticlockwise as seen from the axis's positive end. Quarter turns are exact. */
export function turnAbout(axis: Axis, degrees: number, pivot: Vec3): Pose {
  const [x, y, z] = axisDirection(axis).map((component) => (component * (degrees % 360) * Math.PI) / 180);
  const turn = rotation([x, y, z]);
  return turnOnto(degrees % 90 === 0 ? turn.map((row) => row.map(Math.round)) : turn, pivot, pivot);
}

export function scaleAbout(factor: number, pivot: Vec3 = [0, 0, 0]): Pose {
  const scaling = IDENTITY.map((row, index) => (index < 3 ? row.map((value) => value * factor) : row));
  return turnOnto(scaling, pivot, pivot);
}

export function movesNothing(pose: Pose): boolean {
  return IDENTITY.every((row, index) => row.every((value, column) => value === pose[index][column]));
}
