import type { Pose } from "../../cloud/pose.ts";
import { invert } from "../../cloud/rigid.ts";
import { stage } from "../../context.ts";
import { settle } from "../local.ts";
import type { Method } from "../method.ts";
import type { PoseSearch } from "../pose-search.ts";
import type { SearchGap } from "../types.ts";
import { RotationSearch } from "./rotation-search.ts";

/** The search ends when no pose can beat the best by this RMS distance, which is about what the sampling leaves. */
const TOLERANCE_IN_VOXELS = 0.8;
/**
 * A nearly symmetric shape has wrong poses within the tolerance. So the search goes on for this many cubes, with ICP
 * from each, unless the best pose is as good as exact.
 */
const EAGER_CUBES = 200;
const EXACT_IN_VOXELS = 0.05;
/** The smaller cloud is the one that moves, when the other has this many times its points. */
const MUCH_LARGER = 1.5;
const TRIM_PER_UNCOVERED = 1.3;
const MOST_AUTOMATIC_TRIM = 0.6;

export const goIcpMethod: Method = async (problem, context) => {
  const { search, start, options, show } = problem;
  const { source, target } = search.surfaces;
  const isReversed = source.tree.count > MUCH_LARGER * target.tree.count;
  const oriented = (pose: Pose): Pose => (isReversed ? invert(pose) : pose);
  const surfaces = isReversed ? { source: target, target: source } : search.surfaces;
  const trim = options.trim ?? estimateTrim(search, isReversed ? "target" : "source");
  const tolerance = (TOLERANCE_IN_VOXELS * target.voxel) ** 2;
  const began = performance.now();
  const rotations = new RotationSearch(surfaces, oriented(start), trim, tolerance, search.up);
  const { improvements } = rotations;
  const best = (): Pose => oriented(improvements[improvements.length - 1]);
  const gap = (): SearchGap => ({
    best: Math.sqrt(rotations.bestError),
    bound: Math.sqrt(rotations.bound),
    tolerance: Math.sqrt(tolerance),
  });

  const searching = stage(context, "Searching all poses", 0.2, 0.9);
  for (let cubes = 0; rotations.bestError > (EXACT_IN_VOXELS * target.voxel) ** 2; cubes++) {
    const isEager = cubes < EAGER_CUBES;
    const spent = (performance.now() - began) / 1000 / options.budget;
    if (spent >= 1 || (!isEager && rotations.bestError - rotations.bound <= tolerance)) break;
    searching.progress("", spent);
    show(best(), gap());
    if (!rotations.advance(isEager)) break;
  }
  const settled = await settle(problem, best(), "generalised", stage(context, "Refining", 0.9, 1));
  return { steps: [...improvements.map(oriented), ...settled], gap: gap(), trim };
};

/** The first effort's best pose tells about how much of the moving cloud has no partner. Its pose is not used. */
function estimateTrim({ candidates }: PoseSearch, moving: "source" | "target"): number {
  const uncovered = 1 - (candidates[0]?.contact.overlap[moving] ?? 1);
  return Math.min(MOST_AUTOMATIC_TRIM, Math.round(20 * TRIM_PER_UNCOVERED * uncovered) / 20);
}
