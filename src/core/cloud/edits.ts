import { InputError } from "../errors.ts";
import { measureSpacing } from "../spatial/spacing.ts";
import { rounded } from "../text.ts";
import { boundsOf, type Cloud, findField, withoutExactPositions } from "./cloud.ts";
import { NORMAL_FIELDS, type Pose, transformCloud } from "./pose.ts";
import { insideTest, type Region } from "./region.ts";
import { indicesWhere, keepPoints } from "./subset.ts";
import { gridAtFileZero, pointsNearestCentroids, thinCloud } from "./thin.ts";
import { defaultVoxel } from "./voxel-size.ts";

export interface ThinOptions {
  readonly voxel?: number;
  /** `point` keeps the measured point nearest to the mean of each voxel, and `mean` the mean itself. */
  readonly keep: "point" | "mean";
}

/** One point a voxel. The grid has a corner at the file's zero. */
export function thinToVoxels(cloud: Cloud, options: ThinOptions): { cloud: Cloud; settings: Required<ThinOptions> } {
  const { keep, voxel = defaultVoxel(measureSpacing(cloud.positions)) } = options;
  const settings = { voxel, keep };
  if (keep === "mean") return { cloud: thinCloud(cloud, voxel), settings };
  const kept = pointsNearestCentroids(cloud.positions, gridAtFileZero(cloud, voxel));
  return { cloud: keepPoints(cloud, kept.sort()), settings };
}

/** The points on one side of a region's boundary, which may be none. */
export function cropCloud(cloud: Cloud, region: Region, side: "inside" | "outside"): Cloud {
  const isInside = insideTest(cloud, region);
  const wanted = side === "inside";
  return keepPoints(
    cloud,
    indicesWhere(cloud.count, (index) => isInside(index) === wanted),
  );
}

/** Moves a cloud by any invertible matrix, and refuses a result that its numbers cannot hold. */
export function moveCloud(cloud: Cloud, pose: Pose): Cloud {
  const moved = { ...withoutExactPositions(cloud), ...transformCloud(cloud, pose) };
  const [before, after] = [cloud, moved].map(({ positions }) => {
    const { min, max } = boundsOf(positions);
    return Math.max(...max.map((value, axis) => value - min[axis]));
  });
  if (!Number.isFinite(after) || !moved.origin.every(Number.isFinite) || (after === 0 && before > 0)) {
    const what = after === 0 ? "put all its points in one place" : "make its coordinates too large to hold";
    throw new InputError(`${cloud.name}: this would ${what}. It is ${rounded(before, 3)} across.`);
  }
  return moved;
}

export function flipNormals(cloud: Cloud): Cloud {
  const normals = NORMAL_FIELDS.map((name) => findField(cloud, name));
  if (normals.includes(undefined)) throw new InputError(`${cloud.name}: it has no normals to flip.`);
  const fields = cloud.fields.map((field) => {
    if (!normals.includes(field)) return field;
    const values = field.values.slice();
    for (let index = 0; index < values.length; index++) values[index] = -values[index];
    return { ...field, values };
  });
  return { ...cloud, fields };
}
