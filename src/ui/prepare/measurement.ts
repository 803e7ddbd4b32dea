import { pointAt, subtract, type Vec3 } from "../../core/cloud/cloud.ts";
import { rounded } from "../../core/text.ts";
import type { PointId } from "../../state/selection.ts";
import { findCloud, type Workspace } from "../../state/workspace.ts";
import { formatExactly } from "../inspector/point-values.ts";

export interface Leg {
  readonly from: Vec3;
  readonly to: Vec3;
  readonly offset: Vec3;
  readonly distance: number;
}

/** A double holds this many digits for certain, and a difference has no more decimals than what it is taken of. */
const SURE_DIGITS = 15;
/** A tenth of a millimetre in a hundred kilometres. */
const DISTANCE_DIGITS = 10;

/** The points that are still there, as their files give them. */
export function measuredPoints(workspace: Workspace, points: readonly PointId[]): Vec3[] {
  return points.flatMap(({ cloudId, index }): Vec3[] => {
    const entry = findCloud(workspace, cloudId);
    if (!entry) return [];
    const [x, y, z] = pointAt(entry.cloud, index).map((value) => Number(formatExactly(value)));
    return [[x, y, z]];
  });
}

/** From each point to the next, without the digits that only binary arithmetic has added. */
export function legsBetween(points: readonly Vec3[]): Leg[] {
  return points.slice(1).map((to, index) => {
    const from = points[index];
    const [x, y, z] = subtract(to, from).map((length, axis) => {
      const wholeDigits = Math.floor(Math.log10(Math.max(Math.abs(from[axis]), Math.abs(to[axis])))) + 1;
      return Number(length.toFixed(Math.min(100, Math.max(0, SURE_DIGITS - wholeDigits))));
    });
    return { from, to, offset: [x, y, z], distance: rounded(Math.hypot(x, y, z), DISTANCE_DIGITS) };
  });
}

export function totalLength(legs: readonly Leg[]): number {
  return rounded(
    legs.reduce((sum, { distance }) => sum + distance, 0),
    DISTANCE_DIGITS,
  );
}

/** With tabs, which a spreadsheet takes as columns. */
export function legsAsText(legs: readonly Leg[]): string {
  const header = ["distance", "dx", "dy", "dz", "x1", "y1", "z1", "x2", "y2", "z2"];
  const rows = legs.map(({ distance, offset, from, to }) => [distance, ...offset, ...from, ...to]);
  return [header, ...rows].map((row) => `${row.join("\t")}\n`).join("");
}
