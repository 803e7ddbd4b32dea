import { type Axis, add, centroidOf } from "../cloud/cloud.ts";
import { type Pose, transformPoint } from "../cloud/pose.ts";
import { IDENTITY, poseDifference, requireRigid, turnOnto } from "../cloud/rigid.ts";
import { type Context, stage } from "../context.ts";
import { UsageError } from "../errors.ts";
import { autoMethod } from "./auto.ts";
import { fgrMethod } from "./fgr.ts";
import { goIcpMethod } from "./go-icp/go-icp.ts";
import { icpMethod, refine } from "./local.ts";
import { findAgreeing } from "./matches.ts";
import type { Method, Problem } from "./method.ts";
import { isLearned, type LearnedMethodName, type MethodName } from "./method-names.ts";
import { beginSearch, finishingVoxel } from "./opening.ts";
import type { MatchSet } from "./pose-search.ts";
import { hintsFor } from "./reasons.ts";
import { nearestRotation } from "./rigid-fit.ts";
import { createScan } from "./scan.ts";
import { ScanPair } from "./scan-pair.ts";
import type {
  Assessment,
  CloudPair,
  MatchLines,
  Registration,
  RegistrationInput,
  RegistrationOptions,
  RegistrationUpdate,
} from "./types.ts";
import { judge } from "./verdict.ts";

const METHODS: Record<MethodName, Method> = {
  auto: autoMethod,
  icp: icpMethod("point"),
  "icp-plane": icpMethod("plane"),
  gicp: icpMethod("generalised"),
  fgr: fgrMethod,
  "go-icp": goIcpMethod,
  "dcp-v1": learnedMethod("dcp-v1"),
  "dcp-v2": learnedMethod("dcp-v2"),
  pointnetlk: learnedMethod("pointnetlk"),
};

/** Its code and weights load when it first runs. */
function learnedMethod(name: LearnedMethodName): Method {
  return async (problem, context) => (await import("./learned/method.ts")).runLearned(name, problem, context);
}

export async function register(
  { source, target, initial = IDENTITY, weights }: RegistrationInput,
  options: RegistrationOptions,
  context: Context,
): Promise<Registration> {
  if (weights && !isLearned(options.method)) {
    throw new UsageError(`The method ${options.method} takes no weights. Choose the one that ${weights.name} is for.`);
  }
  const pair = new ScanPair(createScan(source), createScan(target));
  const start = makeRigid(pair.toLocalPose(initial), options.up);
  const search = await beginSearch(pair, options, stage(context, "Comparing shapes", 0, 0.2));
  const problem: Problem = {
    search,
    start,
    options,
    weights,
    voxel: finishingVoxel(pair, options.voxel),
    show: (pose, gap) =>
      context.partial({ targetFromSource: pair.toFilePose(pose), gap: gap ?? null } satisfies RegistrationUpdate),
  };
  const outcome = await METHODS[options.method](problem, context);
  const steps = [start, ...outcome.steps];
  if (options.refine && !outcome.failure) {
    steps.push(...(await refine(problem, steps[steps.length - 1], "generalised", stage(context, "Refining", 0.95, 1))));
  }
  const pose = steps[steps.length - 1];
  const { judged: _, ...assessment } = judge(search, pose, isLearned(options.method) && !options.refine);
  const targetFromSource = pair.toFilePose(pose);
  return {
    ...assessment,
    ...(outcome.failure && { verdict: "failed", reason: outcome.failure + hintsFor(search), rmse: null, slides: [] }),
    method: options.method,
    targetFromSource,
    moved: poseDifference(targetFromSource, pair.toFilePose(start), add(source.origin, centroidOf(source.positions))),
    steps: steps.map((step) => pair.toFilePose(step)),
    matches: outcome.matchSet ? drawMatches(pair, outcome.matchSet, pose) : null,
    gap: outcome.gap ?? null,
    settings: { voxel: problem.voxel, trim: outcome.trim },
    ...(outcome.network && { network: outcome.network }),
  };
}

export async function assessPose(
  { source, target, targetFromSource }: CloudPair & { readonly targetFromSource: Pose },
  options: Pick<RegistrationOptions, "voxel" | "up">,
  context: Context,
): Promise<Assessment> {
  const pair = new ScanPair(createScan(source), createScan(target));
  const pose = makeRigid(pair.toLocalPose(targetFromSource), undefined);
  const { judged: _, ...assessment } = judge(
    await beginSearch(pair, options, stage(context, "Comparing shapes", 0, 1)),
    pose,
  );
  return assessment;
}

/** The nearest rigid pose, level if asked, that puts the source's centre in the same place. */
function makeRigid(local: Pose, up: Axis | undefined): Pose {
  requireRigid(local);
  const center = transformPoint(local, [0, 0, 0]);
  return turnOnto(nearestRotation(local, up), [0, 0, 0], center);
}

function drawMatches(pair: ScanPair, { matches, tolerance }: MatchSet, pose: Pose): MatchLines {
  const [source, target] = (["source", "target"] as const).map((side) =>
    matches[side].points.map((value, at) => value + pair[side].survey.center[at % 3]),
  );
  const agrees = new Uint8Array(source.length / 3);
  for (const match of findAgreeing(matches, pose, tolerance)) agrees[match] = 1;
  return { source, target, agrees };
}
