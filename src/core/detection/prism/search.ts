import type { Cloud } from "../../cloud/cloud.ts";
import { type Context, stage } from "../../context.ts";
import { UsageError } from "../../errors.ts";
import { portion } from "../batches.ts";
import type { Points } from "../keypoints.ts";
import { largestSize } from "../object.ts";
import { findPeaks } from "../peaks.ts";
import {
  type ClearedScene,
  clearScene,
  type DescribedScene,
  describeCleared,
  listKeypoints,
  thinScene,
} from "../scene.ts";
import type { Candidate } from "../score.ts";
import type { Findings, Quest } from "../search.ts";
import { scaleLengths } from "../settings.ts";
import { suppress } from "../suppression.ts";
import type { KeypointSettings, TrainedPrismModel, Votes } from "../types.ts";
import { isSeenFromOneSide } from "../views/sidedness.ts";
import { candidateStep } from "./candidates.ts";
import { carryCandidates, examinePeaks, findStandIns, scaleViews } from "./examine.ts";
import { describeForPrism, matchWords } from "./features.ts";
import { castLeadingVotes } from "./leading-votes.ts";
import type { Features, PrismModel } from "./model.ts";
import type { PrismSearchOptions } from "./options.ts";
import { discountSurrounded, settleByReach, settleClasses } from "./settle.ts";
import { Electorate } from "./votes.ts";

export type PrismQuest = Quest & PrismSearchOptions;

/** PRISM's peaks, best first, before they compete for the scene's keypoints. */
export interface Proposals {
  readonly described: DescribedScene;
  readonly features: Features;
  readonly votes: Votes;
  readonly candidates: readonly Candidate[];
}

type Clearing = (lengths: KeypointSettings, scale: number, context: Context) => Promise<ClearedScene>;

/** Neighbouring scales differ by at most this factor. Training stretches its copies by about half of that. */
const SCALE_STEP = 1.2;

/** Scales in equal ratios, both ends included. An end that is not given is 1, if the other leaves room for that. */
export function listScales({ minScale, maxScale }: PrismSearchOptions): number[] {
  const least = minScale ?? Math.min(1, maxScale ?? 1);
  const most = maxScale ?? Math.max(1, least);
  if (least > most) throw new UsageError(`The smallest scale, ${least}, is above the largest, ${most}.`);
  const steps = Math.ceil(Math.log(most / least) / Math.log(SCALE_STEP));
  return Array.from({ length: steps + 1 }, (_, step) => least * (most / least) ** (step / (steps || 1)));
}

/** Describing the scene with scaled lengths gives features of that scale, whose invariants the model knows. */
async function proposeAtScale(
  model: PrismModel,
  name: string,
  clear: Clearing,
  { threshold, search }: PrismQuest,
  scale: number,
  context: Context,
): Promise<Proposals> {
  const lengths = scaleLengths(model.settings, scale);
  const cleared = await clear(lengths, scale, stage(context, "Finding the ground", 0, 0.1));
  const described = await describeCleared(
    name,
    cleared,
    lengths,
    stage(context, "Describing shapes", 0.1, 0.5),
    describeForPrism,
  );
  const { keypoints } = described;
  const { tree } = keypoints;
  const features = await matchWords(keypoints, model, scale, stage(context, "Voting", 0.5, 0.7));
  const votes = castLeadingVotes(new Electorate(model, features, tree));
  const { candidates, strengths } = await findPeaks(
    candidateStep,
    { model, features, tree, votes, threshold, search },
    model.classes.length,
    stage(context, "Finding peaks", 0.7, 1),
  );
  return {
    described,
    features,
    votes: { ...votes, strengths },
    candidates: candidates.map((candidate) => ({ ...candidate, scale })),
  };
}

/** The peaks of each scale, the scale with the best peak first. `clear` takes the scene's keypoints. */
async function proposeAtScales(
  model: PrismModel,
  name: string,
  clear: Clearing,
  quest: PrismQuest,
  context: Context,
): Promise<Proposals[]> {
  const scales = listScales(quest);
  const passes: Proposals[] = [];
  for (const [index, scale] of scales.entries()) {
    const part = portion(context, index / scales.length, (index + 1) / scales.length);
    passes.push(await proposeAtScale(model, name, clear, quest, scale, part));
  }
  const topScore = ({ candidates }: Proposals): number => candidates[0]?.score ?? 0;
  return passes.sort((a, b) => topScore(b) - topScore(a));
}

/** The peaks of all scales, with the keypoints and votes of the first. */
function joinScales([best, ...others]: readonly Proposals[]): Omit<Findings, "hypotheses"> {
  const { described, features, votes } = best;
  const carried = others.flatMap((pass) => carryCandidates(pass.candidates, findStandIns(pass.described, described)));
  return {
    tree: described.keypoints.tree,
    keypoints: listKeypoints(described, features.words),
    features,
    votes,
    candidates: [...best.candidates, ...carried].sort((a, b) => b.score - a.score),
  };
}

/** Searches a cloud that has no ground, and in which whatever lies together belongs together. */
export async function searchAlone(
  model: PrismModel,
  cloud: Points,
  quest: PrismQuest,
  context: Context,
): Promise<Findings> {
  const clear: Clearing = async (lengths) => thinScene(cloud, lengths);
  const findings = joinScales(await proposeAtScales(model, cloud.name, clear, quest, context));
  const candidates = discountSurrounded(findings.candidates, findings.tree, model);
  // Nothing drowns the votes here, so no further peak is worth a rigid fit.
  return { ...findings, candidates: [], hypotheses: settleByReach(candidates, findings.tree, model, quest.threshold) };
}

/** Searches a scene without its floors and walls. In a one-sided scan, the model's views then examine each peak. */
export async function searchAsPrism(
  model: TrainedPrismModel,
  scene: Cloud,
  quest: PrismQuest,
  context: Context,
): Promise<Findings> {
  const { views } = model;
  const clear: Clearing = (lengths, scale, clearing) =>
    clearScene(scene, lengths, scale * largestSize(model), clearing);
  const passes = await proposeAtScales(model, scene.name, clear, quest, portion(context, 0, views ? 0.6 : 1));
  const findings = joinScales(passes);
  const { described, features } = passes[0];
  if (views && isSeenFromOneSide({ ...described, tree: findings.tree }, scaleViews(views, features.scale))) {
    const examining = stage(context, "Examining the peaks", 0.6, 1);
    return { ...findings, hypotheses: await examinePeaks(views, scene, passes, examining) };
  }
  const { hypotheses } = suppress(findings.candidates, described.keypoints, model.classes, quest.threshold);
  return { ...findings, hypotheses: settleClasses(model, hypotheses) };
}
