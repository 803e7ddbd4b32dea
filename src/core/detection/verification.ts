import { gatherRows } from "../arrays.ts";
import { type Axis, add, distance, scale as scaled, type Vec3 } from "../cloud/cloud.ts";
import { transformPoint } from "../cloud/pose.ts";
import { compose, rotate, translation } from "../cloud/rigid.ts";
import { type Context, stage } from "../context.ts";
import { boxAround } from "./box.ts";
import { fitStep, type Lead, type RigidFit } from "./rigid/fit.ts";
import { rankShapes } from "./rigid/shape.ts";
import type { Candidate } from "./score.ts";
import type { Findings } from "./search.ts";
import { DEFAULT_THRESHOLD } from "./threshold.ts";
import { isPclModel, isPrismModel, type Model, type OrientedBox, type Peak, type TrainingShape } from "./types.ts";

/** What a method takes for an object, or did until a stronger one took its keypoints. About the scene's origin. */
export interface Hypothesis extends Lead {
  readonly score: number;
  readonly isOutvoted: boolean;
  /** The keypoints that lie on it. */
  readonly region: Uint32Array;
  /** Set when it is plain that no rigid fit can hold. */
  readonly isBent?: boolean;
  readonly fit?: RigidFit;
}

/** What is left of some findings once they are verified. */
export type Verdicts = Omit<Findings, "tree" | "candidates">;

/** Beside the hypotheses, one more peak is tried for so many keypoints; past the usual number, for ten times as many. */
const KEYPOINTS_PER_LEAD = 400;
const LEAST_LEADS = 3;
const USUAL_LEADS = 28;
const LEAST_LEAD_SCORE = 0.02;
const SAME_LEAD_IN_SIZES = 0.25;
const CLEAR_SCORE = 0.3;
const ECHO_SHARE = 0.9;
const LEADS_PER_RANGE = 8;
/** A fit must keep this share of its keypoints once better ones have taken theirs, and any other hypothesis this. */
const LEAST_FREE_OF_FIT = 0.75;
const LEAST_FREE = 0.5;
/** PRISM fits only so many of a class's shapes to a lone object, so that its time does not follow their number. */
const LIKELY_SHAPES = 2;
/** A hypothesis fills a scene with this share of its keypoints. A fit must then cover the last share of it, and else of its voters. */
const MOST_OF_A_SCENE = 0.75;
const LEAST_FITTED_VOTERS = 0.8;
const LEAST_FITTED_SURFACE = 0.97;

/** The standing hypotheses, and then the strongest other peaks, as clutter can drown the votes of a rigid object. */
function chooseLeads(model: Model, standing: readonly Lead[], others: readonly Candidate[], keypoints: number): Lead[] {
  const byArea = keypoints / KEYPOINTS_PER_LEAD;
  const most = standing.length + Math.round(Math.max(LEAST_LEADS, Math.min(byArea, USUAL_LEADS + byArea / 10)));
  const leads = standing.map(({ classIndex, center, scale, voters }) => ({ classIndex, center, scale, voters }));
  for (const { classIndex, center, scale = 1, voters } of others) {
    if (leads.length === most) break;
    const near = SAME_LEAD_IN_SIZES * scale * model.classes[classIndex].size;
    if (!leads.some((lead) => lead.classIndex === classIndex && distance(lead.center, center) < near))
      leads.push({ classIndex, center, scale, voters });
  }
  return leads;
}

/** The peaks that do not have nearly all their voters on objects that are plain to see. */
function withoutEchoes(peaks: readonly Candidate[], standing: readonly Hypothesis[], keypoints: number): Candidate[] {
  const isClear = new Uint8Array(keypoints);
  for (const { region, score } of standing)
    if (score >= CLEAR_SCORE) for (const keypoint of region) isClear[keypoint] = 1;
  return peaks.filter(
    ({ voters }) => voters.reduce((count, voter) => count + isClear[voter], 0) < ECHO_SHARE * voters.length,
  );
}

/** Whether a hypothesis is an object that the scene holds alone. */
function fillsScene({ score, region }: Hypothesis, keypoints: number): boolean {
  return score >= DEFAULT_THRESHOLD && region.length > MOST_OF_A_SCENE * keypoints;
}

/** A fit that leaves out part of a good hypothesis has found the body of a bent animal, or the top of another table. */
function takesInAll(fit: RigidFit, hypothesis: Hypothesis | undefined, keypoints: number): boolean {
  if (!hypothesis || hypothesis.score < DEFAULT_THRESHOLD) return true;
  const onShape = new Set(fit.region);
  const fitted = (listed: Uint32Array): number =>
    listed.filter((keypoint) => onShape.has(keypoint)).length / listed.length;
  const mustBeWhole = !fit.testimony.mayLeaveOut && fillsScene(hypothesis, keypoints);
  return mustBeWhole
    ? fitted(hypothesis.region) >= LEAST_FITTED_SURFACE
    : fitted(hypothesis.voters) >= LEAST_FITTED_VOTERS;
}

