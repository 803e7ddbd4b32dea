import { concatenate, type Groups, gatherRows, groupByKey, invertOrder, membersOf } from "../arrays.ts";
import { distance, type Vec3 } from "../cloud/cloud.ts";
import { type Context, defineStep } from "../context.ts";
import { type Candidate, type Evidence, scorePeak } from "./score.ts";
import { meanShift, VoteSpace } from "./vote-space.ts";

/** Votes count towards a centre up to this share of the class's size away. */
const KERNEL_RADIUS_IN_SIZES = 0.16;
/** Every class gets this many starts, so that its best peak can be shown even when it is weak. */
const LEAST_STARTS = 2;

export interface PeakRequest extends Evidence {
  readonly threshold: number;
}

export interface Peaks {
  readonly candidates: Candidate[];
  /** See `Votes.strengths`. */
  readonly strengths: Float32Array;
}

const peakStep = defineStep("peaks", (request: PeakRequest & { votesOfClass: Groups }, classIndex): Peaks => {
  const own = membersOf(request.votesOfClass, classIndex);
  if (own.length === 0) return { candidates: [], strengths: new Float32Array(0) };
  const radius = KERNEL_RADIUS_IN_SIZES * request.classes[classIndex].size;
  const space = new VoteSpace(
    gatherRows(request.votes.positions, 3, own),
    gatherRows(request.votes.weights, 1, own),
    radius,
  );
  const { bins, densities } = space;
  const votesNear = (center: Vec3): Uint32Array => gatherRows(own, 1, space.votesNear(center, 2 * radius));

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
    const center = meanShift(request.votes, votesNear(start), start, radius);
    if (candidates.some((other) => distance(other.center, center) < radius / 2)) continue;

    candidates.push(scorePeak(request, classIndex, center, radius, votesNear(center)));
  }
  const scale = candidates.reduce((best, { score }) => Math.max(best, score), 0) / (highest || 1);
  return { candidates, strengths: space.densityAtVotes().map((density) => density * scale) };
});

/** The maxima of every class's votes, best first, and each vote's strength. A class is one worker's task. */
export async function findPeaks(request: PeakRequest, context: Context): Promise<Peaks> {
  const count = request.classes.length;
  const votesOfClass = groupByKey(request.votes.classes, count);
  const parts = await context.map(peakStep, { ...request, votesOfClass }, { count, size: 1 });
  return {
    candidates: parts.flatMap((part) => part.candidates).sort((a, b) => b.score - a.score),
    strengths: gatherRows(concatenate(parts.map((part) => part.strengths)), 1, invertOrder(votesOfClass.members)),
  };
}
