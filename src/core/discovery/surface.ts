import { gatherRows, invertOrder, quantile, spreadIndices } from "../arrays.ts";
import { centroidOf, dot, squaredDistanceBetween } from "../cloud/cloud.ts";
import { measureNormals } from "../features/normals.ts";
import type { Surfels } from "../features/spin-image.ts";
import { buildTree, findNearest, type PointTree } from "../spatial/tree.ts";
import { buildVoxelGrid, type VoxelGrid } from "../spatial/voxel-grid.ts";

/** A segment thinned to even points about their mean, so that neither density nor distance from the sensor counts. */
export interface SegmentSurface extends Surfels {
  readonly count: number;
  /** From 0 on a plane to 1/3. */
  readonly curvatures: Float32Array;
  /** For each of the segment's own points, the one here that stands for it. */
  readonly standIns: Uint32Array;
}

/** Times the square root of the points wanted: fine enough that even a pole gives a good many. */
const FIRST_CELLS_ACROSS = 2;
const NORMAL_RADIUS_IN_SIZES = 0.1;
const NORMAL_NEIGHBOURS = 12;

/** Normals face away from the centre. `size` is the segment's diameter. */
export function sampleSurface(positions: Float32Array, size: number, mostPoints: number): SegmentSurface {
  let voxel = size / (FIRST_CELLS_ACROSS * Math.sqrt(mostPoints));
  const fine = buildVoxelGrid(positions, voxel, [0, 0, 0]);
  let coarse: VoxelGrid = { ...fine, cellOfPoint: new Int32Array(fine.count).map((_, cell) => cell) };
  while (coarse.count > mostPoints) {
    voxel *= Math.max(1.1, Math.sqrt(coarse.count / mostPoints));
    coarse = buildVoxelGrid(fine.centroids, voxel, [0, 0, 0]);
  }
  const center = centroidOf(coarse.centroids);
  const tree = buildTree(coarse.centroids.map((value, at) => value - center[at % 3]));
  const radius = Math.max(NORMAL_RADIUS_IN_SIZES * size, neighbourRadius(tree));
  const { normals, curvatures } = measureNormals({ tree, radius, withLinks: false }, 0, tree.count);
  faceOutwards(tree.points, normals);
  return {
    count: tree.count,
    points: tree.points,
    normals,
    curvatures: curvatures.map((curvature) => curvature || 0),
    standIns: gatherRows(gatherRows(invertOrder(tree.order), 1, coarse.cellOfPoint), 1, fine.cellOfPoint),
  };
}

function neighbourRadius(tree: PointTree): number {
  const squared = Array.from(
    spreadIndices(tree.count, 8),
    (slot) => findNearest(tree, slot, NORMAL_NEIGHBOURS).squaredDistances.at(-1) ?? 0,
  );
  return 1.01 * Math.sqrt(quantile(squared, 0.75));
}

/** A lone point, which has no normal, gets the direction from the centre. */
function faceOutwards(points: Float32Array, normals: Float32Array): void {
  for (let at = 0; at < points.length; at += 3) {
    const outwards = [points[at], points[at + 1], points[at + 2]];
    const agreement = dot(outwards, [normals[at], normals[at + 1], normals[at + 2]]);
    for (let axis = 0; axis < 3 && !(agreement >= 0); axis++) {
      normals[at + axis] = agreement < 0 ? -normals[at + axis] : outwards[axis] / (Math.hypot(...outwards) || 1);
    }
  }
}

/** For each point of the surface, the nearest of some of them, as an index into `keypoints`. */
export function nearestKeypoints({ count, points }: SegmentSurface, keypoints: Uint32Array): Uint8Array {
  const nearest = new Uint8Array(count);
  for (let point = 0; point < count; point++) {
    let least = Infinity;
    for (let keypoint = 0; keypoint < keypoints.length; keypoint++) {
      const squared = squaredDistanceBetween(points, point, points, keypoints[keypoint]);
      if (squared >= least) continue;
      least = squared;
      nearest[point] = keypoint;
    }
  }
  return nearest;
}
