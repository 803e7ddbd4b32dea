import { Matrix, SingularValueDecomposition } from "ml-matrix";
import { squaredDistanceTo, type Vec3 } from "../cloud/cloud.ts";
import type { Keypoints } from "./keypoints.ts";
import type { Candidate } from "./score.ts";
import type { Codebook } from "./types.ts";
import { meanShift } from "./vote-space.ts";
import type { CastVotes } from "./voting.ts";

/** A bent limb's votes land up to this share of the object's size from the centre. */
const REACH_IN_SIZES = 0.5;
/** Fewer matches than this with one training cloud say nothing about its pose. */
const LEAST_MATCHES = 24;

/** Weighted sums over matches of a scene point p (about the peak) with a training point q (about its centre). */
class MatchSums {
  count = 0;
  /** Σ w·u·uᵀ for u = (p, q, 1), as a 7×7 matrix. */
  readonly moments = new Float64Array(49);

  add(match: Float64Array, weight: number): void {
    this.count++;
    const { moments } = this;
    for (let row = 0; row < 7; row++) {
      const weighted = weight * match[row];
      for (let column = 0; column < 7; column++) moments[7 * row + column] += weighted * match[column];
    }
  }

  get weight(): number {
    return this.moments[48];
  }

  /**
   * The least-squares rigid fit (Procrustes) puts the centre at p̄ − R·q̄. That move is made along each axis of the fit
   * only as far as p and q correlate along it, so the matches of a symmetric shape, which do not, move nothing.
   */
  move(): Matrix {
    const moments = Matrix.from1DArray(7, 7, this.moments).div(this.weight);
    const means = moments.getColumnVector(6);
    const covariance = moments.sub(means.mmul(means.transpose()));
    const { leftSingularVectors, rightSingularVectors, diagonal } = new SingularValueDecomposition(
      covariance.subMatrix(0, 2, 3, 5),
    );
    const move = Matrix.zeros(3, 1);
    for (let axis = 0; axis < 3; axis++) {
      const inScene = leftSingularVectors.getColumnVector(axis);
      const inTraining = rightSingularVectors.getColumnVector(axis);
      const variances =
        inScene.dot(covariance.subMatrix(0, 2, 0, 2).mmul(inScene)) *
        inTraining.dot(covariance.subMatrix(3, 5, 3, 5).mmul(inTraining));
      const correlation = variances > 0 ? Math.min(1, diagonal[axis] / Math.sqrt(variances)) : 0;
      const offset = inScene.dot(means.subMatrix(0, 2, 0, 0)) - inTraining.dot(means.subMatrix(3, 5, 0, 0));
      move.add(inScene.mul(correlation * offset));
    }
    return move;
  }
}

/** Above zero for a vote within reach of the centre; the nearer, and the more alike its match, the higher. */
function merit(votes: CastVotes, vote: number, center: Vec3, reach: number): number {
  return Math.sqrt(votes.likenesses[vote]) * (1 - squaredDistanceTo(votes.positions, vote, center) / (reach * reach));
}

/** For each keypoint that has one, its vote of most merit. */
function bestVotes(listed: readonly number[], votes: CastVotes, center: Vec3, reach: number): number[] {
  const best: number[] = [];
  let lastKeypoint = -1;
  let bestMerit = 0;
  for (let index = 0; index < listed.length; index++) {
    const vote = listed[index];
    const isNewKeypoint = votes.keypoints[vote] !== lastKeypoint;
    const voteMerit = merit(votes, vote, center, reach);
    if (voteMerit <= (isNewKeypoint ? 0 : bestMerit)) continue;
    best[isNewKeypoint ? best.length : best.length - 1] = vote;
    lastKeypoint = votes.keypoints[vote];
    bestMerit = voteMerit;
  }
  return best;
}

/**
 * A peak marks where the centre lay in the training poses, as seen from the object's largest rigid part. When limbs
 * have moved, so has the centre of mass. Fitting each training cloud to the matched keypoints as a whole follows that
 * move, and still allows for parts that are missing. `ownVotes` are those of the object's keypoints, in order.
 */
export function fitCenter(
  { classIndex, center: peak }: Pick<Candidate, "classIndex" | "center">,
  ownVotes: Uint32Array,
  votes: CastVotes,
  { tree, areas }: Keypoints,
  { instances, classes }: Codebook,
): Vec3 {
  const reach = REACH_IN_SIZES * classes[classIndex].size;
  const classVotes: number[] = [];
  for (let index = 0; index < ownVotes.length; index++)
    if (votes.classes[ownVotes[index]] === classIndex) classVotes.push(ownVotes[index]);
  // An object of other proportions has a peak for each leg or corner, and its centre lies amid them.
  const center = meanShift(votes.positions, votes.weights, classVotes, peak, reach);

  const sumsOfExample = new Map<number, MatchSums>();
  const match = new Float64Array(7).fill(1);
  for (const vote of bestVotes(classVotes, votes, center, reach)) {
    const keypoint = votes.keypoints[vote];
    const instance = votes.instances[vote];
    for (let axis = 0; axis < 3; axis++) {
      match[axis] = tree.points[3 * keypoint + axis] - center[axis];
      match[3 + axis] = instances.positions[3 * instance + axis];
    }
    const sums = sumsOfExample.get(instances.examples[instance]) ?? new MatchSums();
    sumsOfExample.set(instances.examples[instance], sums);
    sums.add(match, areas[keypoint] * merit(votes, vote, center, reach));
  }

  const move = Matrix.zeros(3, 1);
  let total = 0;
  for (const sums of sumsOfExample.values()) {
    total += sums.weight;
    if (sums.count >= LEAST_MATCHES) move.add(sums.move().mul(sums.weight));
  }
  const [x, y, z] = move.div(total || 1).to1DArray();
  return [center[0] + x, center[1] + y, center[2] + z];
}
