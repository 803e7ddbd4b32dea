import { requireAnalysable } from "../cloud/checks.ts";
import { add, type Cloud, centroidOf, scale, squaredDistanceTo } from "../cloud/cloud.ts";
import { type Pose, transformCloud } from "../cloud/pose.ts";
import { compose, invert, rotation, turnOnto } from "../cloud/rigid.ts";
import { createRandom } from "../random.ts";
import type { CloudPair } from "../registration/types.ts";
import { withoutExtension } from "../text.ts";
import { addNoise, cutAway, quantileOfPoints, randomDirection } from "./perturb.ts";
import { generateRoomScans } from "./room.ts";

/** Two scans and their true pose. */
export interface KnownPair extends CloudPair {
  readonly targetFromSource: Pose;
}

export interface TestPairOptions {
  /** Degrees. */
  readonly rotation: number;
  /** The share of the points that each scan loses. */
  readonly crop: number;
  /** The standard deviation, in radii of the cloud. */
  readonly noise: number;
  readonly seed: number;
}

const EXAMPLE_POINTS = 60_000;
const LEAST_POINTS = 3;
/** A cloud's radius takes in this share of its points, so that strays do not set it. */
const RADIUS_SHARE = 0.99;

/** Two scans of a furnished room, in metres, with about `points` points each. */
export function generateAlignmentExample(seed: number, points = EXAMPLE_POINTS): KnownPair {
  const [target, source] = generateRoomScans({ seed, stations: 2, points });
  const targetFromSource = compose(invert(target.worldFromScan), source.worldFromScan);
  return { source: source.cloud, target: target.cloud, targetFromSource };
}

/**
 * Two differently cut and noisy copies of a cloud. The target stays in place. The source turns about the centroid,
 * and shifts by one radius for a half turn, so that a small rotation gives a pair within the reach of ICP.
 */
export function makeTestPair(cloud: Cloud, { rotation: degrees, crop, noise, seed }: TestPairOptions): KnownPair {
  requireAnalysable(cloud, LEAST_POINTS);
  const random = createRandom(seed);
  const [axis, shift, sourceCut, targetCut] = Array.from({ length: 4 }, () => randomDirection(random));
  const centroid = centroidOf(cloud.positions);
  const radius = Math.sqrt(
    quantileOfPoints(cloud, RADIUS_SHARE, (point) => squaredDistanceTo(cloud.positions, point, centroid)),
  );
  const center = add(cloud.origin, centroid);
  const halfTurns = degrees / 180;
  const sourceFromTarget = turnOnto(
    rotation(scale(axis, Math.PI * halfTurns)),
    center,
    add(center, scale(shift, radius * halfTurns)),
  );
  const [source, target] = [sourceCut, targetCut].map((cut) =>
    addNoise(cutAway(cloud, cut, crop), noise * radius, random),
  );
  const stem = withoutExtension(cloud.name);
  return {
    source: { ...transformCloud(source, sourceFromTarget), name: `${stem}-source` },
    target: { ...target, name: `${stem}-target` },
    targetFromSource: invert(sourceFromTarget),
  };
}
