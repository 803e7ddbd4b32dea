import { gatherRows, groupByKey, membersOf } from "../arrays.ts";
import type { Cloud } from "../cloud/cloud.ts";
import { type Context, stage } from "../context.ts";
import { portion } from "./batches.ts";
import { isBent } from "./bending.ts";
import { fitCenter } from "./center-fit.ts";
import { largestSize } from "./object.ts";
import { findPeaks, type Peaks, peakStep } from "./peaks.ts";
import {
  type ClearedScene,
  clearScene,
  type DescribedScene,
  describeCleared,
  listKeypoints,
  thinAgain,
} from "./scene.ts";
import type { Findings, Quest } from "./search.ts";
import { suppress } from "./suppression.ts";
import type { Codebook, TrainedModel } from "./types.ts";
import { findObjects } from "./views/objects.ts";
import { isLone, isSeenFromOneSide } from "./views/sidedness.ts";
import { castViewVotes } from "./views/voting.ts";
import { type Ballot, castVotes, type VotingRequest } from "./voting.ts";
import { combineWeights } from "./weights.ts";

/** No view from one side scores this much with the votes of whole clouds. */
const CLEAR_SCORE = 0.4;

interface Election<Counted> extends Peaks {
  readonly described: DescribedScene;
  readonly ballot: Counted;
}

/** Describes a scene as a codebook asks, lets it vote, and finds the peaks. */
async function elect<Book extends Codebook, Counted extends Ballot>(
  model: Book,
  cast: (request: VotingRequest & { model: Book }, context: Context) => Promise<Counted>,
  name: string,
  scene: ClearedScene,
  threshold: number,
  context: Context,
): Promise<Election<Counted>> {
  const { classes, settings } = model;
  const described = await describeCleared(name, scene, settings, stage(context, "Describing shapes", 0.15, 0.6));
  const { keypoints } = described;
  const weights = combineWeights(model);
  const ballot = await cast({ keypoints, model, perArea: weights.perArea }, stage(context, "Voting", 0.6, 0.85));
  const request = { votes: ballot.votes, weights, tree: keypoints.tree, classes, threshold };
  const peaks = await findPeaks(peakStep, request, classes.length, stage(context, "Finding peaks", 0.85, 1));
  return { described, ballot, ...peaks };
}

function evidenceOf({ described, ballot, candidates, strengths }: Election<Ballot>): Omit<Findings, "hypotheses"> {
  const { instances: _, likenesses: __, ...votes } = ballot.votes;
  const { tree } = described.keypoints;
  return { tree, keypoints: listKeypoints(described, ballot.words), votes: { ...votes, strengths }, candidates };
}

/** Finds objects wherever they lie and however they are turned, by the whole training clouds or by views of them. */
export async function searchAsIsm(
  model: TrainedModel,
  scene: Cloud,
  { threshold }: Quest,
  context: Context,
): Promise<Findings> {
  const cleared = await clearScene(
    scene,
    model.settings,
    largestSize(model),
    stage(context, "Finding the ground", 0, 0.15),
  );
  const { views } = model;
  if (!views) return searchWhole(model, scene.name, cleared, threshold, context);
  // A lone object is quickly searched, and mostly whole. How it was seen need not be asked if it is then plain to see.
  const whole = isLone(cleared, views)
    ? await searchWhole(model, scene.name, cleared, threshold, portion(context, 0, 0.7))
    : null;
  const isClear = whole?.hypotheses.some(({ score }) => score >= CLEAR_SCORE);
  if (isClear || !isSeenFromOneSide(cleared, views))
    return whole ?? searchWhole(model, scene.name, cleared, threshold, context);
  const seen = thinAgain(scene, cleared, views.settings);
  const election = await elect(
    views,
    castViewVotes,
    scene.name,
    seen,
    threshold,
    whole ? portion(context, 0.7, 1) : context,
  );
  const hypotheses = findObjects(election.candidates, election.described.keypoints, election.ballot, views);
  return { ...evidenceOf(election), hypotheses };
}

/** The search of a scene that shows its objects as the training clouds did. */
export async function searchWhole(
  model: Codebook,
  name: string,
  scene: ClearedScene,
  threshold: number,
  context: Context,
): Promise<Findings> {
  const election = await elect(model, castVotes, name, scene, threshold, context);
  const { keypoints } = election.described;
  const { votes } = election.ballot;
  const { hypotheses, owners } = suppress(election.candidates, keypoints, model.classes, threshold);
  const votesOfOwner = groupByKey(gatherRows(owners, 1, votes.keypoints), hypotheses.length);
  return {
    ...evidenceOf(election),
    hypotheses: hypotheses.map((hypothesis, index) => {
      if (hypothesis.region.length === 0) return hypothesis;
      const ownVotes = membersOf(votesOfOwner, index);
      const center = fitCenter(hypothesis, ownVotes, votes, keypoints, model);
      return { ...hypothesis, center, isBent: isBent(hypothesis, ownVotes, votes, model) };
    }),
  };
}
