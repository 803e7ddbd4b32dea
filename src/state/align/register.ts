import { add, type Cloud, centroidOf, type Vec3 } from "../../core/cloud/cloud.ts";
import type { Pose } from "../../core/cloud/pose.ts";
import { IDENTITY, poseDifference } from "../../core/cloud/rigid.ts";
import {
  isLearned,
  LEARNED_METHOD_NAMES,
  METHOD_NAMES,
  type MethodName,
} from "../../core/registration/method-names.ts";
import type { RegistrationUpdate } from "../../core/registration/types.ts";
import type { JobOptions } from "../../jobs/jobs.ts";
import { enqueue, type Work } from "../activity.ts";
import { chosenEntry, weightsStamp } from "../learning/learning.ts";
import { dismissMessages } from "../messages.ts";
import { type OptionsByJob, type OptionValues, optionsAsText, useOptions } from "../options.ts";
import { useWorkspace } from "../workspace.ts";
import type { Alignment, Given } from "./alignments.ts";
import { RESULT_SCREEN, showScreen, useDisplay } from "./display.ts";
import { changePair, cloudsOf, type Pair } from "./pair.ts";

const LOCAL_METHODS: readonly MethodName[] = ["icp", "icp-plane", "gicp"];

export const METHOD_TITLES: Record<MethodName | Given, string> = {
  auto: "Automatic",
  icp: "ICP, point to point",
  "icp-plane": "ICP, point to plane",
  gicp: "Generalised ICP",
  fgr: "Fast Global Registration",
  "go-icp": "Go-ICP",
  "dcp-v1": "DCP-v1",
  "dcp-v2": "DCP-v2",
  pointnetlk: "PointNetLK",
  points: "Picked points",
  hand: "Moved by hand",
  matrix: "Given matrix",
  alternative: "The other pose",
  inverse: "Inverse of the swapped pair",
};

export function registerOptions({ register = {} }: OptionsByJob = useOptions.getState()): JobOptions<"register"> {
  return register;
}

/** The options that only some methods read. */
const READERS: Readonly<Record<string, readonly MethodName[]>> = {
  trim: ["go-icp"],
  budget: ["go-icp"],
  device: LEARNED_METHOD_NAMES,
};

export function optionsIgnoredBy(methods: readonly MethodName[]): string[] {
  return Object.keys(READERS).filter((key) => !methods.some((method) => READERS[key].includes(method)));
}

function optionsOf(method: MethodName, { register = {} }: OptionsByJob): OptionValues {
  const leftOut = ["method", ...optionsIgnoredBy([method])];
  return Object.fromEntries(Object.entries(register).filter(([key]) => !leftOut.includes(key)));
}

/** The options and weights that a method's result depends on, as text that can be compared. */
function optionsText(method: MethodName, options: OptionsByJob): string {
  const weights = isLearned(method) && weightsStamp(useWorkspace.getState().learning, method);
  return optionsAsText({ ...optionsOf(method, options), ...(weights && { weights }) });
}

export function hasOtherOptions({ method, run }: Alignment, options: OptionsByJob): boolean {
  return run !== undefined && run.options !== optionsText(method as MethodName, options);
}

const centroids = new WeakMap<Cloud, Vec3>();

/** In file coordinates. It is the point by which a cloud's motions and errors are measured. */
export function centerOf(cloud: Cloud): Vec3 {
  const center = centroids.get(cloud) ?? add(cloud.origin, centroidOf(cloud.positions));
  centroids.set(cloud, center);
  return center;
}

/** Does what the user has just asked for, in place of any old message. */
export function attemptAnew(perform: (work: Work) => Promise<unknown>): void {
  dismissMessages();
  enqueue(perform);
}

async function runMethod(work: Work, pair: Pair, method: MethodName, initial?: Pose): Promise<Alignment> {
  const { sourceId, targetId } = pair;
  const options = useOptions.getState();
  const text = optionsText(method, options);
  const weights = isLearned(method) ? chosenEntry(useWorkspace.getState().learning, method)?.weights : undefined;
  const stream = (update?: unknown): void =>
    useDisplay.setState({ live: { ...(update as RegistrationUpdate), method, sourceId, targetId } });
  stream(initial && { targetFromSource: initial });
  try {
    const input = { ...cloudsOf(pair), initial, weights };
    const { result, ms } = await work.run("register", input, { ...optionsOf(method, options), method }, stream);
    return {
      ...result,
      run: { options: text, ms, settings: result.settings, ...(weights && { hasOwnWeights: true }) },
    };
  } finally {
    useDisplay.setState({ live: null });
  }
}

