import type { Cloud } from "../../cloud/cloud.ts";
import { type Context, stage } from "../../context.ts";
import { estimateNormals } from "../../features/normals.ts";
import { findPeaks } from "../peaks.ts";
import type { Findings, Quest } from "../search.ts";
import { suppress } from "../suppression.ts";
import type { PclModel } from "../types.ts";
import { describeAsPcl } from "./keypoints.ts";
import { pclPeakStep } from "./peaks.ts";
import { castPclVotes, chooseWords, listBallots } from "./voting.ts";

/** PCL's own votes and peaks, scored and suppressed as a trained model's are. One class, when wanted, has no rivals. */
export async function searchAsPcl(
  model: PclModel,
  scene: Cloud,
  { threshold, wanted }: Quest,
  context: Context,
): Promise<Findings> {
  const { classes, settings } = model;
  const keypoints = await describeAsPcl(scene, settings, stage(context, "Describing shapes", 0, 0.6));
  const { tree, keypointOfPoint } = keypoints;
  const { words, descriptors } = await chooseWords(keypoints, model, stage(context, "Voting", 0.6, 0.7));
  const ballots = listBallots(model, words, scene.name);
  const votes = castPclVotes(keypoints, words, model, ballots);
  const request = { model, ballots, votes, tree, words, threshold };
  const peaks = await findPeaks(pclPeakStep, request, classes.length, stage(context, "Finding peaks", 0.7, 0.95));
  const candidates = peaks.candidates.filter(({ classIndex }) => wanted === null || classIndex === wanted);

  // A sigma is about a twentieth of an object, as is the radius within which a trained model links keypoints.
  const linkRadius = Math.min(
    settings.featureRadius,
    Math.max(2 * settings.voxel, Math.min(...classes.map(({ sigma }) => sigma))),
  );
  const { links } = await estimateNormals(tree, linkRadius, stage(context, "Finding peaks", 0.95, 1));
  return {
    keypoints: { count: tree.count, positions: tree.points, descriptors, words, keypointOfPoint },
    votes: { ...votes, strengths: peaks.strengths },
    candidates,
    tree,
    hypotheses: suppress(candidates, { tree, links }, classes, threshold).hypotheses,
  };
}
