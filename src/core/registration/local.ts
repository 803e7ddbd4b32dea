import type { Pose } from "../cloud/pose.ts";
import { type Context, stage } from "../context.ts";
import { measureContact } from "./contact.ts";
import { type Metric, runIcp } from "./icp.ts";
import type { Method, Problem } from "./method.ts";
import type { Trial } from "./pose-search.ts";
import { isConvincing } from "./verdict.ts";

const ROUGH_POINTS = 600;
const ROUGH_PRECISION_IN_VOXELS = 0.05;
const SHORT_REACH_IN_VOXELS = 4;
const LONG_REACH_IN_RADII = 0.8;
/** The long reach must do this much better, since it may also have dragged a plane along itself. */
const WORTH_THE_WAY = 1.2;
/** Points only pull towards each other, so they creep along a surface for many more rounds than planes do. */
const ROUNDS: Record<Metric, number> = { point: 60, plane: 20, generalised: 20 };
const PRECISION_IN_VOXELS: Record<Metric, number> = { point: 0.003, plane: 0.02, generalised: 0.02 };

/** The poses after `start`, as ICP settles a nearly right one at the problem's scale. */
export async function settle(
  { search, voxel }: Pick<Problem, "search" | "voxel">,
  start: Pose,
  metric: Metric,
  context: Context,
): Promise<Pose[]> {
  const surfaces = await search.pair.surfaces(voxel, context);
  const reach = search.surfaces.target.voxel;
  const plan = {
    metric,
    up: search.up,
    reach,
    points: Infinity,
    rounds: ROUNDS[metric],
    precision: PRECISION_IN_VOXELS[metric],
  };
  return runIcp(surfaces, start, plan).slice(1);
}

/**
 * A long reach finds a pose from afar, but where scans overlap only in part it can drag a good start away. So a short
 * one is tried first, on a few points. The long one follows if that leaves doubt, and the better goes on.
 */
export async function refine(problem: Problem, start: Pose, metric: Metric, context: Context): Promise<Pose[]> {
  const { search } = problem;
  const { surfaces, pair, up } = search;
  const radius = Math.min(pair.source.survey.radius, pair.target.survey.radius);
  const roughly = (reach: number): Trial => {
    const plan = {
      metric,
      up,
      reach,
      points: ROUGH_POINTS,
      rounds: ROUNDS[metric],
      precision: ROUGH_PRECISION_IN_VOXELS,
    };
    const steps = runIcp(surfaces, start, plan);
    const pose = steps[steps.length - 1];
    return { steps, pose, contact: measureContact(surfaces, pose, ROUGH_POINTS, up) };
  };
  const near = roughly(SHORT_REACH_IN_VOXELS * surfaces.target.voxel);
  const far = isConvincing(search, search.rate(near)) ? near : roughly(LONG_REACH_IN_RADII * radius);
  const { steps, pose } = far.contact.score > WORTH_THE_WAY * near.contact.score ? far : near;
  problem.show(pose);
  return [...steps.slice(1), ...(await settle(problem, pose, metric, stage(context, "Refining", 0.3, 1)))];
}

export function icpMethod(metric: Metric): Method {
  return async (problem, context) => ({ steps: await refine(problem, problem.start, metric, context) });
}
