import { type Axis, centroidOf, cross, distance, scale, subtract, type Vec3 } from "../cloud/cloud.ts";
import { type Pose, transformPoint } from "../cloud/pose.ts";
import { InputError } from "../errors.ts";
import { counted } from "../text.ts";
import { fitRigid, unitVector } from "./rigid-fit.ts";

/** The same spot in both clouds, each in its file's coordinates. */
export interface PointPair {
  readonly source: Vec3;
  readonly target: Vec3;
}

export interface PointPairFit {
  readonly targetFromSource: Pose;
  /** How far apart the pose leaves each pair. */
  readonly residuals: number[];
}

/** Points that stay within this share of their length from one line leave the turn about it to chance. */
const THINNEST = 0.01;

export function poseFromPointPairs(pairs: readonly PointPair[], { up }: { up?: Axis }): PointPairFit {
  if (pairs.length < 3) throw new InputError(`Pick at least 3 pairs of points, not ${counted(pairs.length, "pair")}.`);
  const [source, target] = (["source", "target"] as const).map((side) => {
    const points = pairs.map((pair) => pair[side]);
    if (!spansPlane(points, up)) {
      throw new InputError(`The points picked on the ${side} lie on one line. Pick another, away from that line.`);
    }
    return Float64Array.from(points.flat());
  });
  const targetFromSource = fitRigid(source, target, [...pairs.keys()], up);
  const residuals = pairs.map((pair) => distance(transformPoint(targetFromSource, pair.source), pair.target));
  return { targetFromSource, residuals };
}

/** A level cloud cannot turn about any line but a vertical one. */
function spansPlane(points: readonly Vec3[], up: Axis | undefined): boolean {
  const center = centroidOf(Float64Array.from(points.flat()));
  const offsets = points.map((point) => subtract(point, center));
  const [longest] = [...offsets].sort((a, b) => Math.hypot(...b) - Math.hypot(...a));
  const length = Math.hypot(...longest);
  const line = up ? unitVector(up) : scale(longest, 1 / length);
  return offsets.some((offset) => Math.hypot(...cross(offset, line)) > THINNEST * length);
}
