import { add, boundsOf, type Cloud, cross, distance, dot, scale, type Vec3 } from "./cloud.ts";
import type { CoordinateSystem, Grid, LasFacts } from "./las-facts.ts";
import type { Pose } from "./pose.ts";

/** In squared lengths. The survey foot differs from the foot by 4e-6 of them. */
const RIGID_TOLERANCE = 3e-6;
/** The cosine of a tilt that is no longer a correction but another up axis. */
const LEAST_UPRIGHT = 0.9;
/** A correction moves a cloud by far less of its distance from zero. A move to a local origin takes all of it. */
const FURTHEST_SHARE = 0.01;

/**
 * What still holds of a cloud's LAS header after a move. A shift takes the grid along, and anything else leaves it.
 * The coordinate system stays through a correction, but not a change of units or of frame.
 */
export function factsAfterMove(cloud: Cloud, { grid, system, ...rest }: LasFacts, pose: Pose): LasFacts {
  const rows = pose.slice(0, 3);
  const isShift = rows.every((row, axis) => [0, 1, 2].every((column) => row[column] === Number(column === axis)));
  const shift: Vec3 = [pose[0][3], pose[1][3], pose[2][3]];
  return {
    ...rest,
    ...(grid && isShift && { grid: { scale: grid.scale, offset: add(grid.offset, shift) } }),
    ...(system && isCorrection(cloud, rows) && { system }),
  };
}

function isCorrection({ origin, positions }: Cloud, rows: Pose): boolean {
  const isRigid = rows.every((row, i) =>
    rows.every((other, j) => Math.abs(dot(row, other) - Number(i === j)) < RIGID_TOLERANCE),
  );
  if (!isRigid || dot(rows[0], cross(rows[1], rows[2])) < 0 || rows[2][2] < LEAST_UPRIGHT) return false;
  const { min, max } = boundsOf(positions);
  const center = add(origin, scale(add(min, max), 0.5));
  const [east, north] = [0, 1].map((axis) => dot(rows[axis], center) + rows[axis][3] - center[axis]);
  return Math.hypot(east, north) <= Math.max(distance(min, max), FURTHEST_SHARE * Math.hypot(center[0], center[1]));
}

export function isSameSystem(a: CoordinateSystem, b: CoordinateSystem): boolean {
  if (a.code !== undefined && b.code !== undefined) return a.code === b.code;
  const definition = ({ records }: CoordinateSystem): string => records.map(({ content }) => content.join()).join(" ");
  return definition(a) === definition(b);
}

/** The header for clouds that are joined in one frame. It has a coordinate system or a grid only where all agree. */
export function commonFacts(all: readonly (LasFacts | undefined)[]): LasFacts | undefined {
  const first = all.find((facts) => facts?.system) ?? all.find(Boolean);
  if (!first) return undefined;
  const { grid, system, ...rest } = first;
  return {
    ...rest,
    ...(grid && all.every((facts) => facts?.grid && liesOn(facts.grid, grid)) && { grid }),
    ...(system && all.every((facts) => isSameSystem(facts?.system ?? system, system)) && { system }),
  };
}

function liesOn(grid: Grid, { scale: steps, offset }: Grid): boolean {
  return steps.every((step, axis) => {
    const apart = (grid.offset[axis] - offset[axis]) / step;
    return grid.scale[axis] === step && Math.abs(apart - Math.round(apart)) < 1e-4;
  });
}

/** A cloud that has been aligned to `target` is in the target's coordinate system. */
export function inSystemOf(cloud: Cloud, target: Pick<Cloud, "las">): Cloud {
  if (!target.las?.system) return cloud;
  const { grid: _, system, ...rest } = target.las;
  return { ...cloud, las: { ...(cloud.las ?? { ...rest, records: [] }), system } };
}
