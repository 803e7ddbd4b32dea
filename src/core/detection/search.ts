import { requireAnalysable } from "../cloud/checks.ts";
import { boundsOf, type Cloud, distance } from "../cloud/cloud.ts";
import type { Context } from "../context.ts";
import { UsageError } from "../errors.ts";
import type { PointTree } from "../spatial/tree.ts";
import { rounded } from "../text.ts";
import { portion } from "./batches.ts";
import { matchClassName } from "./class-name.ts";
import { searchAsIsm } from "./ism.ts";
import { searchAsPcl } from "./pcl/search.ts";
import type { PrismSearchOptions } from "./prism/options.ts";
import { searchWithPrism } from "./prism/pieces.ts";
import type { Candidate } from "./score.ts";
import { detectionsAmong, explainWeak } from "./threshold.ts";
import { LEAST_OBJECT_POINTS } from "./train.ts";
import { isPclModel, isPrismModel, type Model, type Peak, type SceneKeypoints, type SearchResult } from "./types.ts";
import { type Hypothesis, reportPeak, type Verdicts, verify } from "./verification.ts";
import { overviewOfVotes } from "./vote-overview.ts";

export { DEFAULT_THRESHOLD } from "./threshold.ts";

export interface SearchOptions extends PrismSearchOptions {
  readonly threshold: number;
  /** Report this class only. In a trained model, the others still compete for the scene's keypoints. */
  readonly class?: string;
}

/** Every search goes down to this score, so the threshold only decides which of its peaks count. */
const LEAST_THRESHOLD = 0.02;

export interface Quest {
  /** Peaks that score less may be passed over. */
  readonly threshold: number;
  /** The index of the one class to report, or null for all. */
  readonly wanted: number | null;
}

/** What each kind of model makes of a scene. */
export interface Findings extends Pick<SearchResult, "keypoints" | "votes" | "features"> {
  /** Of the keypoints that are not on the ground. */
  readonly tree: PointTree;
  /** The peaks of the votes, best first, and the objects that are left when those have competed. */
  readonly candidates: readonly Candidate[];
  readonly hypotheses: readonly Hypothesis[];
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
  const quest = { threshold: Math.min(threshold, LEAST_THRESHOLD), wanted };
  const { hypotheses, ...evidence } = await searchByMethod(model, scene, options, quest, context);
  const { keypoints, votes } = evidence;

  const peaks: Peak[] = [];
  const stands = ({ score, isOutvoted }: Hypothesis): boolean => !isOutvoted && score >= quest.threshold;
  const shownClasses = new Set(hypotheses.filter(stands).map(({ classIndex }) => classIndex));
  for (const hypothesis of hypotheses.toSorted((a, b) => b.score - a.score)) {
    const { classIndex } = hypothesis;
    if ((wanted ?? classIndex) !== classIndex || (!stands(hypothesis) && shownClasses.has(classIndex))) continue;
    shownClasses.add(classIndex);
    peaks.push(reportPeak(hypothesis, model, keypoints.positions, scene.origin, threshold));
  }
  const detections = detectionsAmong(peaks);
  return {
    detections,
    reason: detections.length > 0 ? null : explainNothing(model, scene, keypoints, peaks[0], threshold),
    threshold,
    leastThreshold: quest.threshold,
    peaks,
    origin: scene.origin,
    ...evidence,
    overview: overviewOfVotes(votes, model.classes.length, threshold),
  };
}

async function searchByMethod(
  model: Model,
  scene: Cloud,
  { search, minScale, maxScale }: PrismSearchOptions,
  quest: Quest,
  context: Context,
): Promise<Verdicts> {
  if (isPrismModel(model)) return searchWithPrism(model, scene, { ...quest, search, minScale, maxScale }, context);
  if ((search ?? minScale ?? maxScale) !== undefined)
    throw new UsageError(
      "Only a model trained with the method prism has a choice of peak search and a range of scales.",
    );
  const searching = portion(context, 0, 0.9);
  const findings = await (isPclModel(model)
    ? searchAsPcl(model, scene, quest, searching)
    : searchAsIsm(model, scene, quest, searching));
  return verify(model, findings, portion(context, 0.9, 1));
}

function findClass({ classes }: Model, name: string): number {
  const names = classes.map((modelClass) => modelClass.name);
  const index = names.indexOf(matchClassName(names, name));
  if (index < 0) throw new UsageError(`The model has no class "${name}". It has: ${names.join(", ")}.`);
  return index;
}

function explainNothing(
  model: Model,
  scene: Cloud,
  { words, onGround = 0 }: SceneKeypoints,
  best: Peak | undefined,
  threshold: number,
): string {
  const { min, max } = boundsOf(scene.positions);
  const smallest = Math.min(...model.classes.map(({ size }) => size));
  if (distance(min, max) < smallest / 4) {
    return `The scene is ${rounded(distance(min, max), 2)} across and the model's smallest object ${rounded(smallest, 2)}. Are they in the same unit?`;
  }
  if (onGround > 0 && words.length - onGround < LEAST_OBJECT_POINTS)
    return "No part of the scene stands out from its floors and walls.";
  if (words.filter((word) => word >= 0).length < (words.length - onGround) / 2) {
    return `Most points have too few neighbours within the model's normal radius of ${rounded(model.settings.normalRadius, 2)}. The scene is too sparse, or in another unit.`;
  }
  if (!best) return "No part of the scene looks like a part of the objects sought.";
  if (best.status === "outvoted") return `The best place for ${best.class} belongs to an object of another class.`;
  const weak = explainWeak(best, threshold);
  return isPclModel(model)
    ? `${weak} A model from PCL needs the lengths it was trained with, and objects placed and turned as in training.`
    : weak;
}
