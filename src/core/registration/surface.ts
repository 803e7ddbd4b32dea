import { gatherRows, spreadIndices } from "../arrays.ts";
import type { Vec3 } from "../cloud/cloud.ts";
import { measureNormals, type SurfaceNormals } from "../features/normals.ts";
import { buildTree, type PointTree } from "../spatial/tree.ts";
import { buildVoxelGrid } from "../spatial/voxel-grid.ts";

/** One thing for each cloud of a pair. */
export interface Sides<Value> {
  readonly source: Value;
  readonly target: Value;
}

/** Points with their normals, which have any sign, and are NaN where a point has too few neighbours. */
export interface Surfels {
  readonly points: Float32Array;
  readonly normals: Float32Array;
}

/** A cloud about its own centre, at about one point a voxel, in the slot order of its tree. */
export interface Surface extends Surfels, SurfaceNormals {
  readonly voxel: number;
  readonly tree: PointTree;
}

export const NORMAL_RADIUS_IN_VOXELS = 2.2;
/** A cloud that thinning would leave more than this share of stays whole, so that two copies of it match exactly. */
const WHOLE_ABOVE_SHARE = 0.6;

export function buildSurface(positions: Float32Array, center: Vec3, voxel: number): Surface {
  const { centroids } = buildVoxelGrid(positions, voxel, center);
  const kept = centroids.length > WHOLE_ABOVE_SHARE * positions.length ? positions.slice() : centroids;
  for (let axis = 0; axis < 3; axis++) {
    for (let at = axis; at < kept.length; at += 3) kept[at] -= center[axis];
  }
  const tree = buildTree(kept);
  const normals = measureNormals({ tree, radius: NORMAL_RADIUS_IN_VOXELS * voxel, withLinks: false }, 0, tree.count);
  return { voxel, tree, points: tree.points, ...normals };
}

/**
 * Evenly spread slots of one surface of a pair: about `limit` for each area as large as the smaller surface. So a
 * small object keeps its share of points when it is aligned with a large scene.
 */
export function sampleSlots(own: Surface, other: Surface, limit: number): Uint32Array {
  return spreadIndices(own.tree.count, Math.ceil(limit * Math.max(1, own.tree.count / other.tree.count)));
}

export function selectSurfels({ points, normals }: Surfels, indices: Uint32Array): Surfels {
  return { points: gatherRows(points, 3, indices), normals: gatherRows(normals, 3, indices) };
}

/** The points that have neighbours, unless those are the fewer. In a coarser grid each stray would get a cell of its own. */
export function withoutStrays({ points, curvatures }: Surface): Float32Array {
  const kept = new Uint32Array(curvatures.length);
  let count = 0;
  for (let slot = 0; slot < curvatures.length; slot++) if (curvatures[slot] >= 0) kept[count++] = slot;
  return 2 * count > curvatures.length ? gatherRows(points, 3, kept.subarray(0, count)) : points;
}
