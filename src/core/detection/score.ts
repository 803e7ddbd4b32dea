import { squaredDistanceTo, type Vec3 } from "../cloud/cloud.ts";
import { measureRoughness } from "../features/roughness.ts";
import type { PointTree } from "../spatial/tree.ts";
import type { ModelClass } from "./types.ts";
import { kernel } from "./vote-space.ts";
import type { CastVotes } from "./voting.ts";
import type { VoteWeights } from "./weights.ts";

/** A maximum of one class's votes, about the scene's origin. */
export interface Candidate {
  readonly classIndex: number;
  readonly center: Vec3;
  readonly score: number;
  /** See `Detection.scale`. It is 1 when not given. */
  readonly scale?: number;
  /** The keypoints that vote for it, in ascending order, and what each adds. */
  readonly voters: Uint32Array;
  readonly support: Float32Array;
}

export interface Evidence {
  readonly votes: CastVotes;
  readonly weights: VoteWeights;
  /** The scene's keypoints. */
  readonly tree: PointTree;
  readonly classes: readonly ModelClass[];
  /** Peaks that score less need no closer look. */
  readonly threshold: number;
}

export interface Maximum {
  readonly classIndex: number;
  readonly center: Vec3;
  /** The kernel's radius, and the class's votes within it, in ascending order. */
  readonly radius: number;
  readonly nearVotes: Uint32Array;
  /** How far the maximum stands above the votes around it, from 0 to 1. */
  readonly contrast: number;
}

/** About this many voters can agree by chance. A peak with no more loses half its score. */
const CHANCE_VOTERS = 10;
/** Voters may be this rough, or rougher than their class by the margin. A further margin makes them scatter. */
const SURFACE_ROUGHNESS = 0.08;
const ROUGHNESS_MARGIN = 0.025;
/** The most that scatter scores by chance, which a peak in scatter therefore loses. */
const SCATTER_SCORE = 0.15;

/** The share of a whole object that votes for a centre, discounted where that could be chance. */
export function scorePeak(
  { votes, weights, tree, classes, threshold }: Evidence,
  { classIndex, center, radius, contrast, nearVotes }: Maximum,
): Candidate {
  const keypoints = new Uint32Array(nearVotes.length);
  const worths = new Float32Array(nearVotes.length);
  const words = new Uint32Array(nearVotes.length);
  let last = -1;

  for (let index = 0; index < nearVotes.length; index++) {
    const vote = nearVotes[index];
    const squared = squaredDistanceTo(votes.positions, vote, center) / (radius * radius);
    const worth = votes.weights[vote] * kernel(squared);

    if (worth === 0) continue;
    // A keypoint counts once, with its best vote.
    if (last < 0 || keypoints[last] !== votes.keypoints[vote]) keypoints[++last] = votes.keypoints[vote];
    if (worth <= worths[last]) continue;
    worths[last] = worth;
    words[last] = weights.words[votes.instances[vote]];
  }
  const voters = keypoints.slice(0, last + 1);
  const support = worths.slice(0, last + 1);

  const wordCount = weights.wordShares.length / classes.length;
  const share = shareOfObject(
    support,
    words,
    weights.wordShares.subarray(classIndex * wordCount, (classIndex + 1) * wordCount),
  );

  const raw = share * contrast * beyondChance(support) || 0;
  const score =
    raw < threshold ? raw : discountScatter(raw, measureRoughness(tree, voters), classes[classIndex].roughness);
  return { classIndex, center, score, voters, support };
}

/** A word counts at most for its share of the class, so a wide floor cannot stand in for an object with a flat side. */
function shareOfObject(support: Float32Array, words: Uint32Array, wordShares: Float32Array): number {
  const supportOfWord = new Float64Array(wordShares.length);
  for (let voter = 0; voter < support.length; voter++) supportOfWord[words[voter]] += support[voter];
  return supportOfWord.reduce((sum, worth, word) => sum + Math.min(worth, wordShares[word]), 0);
}

export function beyondChance(support: Float32Array): number {
  // (Σw)² / Σw² is how many equal voters would give as steady a sum.
  const equalVoters =
    support.reduce((sum, worth) => sum + worth, 0) ** 2 / support.reduce((sum, worth) => sum + worth ** 2, 0);
  return equalVoters / (equalVoters + CHANCE_VOTERS);
}

/** The rim of scatter looks like a head or a paw at the scale of the descriptor, so a peak in scatter loses score. */
export function discountScatter(score: number, roughness: number, classRoughness: number): number {
  const allowed = Math.max(SURFACE_ROUGHNESS, classRoughness + ROUGHNESS_MARGIN);
  const scatter = Math.max(0, Math.min(1, (roughness - allowed) / ROUGHNESS_MARGIN));
  return Math.max(score - SCATTER_SCORE * scatter, 0) || 0;
}
