import { gatherRows } from "../../arrays.ts";
import { centroidOf, rmsRadius, squaredDistanceBetween, squaredDistanceTo } from "../../cloud/cloud.ts";
import type { Pose } from "../../cloud/pose.ts";
import { movePositions } from "../../cloud/pose.ts";
import { compose, invert, scaling, translation } from "../../cloud/rigid.ts";
import type { Sides } from "../surface.ts";

export interface Keypoints {
  /** Each is the farthest from those before it, so the first few of them also cover the cloud evenly. */
  readonly points: Float32Array;
  /** No point of the cloud is farther than this from a keypoint. */
  readonly reach: number;
}

/** Two clouds as a network sees them: each about its own centroid, and both in one new unit. */
export interface Framed extends Sides<Float32Array> {
  readonly frames: Sides<Pose>;
}

/** The RMS radius of a typical ModelNet shape that fills the unit ball. */
export const TYPICAL_RADIUS = 0.6;

/** Centres two clouds, and scales them alike so that their RMS radii average `radius`. */
export function framePair({ source, target }: Sides<Float32Array>, radius: number): Framed {
  const centers = [source, target].map(centroidOf);
  const size = (rmsRadius(source, centers[0]) + rmsRadius(target, centers[1])) / 2;
  const [ofSource, ofTarget] = centers.map((center) => compose(scaling(radius / size), invert(translation(center))));
  return {
    source: movePositions(source, ofSource),
    target: movePositions(target, ofTarget),
    frames: { source: ofSource, target: ofTarget },
  };
}

export function toFramedPose({ frames }: Framed, targetFromSource: Pose): Pose {
  return compose(frames.target, targetFromSource, invert(frames.source));
}

export function fromFramedPose({ frames }: Framed, framed: Pose): Pose {
  return compose(invert(frames.target), framed, frames.source);
}

/**
 * Farthest-point sampling of a centred cloud, from its outermost point. It depends on neither the cloud's pose nor its
 * order. A cloud with too few points repeats them.
 */
export function pickKeypoints(cloud: Float32Array, count: number): Keypoints {
  const squaredGaps = new Float32Array(cloud.length / 3).map((_, point) => squaredDistanceTo(cloud, point, [0, 0, 0]));
  const picked = new Uint32Array(count);
  let farthest = squaredGaps.indexOf(Math.max(...squaredGaps));
  squaredGaps.fill(Infinity);
  for (let index = 0; index < count; index++) {
    picked[index] = index < squaredGaps.length ? farthest : picked[index - squaredGaps.length];
    farthest = narrowGaps(cloud, picked[index], squaredGaps);
  }
  return { points: gatherRows(cloud, 3, picked), reach: Math.sqrt(squaredGaps[farthest]) };
}

/** Returns the point whose gap is now the widest. */
function narrowGaps(cloud: Float32Array, picked: number, squaredGaps: Float32Array): number {
  let farthest = 0;
  let widest = 0;
  for (let point = 0; point < squaredGaps.length; point++) {
    const gap = squaredDistanceBetween(cloud, point, cloud, picked);
    if (gap < squaredGaps[point]) squaredGaps[point] = gap;
    if (squaredGaps[point] <= widest) continue;
    widest = squaredGaps[point];
    farthest = point;
  }
  return farthest;
}

/** For each point, its neighbours of the given ranks by distance, 0 being itself: [rank, point]. */
export function rankNeighbours(points: Float32Array, ranks: readonly number[]): Uint32Array {
  const count = points.length / 3;
  const neighbours = new Uint32Array(ranks.length * count);
  const kept = Math.min(count, Math.max(...ranks) + 1);
  const nearest = new Uint32Array(kept);
  const squared = new Float64Array(kept);
  for (let point = 0; point < count; point++) {
    squared.fill(Infinity);
    for (let other = 0; other < count; other++) {
      const gap = squaredDistanceBetween(points, point, points, other);
      let place = kept - 1;
      if (gap >= squared[place]) continue;
      for (; place > 0 && squared[place - 1] > gap; place--) {
        squared[place] = squared[place - 1];
        nearest[place] = nearest[place - 1];
      }
      squared[place] = gap;
      nearest[place] = other;
    }
    for (let edge = 0; edge < ranks.length; edge++) neighbours[edge * count + point] = nearest[ranks[edge] % kept];
  }
  return neighbours;
}
