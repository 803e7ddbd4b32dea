import { gatherRows, quantile } from "../../arrays.ts";
import {
  boundsOf,
  centroidOf,
  cross,
  dot,
  normalized,
  scale,
  subtract,
  type Vec3,
  vectorAt,
} from "../../cloud/cloud.ts";
import type { Pose } from "../../cloud/pose.ts";
import { movePositions } from "../../cloud/pose.ts";
import { indicesWhere } from "../../cloud/subset.ts";
import { createRandom } from "../../random.ts";
import { evenChoice, frameOn } from "../../segmentation/frames.ts";
import { cellAt } from "../grid.ts";
import { CELLS, GRID, LEAST_POINTS, SPAN } from "../types.ts";
import { squaredGridAround } from "./frame.ts";

/** Lengths are shares of the cloud's size. */
export const FLOOR_THICKNESS = 0.025;
const TRIALS = 200;
const JUDGED_POINTS = 1000;
const LEAST_SHARE = 0.04;
const LEAST_OPEN_SHARE = 0.05;
const MOST_SHARE_BELOW = 0.02;
/** In the object's cells. */
const LEAST_OVERHANG = 1.5;
/** A floor may be this share shorter than the object, which shades some of it. */
const MOST_SHORTFALL = 0.25;

export interface Floor {
  /** The floor is z = 0 there. */
  readonly levelFromPoints: Pose;
  /** On how many of the object's four sides it reaches further out. The object's own base does on few. */
  readonly overhangs: number;
  /** Whether it spans the object, and much of it has nothing above it, as when the object was cut out tightly. */
  readonly isOpen: boolean;
}

/** The plane that points of size 1 rest on, if its normal is within `mostTilt` radians of z. */
export function findFloor(points: Float32Array, mostTilt: number): Floor | null {
  const levelFromPoints = findLowestPlane(points, mostTilt);
  if (!levelFromPoints) return null;
  const level = movePositions(points, levelFromPoints);
  const [ground, object] = [false, true].map((isAbove) =>
    gatherRows(
      level,
      3,
      indicesWhere(level.length / 3, (point) => level[3 * point + 2] > FLOOR_THICKNESS === isAbove),
    ),
  );
  if (object.length < 3 * LEAST_POINTS) return null;
  const gridFromLevel = squaredGridAround(object);
  const standing = movePositions(object, gridFromLevel);
  const { min, max } = boundsOf(standing);
  if (max[2] - min[2] < SPAN / 10) return null;
  const placed = movePositions(ground, gridFromLevel);
  const reaches = [0, 1].flatMap((axis) => {
    const places = placed.filter((_, at) => at % 3 === axis);
    return [min[axis] - quantile(places, 0.03), quantile(places, 0.97) - max[axis]];
  });
  const isSpanning = [0, 1].every(
    (axis) => reaches[2 * axis] + reaches[2 * axis + 1] > -MOST_SHORTFALL * (max[axis] - min[axis]),
  );
  // The hem of a bed, or of anything as low, would pass for an open floor.
  const isTall = max[2] - min[2] > SPAN / 2;
  return {
    levelFromPoints,
    overhangs: reaches.filter((reach) => reach > LEAST_OVERHANG).length,
    isOpen: isSpanning && isTall && countUncovered(placed, standing) > (LEAST_OPEN_SHARE * points.length) / 3,
  };
}

/** How many points of the ground have no point of the object above them, or above a cell beside them. */
function countUncovered(ground: Float32Array, object: Float32Array): number {
  const isCovered = new Uint8Array(CELLS);
  for (let at = 0; at < object.length; at += 3) {
    const cell = cellAt(object[at], object[at + 1], 0);
    for (let x = -1; x <= 1; x++) for (let y = -1; y <= 1; y++) isCovered[cell + (x * GRID + y) * GRID] = 1;
  }
  return indicesWhere(ground.length / 3, (point) => !isCovered[cellAt(ground[3 * point], ground[3 * point + 1], 0)])
    .length;
}

/** Of planes through three low points, the one with most points on it and next to none below. */
function findLowestPlane(points: Float32Array, mostTilt: number): Pose | null {
  const judged = gatherRows(
    points,
    3,
    evenChoice(
      indicesWhere(points.length / 3, () => true),
      JUDGED_POINTS,
    ),
  );
  const count = judged.length / 3;
  const middle = quantile(
    judged.filter((_, at) => at % 3 === 2),
    0.4,
  );
  const low = indicesWhere(judged.length / 3, (point) => judged[3 * point + 2] <= middle);
  const random = createRandom(0);
  let best: { pose: Pose | null; support: number } = { pose: null, support: LEAST_SHARE * count };
  for (let trial = 0; trial < TRIALS; trial++) {
    const corners = gatherRows(
      judged,
      3,
      [0, 1, 2].map(() => low[Math.floor(random() * low.length)]),
    );
    const [a, b, c] = [0, 1, 2].map((corner) => vectorAt(corners, corner));
    const either = normalized(cross(subtract(b, a), subtract(c, a)));
    if (!(Math.abs(either[2]) > Math.cos(mostTilt))) continue;
    const normal = scale(either, Math.sign(either[2]));
    const support = supportOf(judged, normal, dot(normal, a));
    if (support > best.support) best = { pose: frameOn(centroidOf(corners), normal), support };
  }
  return best.pose;
}

/** Nearer points count for more, which favours the plane through the middle of a noisy floor. */
function supportOf(points: Float32Array, [x, y, z]: Vec3, offset: number): number {
  let support = 0;
  let below = 0;
  for (let at = 0; at < points.length; at += 3) {
    const height = (x * points[at] + y * points[at + 1] + z * points[at + 2] - offset) / FLOOR_THICKNESS;
    if (height < -2 && 3 * ++below > MOST_SHARE_BELOW * points.length) return 0;
    support += Math.max(0, 1 - height * height);
  }
  return support;
}
