import { concatenate } from "../arrays.ts";
import { centroidOf, distance, subtract, type Vec3 } from "../cloud/cloud.ts";
import { type Pose, transformPoint } from "../cloud/pose.ts";
import { compose, invert } from "../cloud/rigid.ts";
import { InputError } from "../errors.ts";
import type { UpChoice, UsedViewpoint, View } from "./types.ts";
import { observe, type Scan } from "./voxels/observe.ts";
import { findScanStances, type Stance, upOf } from "./voxels/stance.ts";
import { estimateSensor, isAmid, isSeenFrom, visibleShare } from "./voxels/viewpoint.ts";

/** What some views show, for one way in which their object may stand. */
export interface ViewReading {
  readonly fileFromGrid: Pose;
  readonly states: Uint8Array;
  readonly viewpoints: readonly UsedViewpoint[];
  readonly up: Vec3;
  readonly hasFloor: boolean;
}

const MOST_VIEWS = 64;
/** How far from an object a sensor stands, in the object's sizes, and the sine of how far below it. */
const LIKELY_RANGES = [0.8, 100];
const LOWEST_LIKELY_SLOPE = -0.35;
const SHARE_SLACK = 0.05;

/** The likeliest reading first. */
export function readViews(views: readonly View[], up: UpChoice | undefined): ViewReading[] {
  if (views.length === 0) throw new InputError("There is no view to complete.");
  if (views.length > MOST_VIEWS) throw new InputError(`An object may have up to ${MOST_VIEWS} views.`);
  const clouds = views.map(({ cloud }) => cloud);
  return findScanStances(clouds, up, isZero(views[0].viewpoint ?? clouds[0].viewpoint.position)).map((stance) => {
    const placed = views.map((view, index) => placeSensor(view, stance, index));
    const { gridFromScans, states } = observe(placed, stance.floor);
    return {
      fileFromGrid: invert(compose(gridFromScans, stance.uprightFromFile)),
      states,
      viewpoints: placed.map(({ used }) => used),
      up: upOf(stance),
      hasFloor: stance.floor !== null,
    };
  });
}

/**
 * Most files say that the sensor stood at zero, whether it did or not, and editing a cloud can leave any viewpoint
 * behind. So a file's counts only if the points can be seen from it, and zero only if no other position does better.
 */
function placeSensor(
  { cloud, viewpoint }: View,
  { uprightFromFile, parts }: Stance,
  index: number,
): Scan & { used: UsedViewpoint } {
  const points = parts[index];
  if (points.length === 0)
    throw new InputError(`${cloud.name}: It shows only the floor, or lies apart from the other views.`);
  const position = viewpoint ?? cloud.viewpoint.position;
  const stated = transformPoint(uprightFromFile, position);
  if (viewpoint && !stated.every(Number.isFinite))
    throw new InputError(`${cloud.name}: The viewpoint must be three finite numbers.`);
  if (viewpoint && isAmid(concatenate(parts), stated)) {
    throw new InputError(
      `${cloud.name}: The viewpoint lies amid the points. Cut the object out, or give a viewpoint outside it.`,
    );
  }
  const isApart = distance(stated, centroidOf(points)) > LIKELY_RANGES[0];
  const isBelieved = viewpoint || (!isZero(position) && isApart && isSeenFrom(points, stated));
  const estimate = isBelieved ? stated : estimateSensor(points);
  const sensor = isBelieved || isAsGood(points, stated, estimate) ? stated : estimate;
  const source = viewpoint ? "given" : sensor === stated ? "file" : "estimated";
  return {
    points,
    sensor,
    used: {
      position: source === "estimated" ? transformPoint(invert(uprightFromFile), sensor) : position,
      source,
      visibleShare: visibleShare(points, sensor),
    },
  };
}

function isAsGood(points: Float32Array, sensor: Vec3, estimate: Vec3): boolean {
  const [x, y, z] = subtract(sensor, centroidOf(points));
  const range = Math.hypot(x, y, z);
  const isLikely = range > LIKELY_RANGES[0] && range < LIKELY_RANGES[1] && z / range > LOWEST_LIKELY_SLOPE;
  return (
    isLikely &&
    isSeenFrom(points, sensor) &&
    visibleShare(points, sensor) > visibleShare(points, estimate) - SHARE_SLACK
  );
}

function isZero(position: Vec3): boolean {
  return position.every((value) => value === 0);
}
