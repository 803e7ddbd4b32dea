import { nn, numpy as np } from "@jax-js/jax";
import type { Arrays } from "../../../neural/device.ts";
import { dotRows, linear, squaredDistances, unitRows } from "../../../neural/layers.ts";
import { splitSides } from "./embedding.ts";

/** Where each source point's soft match lies, [batch, point, 3], and how much it counts in the fit, [batch, point]. */
export type Pointing = Record<"partners" | "confidences", np.Array>;

/** The paper's pointer, [batch, source point, target point]: m(xᵢ, Y) = softmax(Φ_Y Φ_xᵢᵀ / √width). */
export function softMatches(embedding: np.Array): np.Array {
  const width = embedding.shape[2];
  const { source, target } = splitSides(embedding);
  return nn.softmax(dotRows(source.div(Math.sqrt(width)), target));
}

export function pointOnce(embedding: np.Array, target: np.Array): Pointing {
  return { partners: np.matmul(softMatches(embedding), target), confidences: np.ones(target.shape.slice(0, 2)) };
}

/** What every round of matching reads: the cosines between descriptors, and how likely each point is to have no partner. */
export type Likeness = Record<"cosines" | "sourceDoubts" | "targetDoubts", np.Array>;

export function describePoints(weights: Arrays, embedding: np.Array): np.Array {
  return unitRows(linear(weights, "matcher.descriptor", embedding));
}

export function compareSides(weights: Arrays, embedding: np.Array): Likeness {
  const { source, target } = splitSides(describePoints(weights, embedding.ref));
  const doubts = splitSides(linear(weights, "matcher.doubt", embedding).slice([], [], 0));
  return { cosines: dotRows(source, target), sourceDoubts: doubts.source, targetDoubts: doubts.target };
}

/** One round for each of a batch. */
export interface RoundInputs {
  /** Each row has a 1 at its place in `ROUNDS`. */
  readonly kinds: np.Array;
  /** The keypoints' spacing, [batch]. */
  readonly spacings: np.Array;
  readonly target: np.Array;
  /** The source's keypoints under the pose so far. A blind round has none. */
  readonly moved?: np.Array;
}

/** Each pair's affinity is exp(logit). A point's total is the sum of its affinities and its slack, for no partner. */
export type Affinities = Record<
  "logits" | "affinities" | "sourceSlack" | "targetSlack" | "sourceTotals" | "targetTotals",
  np.Array
>;

/** A round has only four numbers of its own to learn. Stored smaller, they learn this much faster than the layers. */
const ROUND_GAIN = 5;
const TYPICAL_SPACING = 0.1;
/** Keeps the squares of affinities within float32. */
const LEAST_LOGIT = -40;

/** logitᵢⱼ = sharpness·(cosineᵢⱼ − 1) − nearness·|moved xᵢ − yⱼ|², with each kind of round's own learned factors. */
export function measureAffinities(weights: Arrays, likeness: Likeness, round: RoundInputs): Affinities {
  const learned = (name: string): np.Array =>
    round.kinds.ref.mul(weights[`matcher.${name}`].ref).sum(-1, { keepdims: true }).mul(ROUND_GAIN);
  let logits = likeness.cosines.ref.sub(1).mul(np.exp(learned("sharpness")).slice([], [], null));
  if (round.moved) {
    const sparseness = np.log(round.spacings.ref.div(TYPICAL_SPACING)).slice([], null);
    const nearness = np.exp(learned("nearness").sub(learned("spacing").mul(sparseness)));
    logits = logits.sub(squaredDistances(round.moved.ref, round.target.ref).mul(nearness.slice([], [], null)));
  }
  const affinities = np.exp(np.maximum(logits.ref, LEAST_LOGIT));
  const [sourceSlack, targetSlack] = [likeness.sourceDoubts, likeness.targetDoubts].map((doubts) =>
    np.exp(doubts.ref.add(learned("slack"))),
  );
  return {
    logits,
    sourceTotals: affinities.ref.sum(2).add(sourceSlack.ref),
    targetTotals: affinities.ref.sum(1).add(targetSlack.ref),
    affinities,
    sourceSlack,
    targetSlack,
  };
}

/** The chance that two points choose each other: the product of the softmaxes over the target and over the source. */
export function mutualMatches({ affinities, sourceTotals, targetTotals }: Affinities): np.Array {
  return np
    .square(affinities.ref)
    .mul(np.reciprocal(sourceTotals.ref).slice([], [], null))
    .mul(np.reciprocal(targetTotals.ref).slice([], null));
}

export function pointMutually(matches: np.Array, target: np.Array): Pointing {
  const [batch, count] = target.shape;
  // A fourth column of ones sums the matches in the same product.
  const sums = np.matmul(matches, np.concatenate([target, np.ones([batch, count, 1])], -1));
  const confidences = sums.ref.slice([], [], 3).add(1e-12);
  return { partners: sums.slice([], [], [0, 3]).div(confidences.ref.slice([], [], null)), confidences };
}
