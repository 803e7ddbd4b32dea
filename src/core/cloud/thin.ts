import { gatherRows } from "../arrays.ts";
import { buildVoxelGrid, type VoxelGrid } from "../spatial/voxel-grid.ts";
import { type Cloud, squaredDistanceBetween, subtract, withoutExactPositions } from "./cloud.ts";

/**
 * One point a voxel, at the mean of the voxel's points. Its fields are those of the point nearest that mean, because
 * labels and packed colours cannot be averaged. The grid has a corner at the file's zero.
 */
export function thinCloud(cloud: Cloud, voxel: number): Cloud {
  const grid = gridAtFileZero(cloud, voxel);
  const kept = cloud.fields.length > 0 ? pointsNearestCentroids(cloud.positions, grid) : [];
  return {
    ...withoutExactPositions(cloud),
    count: grid.count,
    positions: grid.centroids,
    fields: cloud.fields.map((field) => ({ ...field, values: gatherRows(field.values, field.width, kept) })),
  };
}

export function gridAtFileZero({ positions, origin }: Cloud, voxel: number): VoxelGrid {
  return buildVoxelGrid(positions, voxel, subtract([0, 0, 0], origin));
}

export function pointsNearestCentroids(
  positions: Float32Array,
  { count, cellOfPoint, centroids }: VoxelGrid,
): Uint32Array {
  const nearest = new Uint32Array(count);
  const leastSquared = new Float64Array(count).fill(Infinity);
  for (let point = 0; point < cellOfPoint.length; point++) {
    const cell = cellOfPoint[point];
    const squared = squaredDistanceBetween(positions, point, centroids, cell);
    if (squared < leastSquared[cell]) {
      leastSquared[cell] = squared;
      nearest[cell] = point;
    }
  }
  return nearest;
}
