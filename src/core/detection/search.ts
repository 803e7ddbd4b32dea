import { gatherRows, groupByKey, invertOrder, membersOf } from "../arrays.ts";
import { requireAnalysable } from "../cloud/checks.ts";
import { add, boundsOf, type Cloud, distance } from "../cloud/cloud.ts";
import { type Context, stage } from "../context.ts";
import { UsageError } from "../errors.ts";
import { rounded } from "../text.ts";
import { fitCenter } from "./center-fit.ts";
import { chooseKeypoints, describeKeypoints, type Keypoints } from "./keypoints.ts";
import { findPeaks } from "./peaks.ts";
import { suppress } from "./suppression.ts";
import { LEAST_OBJECT_POINTS } from "./train.ts";
import type { Peak, SearchResult, TrainedModel } from "./types.ts";
import { castVotes } from "./voting.ts";
import { combineWeights } from "./weights.ts";

export interface SearchOptions {
  readonly threshold: number;
  /** Report this class only. The others still compete for the scene's keypoints. */
  readonly class?: string;
}

/** Planes, noise and unrelated shapes stay under this; an unseen pose with a third cut away passes it. */
export const DEFAULT_THRESHOLD = 0.06;

/** Finds the objects of every class of a model in a scene, wherever they lie and however they are turned. */
export async function searchScene(
  model: TrainedModel,
  scene: Cloud,
  options: SearchOptions,
  context: Context,
): Promise<SearchResult> {
  const { classes, settings } = model;
  const { threshold } = options;
  const wanted = options.class === undefined ? null : findClass(model, options.class);
  requireAnalysable(scene, LEAST_OBJECT_POINTS);

  const describing = stage(context, "Describing shapes", 0, 0.6);
  const grid = chooseKeypoints(scene, settings.voxel);
  const keypoints = await describeKeypoints(scene.name, grid.centroids, settings, describing);
  const weights = combineWeights(model);
  const { words, votes } = await castVotes(
    { keypoints, model, perArea: weights.perArea },
    stage(context, "Voting", 0.6, 0.85),
  );
  const { candidates, strengths } = await findPeaks(
    { votes, weights, tree: keypoints.tree, classes, threshold },
    stage(context, "Finding peaks", 0.85, 1),
  );
  const { statuses, owners } = suppress(candidates, keypoints, classes, threshold);
  const votesOfOwner = groupByKey(gatherRows(owners, 1, votes.keypoints), candidates.length);

  const peaks: Peak[] = [];
  const shownClasses = new Set<number>();
  candidates.forEach((candidate, index) => {
    const { classIndex, score, voters } = candidate;
    const status = statuses[index];
    if ((wanted !== null && classIndex !== wanted) || (status !== "found" && shownClasses.has(classIndex))) return;
    shownClasses.add(classIndex);
    const center =
      status === "found"
        ? fitCenter(candidate, membersOf(votesOfOwner, index), votes, keypoints, model)
        : candidate.center;
    peaks.push({
      class: classes[classIndex].name,
      center: add(scene.origin, center),
      score,
      classIndex,
      status,
      voters,
    });
  });
  const detections = peaks
    .filter(({ status }) => status === "found")
    .map((peak) => ({ class: peak.class, center: peak.center, score: peak.score }));

  const { tree, descriptors } = keypoints;
  const { instances: _, likenesses: __, ...shownVotes } = votes;
  return {
    detections,
    reason: detections.length > 0 ? null : explainNothing(model, scene, keypoints, peaks[0], threshold),
    threshold,
    peaks,
    origin: scene.origin,
    keypoints: {
      count: tree.count,
      positions: tree.points,
      descriptors,
      words,
      keypointOfPoint: gatherRows(invertOrder(tree.order), 1, grid.cellOfPoint),
    },
    votes: { ...shownVotes, strengths },
  };
}

/** An exact match, or else the one that differs only in letter case. */
function findClass({ classes }: TrainedModel, name: string): number {
  const names = classes.map((modelClass) => modelClass.name);
  const alike = names.filter((other) => other.toLowerCase() === name.toLowerCase());
  const index = names.indexOf(alike.length === 1 ? alike[0] : name);
  if (index < 0) throw new UsageError(`The model has no class "${name}". It has: ${names.join(", ")}.`);
  return index;
}

function explainNothing(
  model: TrainedModel,
  scene: Cloud,
  { isDescribed }: Keypoints,
  best: Peak | undefined,
  threshold: number,
): string {
  const { min, max } = boundsOf(scene.positions);
  const smallest = Math.min(...model.classes.map(({ size }) => size));
  if (distance(min, max) < smallest / 4) {
    return `The scene is ${rounded(distance(min, max), 2)} across and the model's smallest object ${rounded(smallest, 2)}. Are they in the same unit?`;
  }
  if (isDescribed.reduce((sum, flag) => sum + flag, 0) < isDescribed.length / 2) {
    return `Most points have too few neighbours within the model's normal radius of ${rounded(model.settings.normalRadius, 2)}. The scene is too sparse, or in another unit.`;
  }
  if (!best) return "No part of the scene looks like a part of the objects sought.";
  if (best.status === "outvoted") return `The best place for ${best.class} belongs to an object of another class.`;
  return `The best score, ${best.score.toFixed(3)} for ${best.class}, is under the threshold of ${threshold}.`;
}
