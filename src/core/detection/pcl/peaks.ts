import { gatherRows, membersOf, spreadIndices } from "../../arrays.ts";
import { squaredDistanceBetween, squaredDistanceTo, type Vec3 } from "../../cloud/cloud.ts";
import { defineStep } from "../../context.ts";
import { measureRoughness } from "../../features/roughness.ts";
import { findSlotsNearPoint, type PointTree } from "../../spatial/tree.ts";
import { forEachClass, type Peaks } from "../peaks.ts";
import { beyondChance, type Candidate, discountScatter } from "../score.ts";
import type { PclModel, Votes } from "../types.ts";
import { kernel, meanShift, VoteSpace } from "../vote-space.ts";
import type { Ballots } from "./voting.ts";

/** With this radius our kernel falls off as PCL's exp(−d²/σ²) does: 2 would match its top, and 2.55 its spread. */
const KERNEL_RADIUS_IN_SIGMAS = 2.3;
const SAMPLED_INSTANCES = 64;
const KEYPOINTS_PER_SAMPLE = 16;
/** A keypoint is a peak's voter when it gives this share of what a training keypoint of its word gives. */
const LEAST_WORTH = 0.1;

export interface PclPeakRequest {
  readonly model: PclModel;
  readonly ballots: Ballots;
  readonly votes: Omit<Votes, "strengths">;
  /** The scene's keypoints, and the word of each. */
  readonly tree: PointTree;
  readonly words: Int32Array;
  readonly threshold: number;
}

/** What a class's own training keypoints would give its centre, word by word. */
interface Yardstick {
  readonly classIndex: number;
  readonly radius: number;
  /** The density that one keypoint of each word adds, on average. */
  readonly densities: Float64Array;
  /** Each word's share of the class's keypoints whose words vote. */
  readonly shares: Float64Array;
  /** The keypoints of all its training clouds together, and those of them whose words vote. */
  readonly keypoints: number;
  readonly voting: number;
}

/** Cast from training keypoint i, the vote of instance j misses the centre by |dᵢ − dⱼ|, whatever the frame of i. */
function measureClass({ model, ballots }: PclPeakRequest, classIndex: number): Yardstick {
  const { classes, instances, settings } = model;
  const radius = KERNEL_RADIUS_IN_SIGMAS * classes[classIndex].sigma;
  const densities = new Float64Array(settings.words);
  const counts = new Float64Array(settings.words);
  let keypoints = 0;
  for (let word = 0; word < settings.words; word++) {
    const all = membersOf(ballots.all, word * classes.length + classIndex);
    const voting = membersOf(ballots.voting, word * classes.length + classIndex);
    keypoints += all.length;
    if (voting.length === 0) continue;
    const sample = gatherRows(all, 1, spreadIndices(all.length, SAMPLED_INSTANCES));
    densities[word] = sumKernels(instances.directions, sample, voting, ballots.weights, radius) / sample.length;
    if (densities[word] > 0) counts[word] = all.length;
  }
  const total = counts.reduce((sum, count) => sum + count, 0);
  return { classIndex, radius, densities, shares: counts.map((count) => count / total || 0), keypoints, voting: total };
}

function sumKernels(
  directions: Float32Array,
  targets: Uint32Array,
  voting: Uint32Array,
  weights: Float32Array,
  radius: number,
): number {
  let sum = 0;
  for (let target = 0; target < targets.length; target++) {
    for (let index = 0; index < voting.length; index++) {
      const squared = squaredDistanceBetween(directions, targets[target], directions, voting[index]);
      sum += weights[voting[index]] * kernel(squared / (radius * radius));
    }
  }
  return sum;
}

/** About how many keypoints lie within `reach`, from a few of each run of slots. */
function countKeypoints(tree: PointTree, center: Vec3, reach: number): number {
  const runs = findSlotsNearPoint(tree, center, reach);
  let count = 0;
  for (let run = 0; run < runs.length; run += 2) {
    const length = runs[run + 1] - runs[run];
    const samples = Math.ceil(length / KEYPOINTS_PER_SAMPLE);
    for (let sample = 0; sample < samples; sample++) {
      const slot = runs[run] + Math.floor(((sample + 0.5) * length) / samples);
      if (squaredDistanceTo(tree.points, slot, center) < reach * reach) count += length / samples;
    }
  }
  return count;
}

/**
 * The share of a whole object that votes for a centre as strongly as in training. PCL's density cannot serve: its scale
 * differs between classes many times over, and a few words make most of it.
 */
function scoreCenter(
  { model, votes, tree, words }: PclPeakRequest,
  { classIndex, radius, densities, shares, keypoints, voting }: Yardstick,
  center: Vec3,
  nearVotes: Uint32Array,
): Candidate {
  const worthOfWord = new Float64Array(shares.length);
  const voters: number[] = [];
  const worths: number[] = [];
  for (let index = 0; index < nearVotes.length; ) {
    const keypoint = votes.keypoints[nearVotes[index]];
    let density = 0;
    for (; index < nearVotes.length && votes.keypoints[nearVotes[index]] === keypoint; index++) {
      const vote = nearVotes[index];
      density += votes.weights[vote] * kernel(squaredDistanceTo(votes.positions, vote, center) / (radius * radius));
    }
    const word = words[keypoint];
    const worth = shares[word] > 0 ? density / densities[word] : 0;
    worthOfWord[word] += worth;
    if (worth < LEAST_WORTH) continue;
    voters.push(keypoint);
    worths.push(Math.min(1, worth));
  }
  // The file does not say how many clouds a class was trained on. One object has no more keypoints than they had
  // together, and no more than lie within its reach.
  const objectKeypoints = Math.max(
    1,
    Math.min(keypoints, countKeypoints(tree, center, model.classes[classIndex].size / 2)),
  );
  const votingKeypoints = (objectKeypoints * voting) / keypoints;
  const share = worthOfWord.reduce((sum, worth, word) => sum + Math.min(worth / votingKeypoints, shares[word]), 0);
  const support = Float32Array.from(worths);
  return { classIndex, center, score: share * beyondChance(support) || 0, voters: Uint32Array.from(voters), support };
}

/** Every local maximum of PCL's density is tried, where PCL tries 100 places. The best is kept however weak it is. */
function findClassPeaks(request: PclPeakRequest, classIndex: number, own: Uint32Array): Peaks {
  const { votes, tree, threshold } = request;
  const yardstick = measureClass(request, classIndex);
  const { radius } = yardstick;
  const positions = gatherRows(votes.positions, 3, own);
  const weights = gatherRows(votes.weights, 1, own);
  const space = new VoteSpace(positions, weights, radius);
  const score = (center: Vec3): Candidate => {
    const candidate = scoreCenter(request, yardstick, center, gatherRows(own, 1, space.votesNear(center, radius)));
    return { ...candidate, score: candidate.score * space.contrastAt(center) };
  };
  const candidates = space
    .localMaxima()
    .map((start) => score(space.climb(start)))
    .sort((a, b) => b.score - a.score)
    .filter((candidate, rank) => rank === 0 || candidate.score >= threshold)
    // A bin's centroid ignores the weights, which differ widely here, so the votes themselves place the peak.
    .map(({ center }) => score(meanShift(positions, weights, space.votesNear(center, 2 * radius), center, radius)))
    .map((candidate) => ({
      ...candidate,
      score: discountScatter(candidate.score, measureRoughness(tree, candidate.voters), 0),
    }));
  return { candidates, strengths: space.strengths(candidates) };
}

export const pclPeakStep = defineStep("pcl-peaks", forEachClass(findClassPeaks));
