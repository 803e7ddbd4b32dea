import { concatenate, gatherRows, quantile } from "../../arrays.ts";
import { requireAnalysable } from "../../cloud/checks.ts";
import {
  type Axis,
  boundsOf,
  type Cloud,
  centroidOf,
  scale,
  squaredDistanceTo,
  subtract,
  type Vec3,
} from "../../cloud/cloud.ts";
import { axisDirection } from "../../cloud/moves.ts";
import { movePositions, type Pose, transformPoint } from "../../cloud/pose.ts";
import { compose, IDENTITY, invert, rotation, scaling, translation } from "../../cloud/rigid.ts";
import { indicesWhere } from "../../cloud/subset.ts";
import { InputError } from "../../errors.ts";
import { findClusters } from "../../segmentation/clusters.ts";
import { frameOn, scatteredIndices } from "../../segmentation/frames.ts";
import { buildTree } from "../../spatial/tree.ts";
import { LEAST_POINTS, type UpChoice } from "../types.ts";
import { FLOOR_THICKNESS, findFloor } from "./floor.ts";
import { binnedSample, findSquaringTurn, flatnessAlong } from "./frame.ts";
import { visibleShare } from "./viewpoint.ts";

/** One way in which an object may stand in its clouds. */
export interface Stance {
  /** Into a frame whose z is up, and where the object is about 1 across. */
  readonly uprightFromFile: Pose;
  /** The object's points in each cloud. */
  readonly parts: readonly Float32Array[];
  /** The height of the floor that was left out. */
  readonly floor: number | null;
}

const DEGREE = Math.PI / 180;
const MOST_POINTS = 20_000;
/** How far a floor may lean from the up axis of a level cloud, and from that of a camera. */
const LEVEL_TILT = 12 * DEGREE;
const CAMERA_TILT = 60 * DEGREE;
/** A depth camera stands within so many sizes of what it resolves, and sees all but a few of its own points. */
const FARTHEST_CAMERA = 30;
const LEAST_CAMERA_SHARE = 0.85;
/** A plane that reaches out on this many sides of the object is surely no part of it. */
const SURE_OVERHANGS = 3;
/** Points further than this share of the size from the rest are strays, unless they are more than a share of all. */
const STRAY_GAP = 0.12;
const MOST_STRAY_SHARE = 0.02;

/** The stances that a whole shape allows, the likeliest first. */
export function findStances(cloud: Cloud, up?: UpChoice, mostPoints = MOST_POINTS): Stance[] {
  return levelStances(sampleClouds([cloud], mostPoints), false, up).map(withoutStrays);
}

/** The same for scans in one frame. If the first one's sensor may have stood at zero, that may be a depth camera's. */
export function findScanStances(clouds: readonly Cloud[], up: UpChoice | undefined, mayBeAtZero: boolean): Stance[] {
  const sampled = sampleClouds(clouds, MOST_POINTS);
  const isCamera = mayBeAtZero && (up === undefined || up.endsWith("y")) && isInCameraFrame(sampled);
  const fromCamera = isCamera ? cameraStances(sampled) : [];
  const isSettled = isCamera && (up === "-y" || fromCamera[0].floor !== null);
  return [...fromCamera, ...(isSettled ? [] : levelStances(sampled, true, up))].map(withoutStrays);
}

function levelStances(sampled: Stance, isScan: boolean, up: UpChoice = "z"): Stance[] {
  const direction = scale(axisDirection(up.at(-1) as Axis), up.startsWith("-") ? -1 : 1);
  const level = moved(sampled, frameOn([0, 0, 0], direction));
  return withFloor(level, LEVEL_TILT, isScan, () => level);
}

function sampleClouds(clouds: readonly Cloud[], mostPoints: number): Stance {
  for (const cloud of clouds) requireAnalysable(cloud, LEAST_POINTS);
  const samples = clouds.map(({ positions, count }) => gatherRows(positions, 3, scatteredIndices(count, mostPoints)));
  const { origin, name } = clouds[0];
  const parts = samples.map((sample, index) =>
    movePositions(sample, translation(subtract(clouds[index].origin, origin))),
  );
  const all = concatenate(parts);
  // Far strays would drag a mean, so the centre is that of the points nearest to it.
  const [, center, radius] = [1, 2, 3].reduce<[Float32Array, Vec3, number]>(
    ([near]) => {
      const mean = centroidOf(near);
      const squares = Float64Array.from({ length: all.length / 3 }, (_, point) => squaredDistanceTo(all, point, mean));
      const limit = quantile(squares, 0.95);
      return [
        gatherRows(
          all,
          3,
          indicesWhere(all.length / 3, (point) => squares[point] <= limit),
        ),
        mean,
        Math.sqrt(limit),
      ];
    },
    [all, [0, 0, 0], 0],
  );
  if (radius === 0) throw new InputError(`${name}: Nearly all its points are identical, so it has no shape.`);
  const start = { uprightFromFile: translation(scale(origin, -1)), parts, floor: null };
  return moved(start, compose(scaling(0.6 / radius), translation(scale(center, -1))));
}

