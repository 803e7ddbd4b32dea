import { gatherRows, groupByKey, invertOrder, membersOf } from "../arrays.ts";
import { requireAnalysable } from "../cloud/checks.ts";
import { add, boundsOf, type Cloud, distance } from "../cloud/cloud.ts";
import { type Context, stage } from "../context.ts";
import { UsageError } from "../errors.ts";
import { rounded } from "../text.ts";
import { boxAround } from "./box.ts";
import { fitCenter } from "./center-fit.ts";
import { chooseKeypoints, describeKeypoints } from "./keypoints.ts";
import { searchAsPcl } from "./pcl/search.ts";
import { findPeaks, peakStep } from "./peaks.ts";
import type { Candidate } from "./score.ts";
import { suppress } from "./suppression.ts";
import { detectionsAmong } from "./threshold.ts";
import { LEAST_OBJECT_POINTS } from "./train.ts";
import {
  isPclModel,
  type Model,
  type Peak,
  type PeakStatus,
  type SceneKeypoints,
  type SearchResult,
  type TrainedModel,
} from "./types.ts";
import { overviewOfVotes } from "./vote-overview.ts";
import { castVotes } from "./voting.ts";
import { combineWeights } from "./weights.ts";

export interface SearchOptions {
  readonly threshold: number;
  /** Report this class only. In a trained model, the others still compete for the scene's keypoints. */
  readonly class?: string;
}

/** Planes, noise and unrelated shapes stay under this; an unseen pose with a third cut away passes it. */
export const DEFAULT_THRESHOLD = 0.06;

export interface Quest {
  readonly threshold: number;
  /** The index of the one class to report, or null for all. */
  readonly wanted: number | null;
}

/** What each kind of model makes of a scene. */
export interface Findings extends Pick<SearchResult, "keypoints" | "votes"> {
  /** Best first, and what became of each. */
  readonly candidates: readonly Candidate[];
  readonly statuses: readonly PeakStatus[];
}

/** Finds the objects of every class of a model in a scene. */
export async function searchScene(
  model: Model,
  scene: Cloud,
  options: SearchOptions,
  context: Context,
): Promise<SearchResult> {
  const { threshold } = options;
  const wanted = options.class === undefined ? null : findClass(model, options.class);
  requireAnalysable(scene, LEAST_OBJECT_POINTS);
  const { keypoints, votes, candidates, statuses } = isPclModel(model)
    ? await searchAsPcl(model, scene, { threshold, wanted }, context)
    : await searchAsTrained(model, scene, { threshold, wanted }, context);

  const peaks: Peak[] = [];
  const shownClasses = new Set<number>();
  candidates.forEach(({ classIndex, center, score, voters }, index) => {
    const status = statuses[index] === "found" && score < threshold ? "weak" : statuses[index];
    if (wanted !== null && classIndex !== wanted) return;
    if (statuses[index] !== "found" && shownClasses.has(classIndex)) return;
    shownClasses.add(classIndex);
    const box = boxAround(gatherRows(keypoints.positions, 3, voters), null);
    peaks.push({
      class: model.classes[classIndex].name,
      center: add(scene.origin, center),
      score,
      box: { ...box, center: add(scene.origin, box.center) },
      pose: null,
      example: null,
      scale: 1,
      classIndex,
      status,
      voters,
      support: status === "outvoted" ? new Uint32Array(0) : voters,
    });
  });
  const detections = detectionsAmong(peaks);
  return {
    detections,
    reason: detections.length > 0 ? null : explainNothing(model, scene, keypoints, peaks[0], threshold),
    leastThreshold: threshold,
    threshold,
    peaks,
    origin: scene.origin,
    keypoints,
    votes,
    overview: overviewOfVotes(votes, model.classes.length, threshold),
  };
}

/** Finds objects wherever they lie and however they are turned. */
async function searchAsTrained(
  model: TrainedModel,
  scene: Cloud,
  { threshold, wanted }: Quest,
  context: Context,
): Promise<Findings> {
  const { classes, settings } = model;
  const describing = stage(context, "Describing shapes", 0, 0.6);
  const grid = chooseKeypoints(scene, settings.voxel);
  const keypoints = await describeKeypoints(scene.name, grid.centroids, settings, describing);
  const { tree, descriptors } = keypoints;
  const weights = combineWeights(model);
  const { words, votes } = await castVotes(
    { keypoints, model, perArea: weights.perArea },
    stage(context, "Voting", 0.6, 0.85),
  );
  const { candidates, strengths } = await findPeaks(
    peakStep,
    { votes, weights, tree, classes, threshold },
    classes.length,
    stage(context, "Finding peaks", 0.85, 1),
  );
  const { statuses, owners } = suppress(candidates, keypoints, classes, threshold);
  const votesOfOwner = groupByKey(gatherRows(owners, 1, votes.keypoints), candidates.length);
  const { instances: _, likenesses: __, ...shownVotes } = votes;
  return {
    keypoints: {
      count: tree.count,
      positions: tree.points,
      descriptors,
      words,
      keypointOfPoint: gatherRows(invertOrder(tree.order), 1, grid.cellOfPoint),
    },
    votes: { ...shownVotes, strengths },
    candidates: candidates.map((candidate, index) =>
      statuses[index] === "found" && (wanted ?? candidate.classIndex) === candidate.classIndex
        ? { ...candidate, center: fitCenter(candidate, membersOf(votesOfOwner, index), votes, keypoints, model) }
        : candidate,
    ),
    statuses,
  };
}

/** An exact match, or else the one that differs only in letter case. */
function findClass({ classes }: Model, name: string): number {
  const names = classes.map((modelClass) => modelClass.name);
  const alike = names.filter((other) => other.toLowerCase() === name.toLowerCase());
  const index = names.indexOf(alike.length === 1 ? alike[0] : name);
  if (index < 0) throw new UsageError(`The model has no class "${name}". It has: ${names.join(", ")}.`);
  return index;
}

function explainNothing(
  model: Model,
  scene: Cloud,
  { words }: SceneKeypoints,
  best: Peak | undefined,
  threshold: number,
): string {
  const { min, max } = boundsOf(scene.positions);
  const smallest = Math.min(...model.classes.map(({ size }) => size));
  if (distance(min, max) < smallest / 4) {
    return `The scene is ${rounded(distance(min, max), 2)} across and the model's smallest object ${rounded(smallest, 2)}. Are they in the same unit?`;
  }
  if (words.filter((word) => word >= 0).length < words.length / 2) {
    return `Most points have too few neighbours within the model's normal radius of ${rounded(model.settings.normalRadius, 2)}. The scene is too sparse, or in another unit.`;
  }
  if (!best) return "No part of the scene looks like a part of the objects sought.";
  if (best.status === "outvoted") return `The best place for ${best.class} belongs to an object of another class.`;
  const weak = `The best score, ${best.score.toFixed(3)} for ${best.class}, is under the threshold of ${threshold}.`;
  return isPclModel(model)
    ? `${weak} A model from PCL needs the lengths it was trained with, and objects placed and turned as in training.`
    : weak;
}
