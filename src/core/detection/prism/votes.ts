import { squaredDistanceTo, type Vec3 } from "../../cloud/cloud.ts";
import { findSlotsNearPoint, type PointTree } from "../../spatial/tree.ts";
import { kernel } from "../vote-space.ts";
import { placeVote } from "../voting.ts";
import { type Features, GAUSSIANS_PER_WORD, type PrismModel } from "./model.ts";
import { squaredMiss, writeInvariant } from "./window.ts";

export type Mixtures = Pick<PrismModel, "gaussians" | "weights" | "classes">;

/** The voting view: Gaussians carried from their features' frames into the scene, in ascending order of feature. */
export interface GaussianVotes {
  readonly count: number;
  readonly positions: Float32Array;
  readonly radii: Float32Array;
  readonly weights: Float32Array;
  readonly features: Uint32Array;
}

/** A scene's features, ready to vote anywhere. */
export class Electorate {
  readonly mixtures: Mixtures;
  readonly features: Features;
  /** The features, in their own order. */
  readonly tree: PointTree;
  /** No feature's votes are felt farther from it than this. */
  readonly reach: number;
  /** The Gaussians' means at the features' scale. */
  readonly directions: Float32Array;
  private votes = allocateVotes(0);

  constructor(mixtures: Mixtures, features: Features, tree: PointTree) {
    const { gaussians } = mixtures;
    this.mixtures = mixtures;
    this.features = features;
    this.tree = tree;
    this.directions = new Float32Array((3 * gaussians.length) / 4);
    let reach = 0;
    for (let gaussian = 0; 4 * gaussian < gaussians.length; gaussian++) {
      let squared = 0;
      for (let axis = 0; axis < 3; axis++) {
        this.directions[3 * gaussian + axis] = features.scale * gaussians[4 * gaussian + axis];
        squared += gaussians[4 * gaussian + axis] ** 2;
      }
      reach = Math.max(reach, Math.sqrt(squared) + gaussians[4 * gaussian + 3]);
    }
    this.reach = features.scale * reach;
  }

  /** All votes for a class that are felt within `margin` of `center`. They are valid until the next call. */
  votesNear(classIndex: number, center: Vec3, margin: number): GaussianVotes {
    const runs = findSlotsNearPoint(this.tree, center, this.reach + margin);
    const most = GAUSSIANS_PER_WORD * runs.reduce((sum, slot, at) => sum + (at % 2 ? slot : -slot), 0);
    if (this.votes.weights.length < most) this.votes = allocateVotes(2 * most);
    let count = 0;
    for (let run = 0; run < runs.length; run += 2)
      count = this.castRun(runs[run], runs[run + 1], { classIndex, center, margin }, count);
    return { ...this.votes, count };
  }

  private castRun(
    start: number,
    end: number,
    { classIndex, center, margin }: { classIndex: number; center: Vec3; margin: number },
    firstVote: number,
  ): number {
    const { features, votes, directions } = this;
    const { gaussians, weights, classes } = this.mixtures;
    const { positions, frames, words, masses, scale } = features;
    const invariant = new Float32Array(3);
    const ownMargin = margin / scale;
    let count = firstVote;
    for (let feature = start; feature < end; feature++) {
      if (masses[feature] === 0) continue;
      writeInvariant(features, feature, center, invariant);
      const first = GAUSSIANS_PER_WORD * words[feature];
      for (let gaussian = first; gaussian < first + GAUSSIANS_PER_WORD; gaussian++) {
        const radius = gaussians[4 * gaussian + 3];
        if (radius === 0) continue;
        if (squaredMiss(gaussians, gaussian, invariant) >= (radius + ownMargin) * (radius + ownMargin)) continue;
        const weight = weights[classes.length * gaussian + classIndex];
        if (weight === 0) continue;
        placeVote(positions, frames, feature, directions, gaussian, votes.positions, count);
        votes.radii[count] = scale * radius;
        votes.weights[count] = masses[feature] * weight;
        votes.features[count++] = feature;
      }
    }
    return count;
  }
}

function allocateVotes(count: number): GaussianVotes {
  return {
    count,
    positions: new Float32Array(3 * count),
    radii: new Float32Array(count),
    weights: new Float32Array(count),
    features: new Uint32Array(count),
  };
}

/** What one vote adds to the score at a place. */
export function worthAt({ positions, radii, weights }: GaussianVotes, vote: number, place: Vec3): number {
  return weights[vote] * kernel(squaredDistanceTo(positions, vote, place) / (radii[vote] * radii[vote]));
}

export function sumVotes(votes: GaussianVotes, place: Vec3): number {
  let sum = 0;
  for (let vote = 0; vote < votes.count; vote++) sum += worthAt(votes, vote, place);
  return sum;
}
