import { concatenate, type Groups, gatherRows, groupByKey, invertOrder, membersOf } from "../arrays.ts";
import { distance, type Vec3 } from "../cloud/cloud.ts";
import { type Context, defineStep } from "../context.ts";
import { type Candidate, type Evidence, scorePeak } from "./score.ts";
import { meanShift, sampleDensity, VoteSpace } from "./vote-space.ts";

/** Votes count towards a centre up to this share of the class's size away. */
const KERNEL_RADIUS_IN_SIZES = 0.16;
/** Classes are shared out among the workers in lots of about this many votes. */
const VOTES_PER_RANGE = 50_000;

export interface PeakRequest extends Evidence {
  readonly threshold: number;
}

export interface Peaks {
  readonly candidates: Candidate[];
  /** See `Votes.strengths`. */
  readonly strengths: Float32Array;
}

function findClassPeaks(request: PeakRequest, classIndex: number, own: Uint32Array): Peaks {
  if (own.length === 0) return { candidates: [], strengths: new Float32Array(0) };
  const { votes, classes, threshold } = request;
  const radius = KERNEL_RADIUS_IN_SIZES * classes[classIndex].size;
  const space = new VoteSpace(gatherRows(votes.positions, 3, own), gatherRows(votes.weights, 1, own), radius);
  const { bins, binWeights, densities } = space;

  // A score stays well under the density, which counts all of a keypoint's votes. Weaker starts cannot succeed, but the
  // best is always tried, so that the class's best peak can be shown.
  const highest = densities.reduce((most, density) => Math.max(most, density), 0);
  const starts = new Uint32Array(densities.keys()).filter((slot) => densities[slot] >= Math.min(threshold, highest));
  const isCovered = new Uint8Array(bins.count);
  const candidates: Candidate[] = [];
  for (const slot of starts.sort((a, b) => densities[b] - densities[a])) {
    if (isCovered[slot]) continue;
    const start: Vec3 = [bins.points[3 * slot], bins.points[3 * slot + 1], bins.points[3 * slot + 2]];
    for (const near of space.binsNear(start, radius)) isCovered[near] = 1;
    const center = meanShift(bins.points, binWeights, space.binsNear(start, 2 * radius), start, radius);
    if (candidates.some((other) => distance(other.center, center) < radius / 2)) continue;
    // Evenly spread votes give a kernel of twice the radius 8 times the sum; votes at one spot give both the same.
    const around = space.binsNear(center, 2 * radius);
    const [narrow, wide] = [radius, 2 * radius].map(
      (reach) => sampleDensity(bins.points, binWeights, around, center, reach).density,
    );
    const contrast = Math.max(0, (8 - wide / narrow) / 7);
    const nearVotes = gatherRows(own, 1, space.votesNear(center, radius));
    candidates.push(scorePeak(request, { classIndex, center, radius, contrast, nearVotes }));
  }
  const bestScore = candidates.reduce((best, { score }) => Math.max(best, score), 0);
  return { candidates, strengths: space.densityAtVotes(highest || 1, bestScore) };
}

const peakStep = defineStep("peaks", (request: PeakRequest & { votesOfClass: Groups }, first, end): Peaks[] =>
  Array.from({ length: end - first }, (_, index) =>
    findClassPeaks(request, first + index, membersOf(request.votesOfClass, first + index)),
  ),
);

/** The maxima of every class's votes, best first, and each vote's strength. */
export async function findPeaks(request: PeakRequest, context: Context): Promise<Peaks> {
  const count = request.classes.length;
  const votesOfClass = groupByKey(request.votes.classes, count);
  const size = Math.min(count, Math.ceil((count * VOTES_PER_RANGE) / request.votes.count));
  const parts = (await context.map(peakStep, { ...request, votesOfClass }, { count, size })).flat();
  return {
    candidates: parts.flatMap((part) => part.candidates).sort((a, b) => b.score - a.score),
    strengths: gatherRows(concatenate(parts.map((part) => part.strengths)), 1, invertOrder(votesOfClass.members)),
  };
}