/**
 * Fits the training shapes to the hypotheses and to some other peaks, and then shares out the keypoints: first among
 * the rigid fits that hold, best first, and then among the rest.
 */
export async function verify(
  model: Model,
  { tree, candidates: otherPeaks, hypotheses, ...evidence }: Findings,
  context: Context,
): Promise<Verdicts> {
  if (isPclModel(model) || !model.shapes) return { ...evidence, hypotheses };
  const standing = hypotheses.filter(({ region, score }) => region.length > 0 && score >= LEAST_LEAD_SCORE);
  const isExplained = standing.some((hypothesis) => fillsScene(hypothesis, tree.count));
  const leads = chooseLeads(
    model,
    standing,
    isExplained ? [] : withoutEchoes(otherPeaks, standing, tree.count),
    tree.count,
  );
  const { shapes } = model;
  const shapesToTry = ({ classIndex, scale }: Lead, index: number): number[] => {
    if (standing[index]?.isBent) return [];
    const own = [...shapes.keys()].filter((shape) => shapes[shape].classIndex === classIndex);
    const isAlone = index < standing.length && fillsScene(standing[index], tree.count);
    if (!isPrismModel(model) || !isAlone || own.length <= LIKELY_SHAPES) return own;
    return rankShapes(shapes, own, gatherRows(tree.points, 3, standing[index].region), scale).slice(0, LIKELY_SHAPES);
  };
  const request = {
    leads: leads.map((lead, index) => ({ ...lead, own: shapesToTry(lead, index) })),
    shapes,
    tree,
    up: model.settings.up,
  };
  const tried = (
    await stage(context, "Fitting poses", 0, 1).map(fitStep, request, { count: leads.length, size: LEADS_PER_RANGE })
  ).flat();
  const fits = tried.map((fit, index) => (fit && takesInAll(fit, standing[index], tree.count) ? fit : null));
  const fitted = fits.flatMap((fit, index) => {
    if (!fit) return [];
    const center = transformPoint(fit.sceneFromShape, [0, 0, 0]);
    const score = Math.max(Math.min(1, fit.testimony.share), standing[index]?.score ?? 0);
    return [{ ...leads[index], center, score, isOutvoted: false, region: fit.region, fit }];
  });

  const isTaken = new Uint8Array(tree.count);
  const claim = (hypothesis: Hypothesis, leastFree: number): Hypothesis => {
    const region = hypothesis.region.filter((keypoint) => !isTaken[keypoint]);
    if (region.length < leastFree * hypothesis.region.length)
      return { ...hypothesis, isOutvoted: true, region: new Uint32Array(0) };
    for (const keypoint of region) isTaken[keypoint] = 1;
    return { ...hypothesis, region };
  };
  const rigid = fitted
    .sort((a, b) => b.fit.testimony.merit - a.fit.testimony.merit)
    .map((hypothesis) => claim(hypothesis, LEAST_FREE_OF_FIT))
    .filter(({ isOutvoted }) => !isOutvoted);
  const replaced = new Set(standing.filter((_, index) => fits[index]));
  const rest = hypotheses.filter((hypothesis) => !replaced.has(hypothesis));
  return { ...evidence, hypotheses: [...rigid, ...rest.map((hypothesis) => claim(hypothesis, LEAST_FREE))] };
}

function posedBox({ points }: TrainingShape, { sceneFromShape }: RigidFit, scale: number, model: Model): OrientedBox {
  const { center, axes, sides } = boxAround(points, upOf(model));
  const [first, second, third] = axes.map((axis) => scaled(rotate(sceneFromShape, axis), 1 / scale));
  return { center: transformPoint(sceneFromShape, center), axes: [first, second, third], sides: scaled(sides, scale) };
}

function upOf(model: Model): Axis | null {
  return isPclModel(model) ? null : model.settings.up;
}

/** A hypothesis in the file's coordinates, with its box and pose. `positions` are the keypoints'. */
export function reportPeak(
  { classIndex, center, score, scale, voters, region, isOutvoted, fit }: Hypothesis,
  model: Model,
  positions: Float32Array,
  origin: Vec3,
  threshold: number,
): Peak {
  const shape = fit && !isPclModel(model) ? model.shapes?.[fit.shape] : undefined;
  const box =
    fit && shape
      ? posedBox(shape, fit, scale, model)
      : boxAround(gatherRows(positions, 3, region.length > 0 ? region : voters), upOf(model));
  return {
    class: model.classes[classIndex].name,
    center: add(origin, center),
    score,
    box: { ...box, center: add(origin, box.center) },
    pose: fit && shape ? compose(translation(origin), fit.sceneFromShape, translation(scaled(shape.center, -1))) : null,
    example: shape ? { index: shape.example, name: shape.name } : null,
    scale,
    classIndex,
    status: isOutvoted ? "outvoted" : score < threshold ? "weak" : "found",
    voters,
    support: region,
  };
}
