import type { Pose } from "../cloud/pose.ts";
import { type Context, stage } from "../context.ts";
import { measureContact } from "./contact.ts";
import { type Metric, runIcp } from "./icp.ts";
import type { Method, Problem } from "./method.ts";

const ROUGH_POINTS = 600;
const ROUGH_PRECISION_IN_VOXELS = 0.05;
const SHORT_REACH_IN_VOXELS = 4;
const LONG_REACH_IN_RADII = 0.8;
/** The long reach must do this much better, since it may also have dragged a plane along itself. */
const WORTH_THE_WAY = 1.2;
const PRECISION_IN_VOXELS = 0.005;
/** Points only pull towards each other, so they creep along a surface for many more rounds than planes do. */
const ROUNDS: Record<Metric, number> = { point: 60, plane: 20, generalised: 20 };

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
    precision: PRECISION_IN_VOXELS,
  };
  return runIcp(surfaces, start, plan).slice(1);
}

/**
 * A long reach finds a pose from afar, but where scans overlap only in part it can drag a good start away. So both a
 * short and a long one are tried on a few points, and the better goes on.
 */
export async function refine(problem: Problem, start: Pose, metric: Metric, context: Context): Promise<Pose[]> {
  const { surfaces, pair, up } = problem.search;
  const radius = Math.min(pair.source.survey.radius, pair.target.survey.radius);
  const [near, far] = [SHORT_REACH_IN_VOXELS * surfaces.target.voxel, LONG_REACH_IN_RADII * radius].map((reach) => {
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
    return { steps, pose, score: measureContact(surfaces, pose, ROUGH_POINTS, up).score };
  });
  const { steps, pose } = far.score > WORTH_THE_WAY * near.score ? far : near;
  problem.show(pose);
  return [...steps.slice(1), ...(await settle(problem, pose, metric, stage(context, "Refining", 0.3, 1)))];
}

export function icpMethod(metric: Metric): Method {
  return async (problem, context) => ({ steps: await refine(problem, problem.start, metric, context) });
}
