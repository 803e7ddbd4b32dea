import { numpy as np } from "@jax-js/jax";
import type { Arrays } from "../../../neural/device.ts";
import { squaredDistances } from "../../../neural/layers.ts";
import { type DcpConfig, ROUNDS } from "./config.ts";
import { embed, splitSides } from "./embedding.ts";
import { fitByMlp, fitBySquaring, type Motions, measureSpread } from "./head.ts";
import {
  type Affinities,
  compareSides,
  measureAffinities,
  mutualMatches,
  pointMutually,
  pointOnce,
} from "./pointer.ts";

/** True partners share a point by a Gaussian of this width. Beyond the reach, it more likely has none. */
const PARTNER_WIDTH_IN_SPACINGS = 0.45;
const PARTNER_REACH_IN_SPACINGS = 1.1;
const ROUND_MATCH_WEIGHT = 0.5;
const POSE_WEIGHT = 1;

/** The mean loss over a batch of `dcpLessons`. */
export function dcpLoss(config: DcpConfig, weights: Arrays, batch: Arrays): np.Array {
  const embedding = embed(config, weights, batch);
  const { source, target } = splitSides(batch.keypoints.ref);
  if (config.head === "mlp") return poseErrors(fitByMlp(weights, embedding), batch).mean();
  if (config.inputs === "absolute") {
    return poseErrors(fitBySquaring(measureSpread(source, pointOnce(embedding, target))), batch).mean();
  }

  const likeness = compareSides(weights, embedding);
  const { kinds, spacings, moved } = batch;
  const blind = measureAffinities(weights, likeness, { kinds: np.eye(1, ROUNDS.length), spacings, target });
  const round = measureAffinities(weights, likeness, { kinds, spacings, target, moved });
  const motions = fitBySquaring(measureSpread(source, pointMutually(mutualMatches(round), target.ref)));
  // The share of the round's starting error that is left, so that fine rounds count as much as coarse ones.
  const errorLeft = np.sqrt(poseErrors(motions, batch).add(1e-8)).div(batch.startErrors.ref);
  const truth = truePartners(batch, target);
  return matchingLoss(blind, truth)
    .add(matchingLoss(round, truth).mul(ROUND_MATCH_WEIGHT))
    .add(np.log1p(errorLeft).mean().mul(POSE_WEIGHT));
}

/** The paper's loss for each pair: |RᵀR_true − I|² + |t − t_true|². */
export function poseErrors({ rotations, shifts }: Motions, truth: Arrays): np.Array {
  const residuals = np.matmul(np.matrixTranspose(rotations), truth.rotations.ref).sub(np.eye(3));
  return np
    .square(residuals)
    .sum([1, 2])
    .add(np.square(shifts.sub(truth.shifts.ref)).sum(1));
}

/** The shares of true partners, summed over both directions, and each point's share of having none. */
type Partners = Record<"shares" | "sourceAlone" | "targetAlone", np.Array>;

function truePartners({ aligned, spacings }: Arrays, target: np.Array): Partners {
  const falloff = np.reciprocal(np.square(spacings.ref).mul(-2 * PARTNER_WIDTH_IN_SPACINGS ** 2)).reshape([-1, 1, 1]);
  const closeness = np.exp(np.maximum(squaredDistances(aligned.ref, target).mul(falloff), -40));
  const alone = Math.exp(-((PARTNER_REACH_IN_SPACINGS / PARTNER_WIDTH_IN_SPACINGS) ** 2) / 2);
  const [perSource, perTarget] = [2, 1].map((axis) => np.reciprocal(closeness.ref.sum(axis).add(alone)));
  return {
    shares: closeness.mul(perSource.ref.slice([], [], null).add(perTarget.ref.slice([], null))),
    sourceAlone: perSource.mul(alone),
    targetAlone: perTarget.mul(alone),
  };
}

/** The cross-entropy of each point's softmax over its possible partners and none, averaged over both clouds. */
function matchingLoss(found: Affinities, truth: Partners): np.Array {
  const perPoint = np
    .log(found.sourceTotals.ref)
    .add(np.log(found.targetTotals.ref))
    .sub(truth.sourceAlone.ref.mul(np.log(found.sourceSlack.ref)))
    .sub(truth.targetAlone.ref.mul(np.log(found.targetSlack.ref)))
    .sub(truth.shares.ref.mul(found.logits.ref).sum(2));
  return perPoint.mean().div(2);
}
