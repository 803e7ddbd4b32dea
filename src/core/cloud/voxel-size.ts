import { rounded } from "../text.ts";

/** A voxel this wide holds 3 or 4 points of a randomly sampled surface, and 16 of a regular grid. */
export const VOXEL_IN_SPACINGS = 4;

/** The voxel that thins a cloud of this point spacing by default. Without a spacing, any voxel leaves one point. */
export function defaultVoxel(spacing: number | null): number {
  return spacing === null ? 1 : rounded(VOXEL_IN_SPACINGS * spacing, 2);
}
