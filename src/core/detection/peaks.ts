import { concatenate, type Groups, gatherRows, groupByKey, invertOrder, membersOf } from "../arrays.ts";
import { distance, type Vec3 } from "../cloud/cloud.ts";
import { type Context, defineStep } from "../context.ts";
import type { ModelClass } from "./types.ts";
import { kernel, squaredDistanceTo, VoteSpace } from "./vote-space.ts";
import type { CastVotes } from "./voting.ts";
import type { VoteWeights } from "./weights.ts";

/** A maximum of one class's votes, about the scene's origin. */
export interface Candidate {
  readonly classIndex: number;
  readonly center: Vec3;
  readonly score: number;
  /** The keypoints that vote for it, in ascending order, and what each adds. */
  readonly voters: Uint32Array;
  readonly support: Float32Array;
}

/** Votes count towards a centre up to this share of the class's size away. */
const KERNEL_RADIUS_IN_SIZES = 0.16;
/** Every class gets this many starts, so that its best peak can be shown even when it is weak. */
const LEAST_STARTS = 2;

interface PeakRequest {
  readonly votes: CastVotes;
  readonly votesOfClass: Groups;
  readonly weights: VoteWeights;
  readonly classSizes: Float64Array;
  readonly threshold: number;
}

const peakStep = defineStep(
  "peaks",
  (request: PeakRequest, classIndex): { candidates: Candidate[]; strengths: Float32Array } => {
    const own = membersOf(request.votesOfClass, classIndex);
    if (own.length === 0) return { candidates: [], strengths: new Float32Array(0) };
    const radius = KERNEL_RADIUS_IN_SIZES * request.classSizes[classIndex];
    const space = new VoteSpace(
      gatherRows(request.votes.positions, 3, own),
      gatherRows(request.votes.weights, 1, own),
      radius,
    );
    const { bins, densities } = space;

    // A score never exceeds the density, and binning lowers that by less than half, so weaker starts cannot succeed.
    const highest = densities.reduce((most, density) => Math.max(most, density), 0);
    const leastDensity = Math.min(request.threshold, highest) / 2;
    const slots = new Uint32Array(bins.count).map((_, slot) => slot).filter((slot) => densities[slot] >= leastDensity);
    const isCovered = new Uint8Array(bins.count);
    const candidates: Candidate[] = [];
    let starts = 0;
    for (const slot of slots.sort((a, b) => densities[b] - densities[a])) {
      if (isCovered[slot]) continue;
      if (starts++ >= LEAST_STARTS && densities[slot] < request.threshold / 2) break;
      const start: Vec3 = [bins.points[3 * slot], bins.points[3 * slot + 1], bins.points[3 * slot + 2]];
      for (const near of space.binsNear(start, radius)) isCovered[near] = 1;
      const center = space.climb(start);
      if (candidates.some((other) => distance(other.center, center) < radius / 2)) continue;
      const nearVotes = gatherRows(own, 1, space.votesNear(center, 2 * radius));
      candidates.push(scorePeak(request, classIndex, center, radius, nearVotes));
    }
    const scale = candidates.reduce((best, { score }) => Math.max(best, score), 0) / (highest || 1);
    return { candidates, strengths: space.densityAtVotes().map((density) => density * scale) };
  },
);

/**
 * The share of a whole object that votes for a centre. A keypoint counts once, with its best vote. A word counts at
 * most for its share of the class, so a wide floor cannot stand in for an object with one flat side. What remains is
 * multiplied by how far the peak stands above the votes around it, which is near zero for scatter.
 */
function scorePeak(
  { votes, weights, classSizes }: PeakRequest,
  classIndex: number,
  center: Vec3,
  radius: number,
  nearVotes: Uint32Array,
): Candidate {
  const voters: number[] = [];
  const support: number[] = [];
  const words: number[] = [];
  let narrowSum = 0;
  let wideSum = 0;
  for (let index = 0; index < nearVotes.length; index++) {
    const vote = nearVotes[index];
    const squared = squaredDistanceTo(votes.positions, vote, center) / (radius * radius);
    const worth = votes.weights[vote] * kernel(squared);
    narrowSum += worth;
    wideSum += votes.weights[vote] * kernel(squared / 4);
    if (worth === 0) continue;
    const isNewVoter = voters.at(-1) !== votes.keypoints[vote];
    const voter = isNewVoter ? voters.length : voters.length - 1;
    if (!isNewVoter && worth <= support[voter]) continue;
    voters[voter] = votes.keypoints[vote];
    support[voter] = worth;
    words[voter] = weights.words[votes.instances[vote]];
  }
  const wordCount = weights.wordShares.length / classSizes.length;
  const supportOfWord = new Float64Array(wordCount);
  for (let voter = 0; voter < voters.length; voter++) supportOfWord[words[voter]] += support[voter];
  const share = supportOfWord.reduce(
    (sum, worth, word) => sum + Math.min(worth, weights.wordShares[classIndex * wordCount + word]),
    0,
  );
  // Evenly spread votes give the kernel of twice the radius 8 times the sum; votes at one spot give both the same.
  const contrast = narrowSum > 0 ? Math.max(0, (8 - wideSum / narrowSum) / 7) : 0;
  return {
    classIndex,
    center,
    score: share * contrast,
    voters: new Uint32Array(voters),
    support: new Float32Array(support),
  };
}

/** The maxima of every class's votes, best first, and each vote's strength. A class is one worker's task. */
export async function findPeaks(
  votes: CastVotes,
  weights: VoteWeights,
  classes: readonly ModelClass[],
  threshold: number,
  context: Context,
): Promise<{ candidates: Candidate[]; strengths: Float32Array }> {
  const votesOfClass = groupByKey(votes.classes, classes.length);
  const classSizes = Float64Array.from(classes, ({ size }) => size);
  const parts = await context.map(
    peakStep,
    { votes, votesOfClass, weights, classSizes, threshold },
    { count: classes.length, size: 1 },
  );
  const strengths = gatherRows(concatenate(parts.map((part) => part.strengths)), 1, invertOrder(votesOfClass.members));
  return { candidates: parts.flatMap((part) => part.candidates).sort((a, b) => b.score - a.score), strengths };
}
