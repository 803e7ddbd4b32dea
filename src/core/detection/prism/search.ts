import { concatenate, groupByKey, membersOf } from "../../arrays.ts";
import { type Cloud, distance } from "../../cloud/cloud.ts";
import { type Context, stage } from "../../context.ts";
import { UsageError } from "../../errors.ts";
import { findPeaks } from "../peaks.ts";
import { type DescribedScene, describeScene, listKeypoints } from "../scene.ts";
import type { Candidate } from "../score.ts";
import type { Findings, Quest } from "../search.ts";
import { suppress } from "../suppression.ts";
import type { Votes } from "../types.ts";
import type { Hypothesis } from "../verification.ts";
import { candidateStep } from "./candidates.ts";
import { describeForPrism, matchWords } from "./features.ts";
import { castLeadingVotes } from "./leading-votes.ts";
import type { Features, PrismModel } from "./model.ts";
import type { PrismSearchOptions } from "./options.ts";
import { Electorate } from "./votes.ts";

export type PrismQuest = Quest & PrismSearchOptions;

/** PRISM's peaks, best first, before they compete for the scene's keypoints. */
export interface Proposals {
  readonly described: DescribedScene;
  readonly features: Features;
  readonly votes: Votes;
  readonly candidates: readonly (Candidate & { readonly scale: number })[];
}

/** Neighbouring scales differ by at most this factor. Training stretches its copies by about half of that. */
const SCALE_STEP = 1.2;
/** Peaks of two classes that are nearer than this share of the smaller size are one object. */
const SAME_OBJECT_IN_SIZES = 0.35;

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
  scene: Cloud,
  { threshold, search }: PrismQuest,
  scale: number,
  context: Context,
): Promise<Proposals> {
  const { voxel, normalRadius, featureRadius, up } = model.settings;
  const lengths = {
    voxel: scale * voxel,
    normalRadius: scale * normalRadius,
    featureRadius: scale * featureRadius,
    up,
  };
  const largest = scale * Math.max(...model.classes.map(({ size }) => size));
  const describing = stage(context, "Describing shapes", 0, 0.5);
  const described = await describeScene(scene, lengths, largest, describing, describeForPrism);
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

/** The candidates of one scale, with their voters named among the keypoints of another. */
function carryOver(from: Proposals, to: Proposals): Proposals["candidates"] {
  // Two keypoints correspond when they stand for the same point.
  const counterparts = new Int32Array(to.described.keypoints.tree.count).fill(-1);
  to.described.keypointOfPoint.forEach((keypoint, point) => {
    const other = from.described.keypointOfPoint[point];
    if (other < from.described.keypoints.tree.count && keypoint < counterparts.length) counterparts[keypoint] = other;
  });
  const standIns = groupByKey(counterparts, from.described.keypoints.tree.count);
  return from.candidates.flatMap((candidate) => {
    const pairs = Array.from(candidate.voters)
      .flatMap((voter, rank) => Array.from(membersOf(standIns, voter), (other) => [other, candidate.support[rank]]))
      .sort(([a], [b]) => a - b);
    const voters = Uint32Array.from(pairs, ([voter]) => voter);
    return pairs.length > 0 ? { ...candidate, voters, support: Float32Array.from(pairs, ([, worth]) => worth) } : [];
  });
}

/** The peaks of all scales. The keypoints and votes are those of the scale that has the best peak. */
export async function proposeAsPrism(
  model: PrismModel,
  scene: Cloud,
  quest: PrismQuest,
  context: Context,
): Promise<Proposals> {
  const scales = listScales(quest);
  const passes: Proposals[] = [];
  for (const [index, scale] of scales.entries()) {
    const progress = (name: string, fraction: number): void =>
      context.progress(name, (index + fraction) / scales.length);
    passes.push(await proposeAtScale(model, scene, quest, scale, { ...context, progress }));
  }
  const topScore = ({ candidates }: Proposals): number => candidates[0]?.score ?? 0;
  const [best, ...others] = passes.sort((a, b) => topScore(b) - topScore(a));
  const candidates = [...best.candidates, ...others.flatMap((pass) => carryOver(pass, best))];
  return { ...best, candidates: candidates.sort((a, b) => b.score - a.score) };
}

/**
 * Classes learn to vote against each other's features, so two readings of one object share few voters, and suppression
 * would keep both. Their centres give them away.
 */
export function settleClasses({ classes }: PrismModel, hypotheses: readonly Hypothesis[]): Hypothesis[] {
  const sizeOf = ({ classIndex, scale }: Hypothesis): number => scale * classes[classIndex].size;
  const settled = [...hypotheses];
  const standing: number[] = [];
  for (const [index, own] of hypotheses.entries()) {
    if (own.region.length === 0) continue;
    const isSameObject = (other: Hypothesis): boolean =>
      other.classIndex !== own.classIndex &&
      distance(other.center, own.center) < SAME_OBJECT_IN_SIZES * Math.min(sizeOf(other), sizeOf(own));
    const winner = standing.find((other) => isSameObject(settled[other]));
    if (winner === undefined) standing.push(index);
    else {
      settled[winner] = { ...settled[winner], region: concatenate([settled[winner].region, own.region]).sort() };
      settled[index] = { ...own, isOutvoted: true, region: new Uint32Array(0) };
    }
  }
  return settled;
}

export async function searchAsPrism(
  model: PrismModel,
  scene: Cloud,
  quest: PrismQuest,
  context: Context,
): Promise<Findings & { features: Features }> {
  const { described, features, votes, candidates } = await proposeAsPrism(model, scene, quest, context);
  return {
    tree: described.keypoints.tree,
    keypoints: listKeypoints(described, features.words),
    features,
    votes,
    candidates,
    hypotheses: settleClasses(
      model,
      suppress(candidates, described.keypoints, model.classes, quest.threshold).hypotheses,
    ),
  };
}