export async function measureDistances(work: Work, pair: Pair, result: Alignment): Promise<void> {
  work.announce("Making the heat map");
  const { targetFromSource } = result;
  const { result: distances } = await work.run("distances", { ...cloudsOf(pair), targetFromSource });
  changePair(pair, (now) => (now.result === result ? { result: { ...result, distances } } : {}));
}

export async function showResult(work: Work, pair: Pair, result: Alignment): Promise<void> {
  changePair(pair, () => ({ result }));
  showScreen(RESULT_SCREEN);
  await measureDistances(work, pair, result);
}

export async function alignPair(work: Work, pair: Pair): Promise<void> {
  work.announce("Aligning");
  showScreen(RESULT_SCREEN);
  await showResult(work, pair, await runMethod(work, pair, registerOptions().method ?? "auto", pair.start));
}

export function canBeRefined({ method }: Alignment): boolean {
  return method !== "auto" && !LOCAL_METHODS.some((local) => local === method);
}

/** Runs ICP from a pose: the kind chosen in the options, or else the generalised one. */
export async function refinePose(work: Work, pair: Pair, pose: Pose, rival: Pose | null = null): Promise<void> {
  work.announce("Refining");
  const method = LOCAL_METHODS.find((local) => local === registerOptions().method) ?? "gicp";
  await showResult(work, pair, withRival(await runMethod(work, pair, method, pose), rival));
}

/** Judges a pose as it is. */
export async function judgePose(work: Work, pair: Pair, targetFromSource: Pose, method: Given): Promise<Alignment> {
  work.announce("Judging the pose");
  const { voxel, up } = registerOptions();
  const { result } = await work.run("assess", { ...cloudsOf(pair), targetFromSource }, { voxel, up });
  const moved = poseDifference(targetFromSource, IDENTITY, centerOf(pair.source.cloud));
  return { ...result, method, targetFromSource, moved, steps: [IDENTITY, targetFromSource], matches: null, gap: null };
}

/** Makes the user's pose the start of later runs, and judges it as it is or after ICP. */
export async function adoptPose(work: Work, pair: Pair, start: Pose, how: Given | "refined"): Promise<void> {
  changePair(pair, () => ({ start }));
  if (how === "refined") await refinePose(work, pair, start);
  else await showResult(work, pair, await judgePose(work, pair, start, how));
}

/** Judged alone, a pose does not know of its rival, so the doubt is carried over. */
function withRival(result: Alignment, alternative: Pose | null): Alignment {
  if (!alternative || result.verdict === "failed") return result;
  const doubt = { verdict: "uncertain", reason: "This is one of two poses that fit about as well." } as const;
  return { ...result, ...(result.verdict === "aligned" && doubt), alternative };
}

export async function takeAlternative(work: Work, pair: Pair, from: Alignment, alternative: Pose): Promise<void> {
  await showResult(
    work,
    pair,
    withRival(await judgePose(work, pair, alternative, "alternative"), from.targetFromSource),
  );
}

/** Runs the ticked methods in turn from one start. One that cannot run does not stop the rest. */
export async function compareMethods(work: Work, pair: Pair): Promise<void> {
  const ticked = METHOD_NAMES.filter((method) => useDisplay.getState().comparedMethods.includes(method));
  // Go-ICP may take all of its budget, which the others should not wait for.
  const methods = ticked.sort((a, b) => Number(a === "go-icp") - Number(b === "go-icp"));
  changePair(pair, () => ({ comparison: methods.map((method) => ({ method })) }));
  showScreen({ name: "compare" });
  for (const [index, method] of methods.entries()) {
    work.announce(METHOD_TITLES[method], index, methods.length);
    await work.attempt(async () => {
      const result = await runMethod(work, pair, method, pair.start);
      changePair(pair, ({ comparison }) => ({ comparison: comparison?.with(index, { method, result }) }));
    });
  }
}