function moved({ uprightFromFile, parts, floor }: Stance, pose: Pose): Stance {
  return {
    uprightFromFile: compose(pose, uprightFromFile),
    parts: parts.map((part) => movePositions(part, pose)),
    floor,
  };
}

/** A depth camera stands at zero and looks along +z, with y down. */
function isInCameraFrame({ uprightFromFile, parts: [points] }: Stance): boolean {
  const sensor = transformPoint(uprightFromFile, [0, 0, 0]);
  const [x, y, z] = scale(sensor, -1);
  return (
    z > Math.max(Math.abs(x), Math.abs(y), 0.6) &&
    z < FARTHEST_CAMERA &&
    visibleShare(points, sensor) > LEAST_CAMERA_SHARE
  );
}

function cameraStances(sampled: Stance): Stance[] {
  const stance = moved(sampled, frameOn([0, 0, 0], [0, -1, 0]));
  return withFloor(stance, CAMERA_TILT, true, () => moved(stance, findLevellingTurn(concatenate(stance.parts))));
}

/** The pitch and roll of a camera that looks along y, by which most of the points lie in level and upright sheets. */
function findLevellingTurn(points: Float32Array): Pose {
  const sample = binnedSample(points);
  let best = { turn: IDENTITY, flatness: 0 };
  for (let pitch = -45; pitch <= 12; pitch += 3) {
    for (let roll = -6; roll <= 6; roll += 3) {
      const turn = compose(rotation([pitch * DEGREE, 0, 0]), rotation([0, roll * DEGREE, 0]));
      const level = movePositions(sample, turn);
      const flatness = flatnessAlong(level, 0, 0, 1) * findSquaringTurn(level).flatness;
      if (flatness > best.flatness) best = { turn, flatness };
    }
  }
  return best.turn;
}

/** A whole shape shows its own bottom, which may be open too, as a tub's is. A scan seldom shows all of that. */
function withFloor(stance: Stance, mostTilt: number, isScan: boolean, floorless: () => Stance): Stance[] {
  const floor = findFloor(concatenate(stance.parts), mostTilt);
  if (!floor || (floor.overhangs === 0 && !floor.isOpen)) return [floorless()];
  const { uprightFromFile, parts } = moved(stance, floor.levelFromPoints);
  const above = parts.map((part) =>
    gatherRows(
      part,
      3,
      indicesWhere(part.length / 3, (point) => part[3 * point + 2] > FLOOR_THICKNESS),
    ),
  );
  const standing = { uprightFromFile, parts: above, floor: 0 };
  return floor.overhangs >= SURE_OVERHANGS || (isScan && floor.isOpen) ? [standing] : [floorless(), standing];
}

/** Keeps what lies in or near the box of the large clusters. */
function withoutStrays(stance: Stance): Stance {
  const tree = buildTree(concatenate(stance.parts));
  const clusters = findClusters(tree, new Float32Array(tree.count).fill(STRAY_GAP));
  const large = clusters.filter(({ length }) => length > MOST_STRAY_SHARE * tree.count);
  if (large.reduce((sum, { length }) => sum + length, 0) < tree.count / 2) return stance;
  const { min, max } = boundsOf(gatherRows(tree.points, 3, concatenate(large)));
  const isNear = (value: number, axis: number): boolean =>
    value > min[axis] - STRAY_GAP && value < max[axis] + STRAY_GAP;
  const parts = stance.parts.map((part) =>
    gatherRows(
      part,
      3,
      indicesWhere(
        part.length / 3,
        (point) => isNear(part[3 * point], 0) && isNear(part[3 * point + 1], 1) && isNear(part[3 * point + 2], 2),
      ),
    ),
  );
  return { ...stance, parts };
}

/** The direction that a stance takes for up, in the file's frame. */
export function upOf({ uprightFromFile }: Stance): Vec3 {
  const [x, y, z] = invert(uprightFromFile).map((row) => row[2]);
  return scale([x, y, z], 1 / Math.hypot(x, y, z));
}
