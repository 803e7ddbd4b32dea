import { concatenate, type Groups, groupByKey, membersOf } from "../../arrays.ts";
import type { Cloud } from "../../cloud/cloud.ts";
import { type Context, stage } from "../../context.ts";
import { type DescribedScene, describeCleared, thinAgain } from "../scene.ts";
import type { Candidate } from "../score.ts";
import { scaleLengths } from "../settings.ts";
import type { ViewCodebook } from "../types.ts";
import type { Hypothesis } from "../verification.ts";
import { findObjects, type SeenObject } from "../views/objects.ts";
import { castViewVotes } from "../views/voting.ts";
import { combineWeights } from "../weights.ts";
import type { Proposals } from "./search.ts";

/** For each keypoint of one thinning of a scene, those of another that stand for the same points. None is listed twice. */
export function findStandIns(from: DescribedScene, to: DescribedScene): Groups {
  const fromCount = from.keypoints.tree.count;
  const counterparts = new Int32Array(to.keypoints.tree.count).fill(-1);
  to.keypointOfPoint.forEach((keypoint, point) => {
    const other = from.keypointOfPoint[point];
    if (other < fromCount && keypoint < counterparts.length) counterparts[keypoint] = other;
  });
  return groupByKey(counterparts, fromCount);
}

function carry(keypoints: Uint32Array, standIns: Groups): Uint32Array {
  return concatenate([
    new Uint32Array(0),
    ...Array.from(keypoints, (keypoint) => membersOf(standIns, keypoint)),
  ]).sort();
}

/** Candidates with their voters named among other keypoints. One that keeps no voter is left out. */
export function carryCandidates(candidates: readonly Candidate[], standIns: Groups): Candidate[] {
  const worths = new Float32Array(standIns.members.reduce((most, member) => Math.max(most, member + 1), 0));
  return candidates.flatMap((candidate) => {
    candidate.voters.forEach((voter, rank) => {
      for (const other of membersOf(standIns, voter)) worths[other] = candidate.support[rank];
    });
    const voters = carry(candidate.voters, standIns);
    return voters.length > 0
      ? { ...candidate, voters, support: Float32Array.from(voters, (voter) => worths[voter]) }
      : [];
  });
}

/** The views of objects of `scale` times the size. Codes and areas have no unit, and stay. */
export function scaleViews(views: ViewCodebook, scale: number): ViewCodebook {
  if (scale === 1) return views;
  const { settings, classes, instances } = views;
  const scaled = (values: Float32Array): Float32Array => values.map((value) => scale * value);
  return {
    ...views,
    settings: { ...settings, ...scaleLengths(settings, scale) },
    classes: classes.map((modelClass) => ({ ...modelClass, size: scale * modelClass.size })),
    instances: { ...instances, directions: scaled(instances.directions), positions: scaled(instances.positions) },
  };
}

/**
 * One word a keypoint is enough to find the things in a one-sided scan, but not to tell a flank from a stone. So each
 * peak only marks a stretch of surface, which the views name and score. The results are among the first pass's keypoints.
 */
export async function examinePeaks(
  views: ViewCodebook,
  scene: Cloud,
  passes: readonly Proposals[],
  context: Context,
): Promise<Hypothesis[]> {
  const hypotheses: SeenObject[] = [];
  for (const [index, { described, features, candidates }] of passes.entries()) {
    const part = (from: number, to: number): Context =>
      stage(context, "", (index + from) / passes.length, (index + to) / passes.length);
    const { scale } = features;
    const model = scaleViews(views, scale);
    const cleared = thinAgain(scene, { ...described, tree: described.keypoints.tree }, model.settings);
    const seen = await describeCleared(scene.name, cleared, model.settings, part(0, 0.6));
    const { keypoints } = seen;
    const ballot = await castViewVotes({ keypoints, model, perArea: combineWeights(model).perArea }, part(0.6, 1));
    const back = findStandIns(seen, passes[0].described);
    for (const object of findObjects(
      carryCandidates(candidates, findStandIns(described, seen)),
      keypoints,
      ballot,
      model,
    ))
      hypotheses.push({ ...object, scale, voters: carry(object.voters, back), region: carry(object.region, back) });
  }
  // The first to come keeps its keypoints. Too small a scale sees more of its object, but its votes agree less.
  const merit = ({ score, agreement }: SeenObject): number => Math.sqrt(score) * agreement;
  return hypotheses.sort((a, b) => merit(b) - merit(a));
}
