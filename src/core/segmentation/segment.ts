import { requireAnalysable } from "../cloud/checks.ts";
import { type Axis, type Cloud, dot, type Vec3 } from "../cloud/cloud.ts";
import { axisDirection } from "../cloud/moves.ts";
import { movePositions } from "../cloud/pose.ts";
import { invert, rotate } from "../cloud/rigid.ts";
import { type Context, stage } from "../context.ts";
import { findBackground, STAGE } from "./background.ts";
import { ownFrame } from "./frames.ts";
import { splitForeground } from "./split.ts";

export { BACKGROUND, LEFT_OVER } from "./split.ts";

/** Lengths are in the cloud's unit. Those that are not given follow the data from place to place. */
export interface SegmentationOptions {
  /** The upright axis, of either sign. */
  readonly up?: Axis;
  readonly backgroundDistance?: number;
  /** With it, objects are exactly the groups of points that steps of this length connect, and nothing is mended. */
  readonly gap?: number;
  readonly leastPoints?: number;
  /** Only split. */
  readonly keepBackground?: boolean;
}

export interface Segmentation {
  /** For every point of the cloud: its segment, from 0 and largest first, or `BACKGROUND` or `LEFT_OVER`. */
  readonly segmentOfPoint: Int32Array;
  readonly count: number;
  /** The unit normal of the ground or table, towards the side where the objects stand. Null when none was found. */
  readonly up: Vec3 | null;
  /** As given, or else typical values. A length is 0 when there was nothing to use it on. */
  readonly settings: { readonly backgroundDistance: number; readonly gap: number; readonly leastPoints: number };
}

/** A plane whose normal is further from the up axis than this cosine is a wall, and does not say where up is. */
const LEAST_UPRIGHTNESS = 0.35;

/** Removes the ground, walls and ceiling of a scene, and splits the rest into objects. Only coordinates are read. */
export async function segmentScene(
  cloud: Cloud,
  options: SegmentationOptions,
  context: Context,
): Promise<Segmentation> {
  requireAnalysable(cloud, 2);
  const ownFromCloud = ownFrame(cloud.positions);
  const positions = movePositions(cloud.positions, ownFromCloud);
  const axis = options.up && rotate(ownFromCloud, axisDirection(options.up));
  const { gap, backgroundDistance, leastPoints = defaultLeastPoints(cloud.count) } = options;

  const background = options.keepBackground
    ? null
    : await findBackground(positions, { up: axis, distance: backgroundDistance }, stage(context, STAGE, 0, 0.6));
  const splitting = (from: number, to: number): Context => stage(context, "Splitting into objects", from, to);
  const ofScene =
    background && (await splitForeground(positions, background, { gap, leastPoints }, splitting(0.6, 0.8)));
  const ground = ofScene?.isScene ? background : null;
  const split = ofScene?.isScene
    ? ofScene
    : await splitForeground(positions, null, { gap, leastPoints }, splitting(0.8, 1));

  const normal = ground?.ground.plane.normal;
  const isLevel = normal && (!axis || Math.abs(dot(axis, normal)) > LEAST_UPRIGHTNESS);
  return {
    segmentOfPoint: split.segmentOfPoint,
    count: split.count,
    up: isLevel ? rotate(invert(ownFromCloud), normal) : null,
    settings: { backgroundDistance: backgroundDistance ?? ground?.distance ?? 0, gap: split.gap, leastPoints },
  };
}

/** A speck of noise has more points in a denser scan, but a larger cloud may also just show more. */
function defaultLeastPoints(count: number): number {
  return Math.min(count, Math.max(10, Math.round(Math.sqrt(count) / 10)));
}
