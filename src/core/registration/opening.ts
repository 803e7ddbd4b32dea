import { type Context, stage } from "../context.ts";
import { FIRST_EFFORT } from "./auto.ts";
import { PoseSearch } from "./pose-search.ts";
import type { SurfaceRequest } from "./scan.ts";
import type { ScanPair } from "./scan-pair.ts";
import type { RegistrationOptions } from "./types.ts";

/** Poses are judged at this scale, for which the verdict's limits hold. */
const JUDGED_CELLS = 5500;
/** A voxel that the user gives serves for judging too, if it is within this factor of that scale. */
const NEAR_ENOUGH = 1.4;
/** Dense clouds are finished at a finer scale, at which a cell still averages this many points. */
const POINTS_PER_FINISHING_CELL = 10;

function judgingVoxel(pair: ScanPair, given: number | undefined): number {
  const automatic = pair.voxelFor(JUDGED_CELLS);
  const wanted = Math.max(given ?? automatic, pair.finestVoxel);
  return Math.abs(Math.log(wanted / automatic)) < Math.log(NEAR_ENOUGH) ? wanted : automatic;
}

/** The scale of the last rounds of ICP. */
export function finishingVoxel(pair: ScanPair, given: number | undefined): number {
  if (given) return Math.max(given, pair.finestVoxel);
  const points = Math.min(...pair.sizes.map((survey) => survey.points));
  const finer = pair.voxelFor(points / POINTS_PER_FINISHING_CELL);
  const judging = judgingVoxel(pair, given);
  return NEAR_ENOUGH * finer < judging ? finer : judging;
}

/** The surfaces that every method needs, finest first. */
export function openingRequests(pair: ScanPair, given: number | undefined): SurfaceRequest[] {
  const matching = pair.voxelFor(FIRST_EFFORT.cells);
  return [finishingVoxel(pair, given), judgingVoxel(pair, given), matching]
    .sort((a, b) => a - b)
    .map((voxel) => ({ voxel, isDescribed: voxel === matching }));
}

export async function beginSearch(
  pair: ScanPair,
  { voxel, up }: Pick<RegistrationOptions, "voxel" | "up">,
  context: Context,
): Promise<PoseSearch> {
  await pair.prepare(openingRequests(pair, voxel), stage(context, "", 0, 0.6));
  const search = new PoseSearch(pair, await pair.surfaces(judgingVoxel(pair, voxel), context), up);
  await search.widen(FIRST_EFFORT, stage(context, "", 0.6, 1));
  return search;
}
