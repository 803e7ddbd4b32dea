import { concatenate, type Groups, gatherRows, groupByKey, invertOrder, membersOf } from "../arrays.ts";
import { distance } from "../cloud/cloud.ts";
import { type Context, defineStep, type Step } from "../context.ts";
import { type Candidate, type Evidence, scorePeak } from "./score.ts";
import type { Votes } from "./types.ts";
import { VoteSpace } from "./vote-space.ts";

/** Votes count towards a centre up to this share of the class's size away. */
export const KERNEL_RADIUS_IN_SIZES = 0.16;
const LEAST_DENSITY_IN_SCORES = 2.5;
/** Classes are shared out among the workers in lots of about this many votes. */
const VOTES_PER_RANGE = 50_000;

export interface Peaks {
  readonly candidates: Candidate[];
  /** See `Votes.strengths`. */
  readonly strengths: Float32Array;
}

function findClassPeaks(request: Evidence, classIndex: number, own: Uint32Array): Peaks {
  const { votes, classes, threshold } = request;
  const radius = KERNEL_RADIUS_IN_SIZES * classes[classIndex].size;
  const space = new VoteSpace(gatherRows(votes.positions, 3, own), gatherRows(votes.weights, 1, own), radius);
  const { bins, densities, highest } = space;

  // A score stays well under the density, which counts all of a keypoint's votes. Weaker starts cannot succeed, but the
  // best is always tried, so that the class's best peak can be shown.
  const starts = new Uint32Array(densities.keys()).filter(
    (slot) => densities[slot] >= Math.min(LEAST_DENSITY_IN_SCORES * threshold, highest),
  );
  const isCovered = new Uint8Array(bins.count);
  const peakAtBin = new Int32Array(bins.count).fill(-1);
  const candidates: Candidate[] = [];
  for (const slot of starts.sort((a, b) => densities[b] - densities[a])) {
    if (isCovered[slot]) continue;
    const start = space.centroidAt(slot);
    for (const near of space.binsNear(start, radius)) isCovered[near] = 1;
    const center = space.climb(start);
    const around = space.binsNear(center, radius);
    const isKnown = (bin: number): boolean =>
      peakAtBin[bin] >= 0 && distance(candidates[peakAtBin[bin]].center, center) < radius / 2;
    if (around.some(isKnown)) continue;
    for (const bin of space.binsNear(center, radius / 2)) peakAtBin[bin] = candidates.length;
    const contrast = space.contrastAt(center);
    const nearVotes = gatherRows(own, 1, space.votesNear(center, radius));
    candidates.push(scorePeak(request, { classIndex, center, radius, contrast, nearVotes }));
  }
  return { candidates, strengths: space.strengths(candidates) };
}

interface WithVotes {
  readonly votes: Pick<Votes, "count" | "classes">;
}

type PeakStep<Request> = Step<Request & { votesOfClass: Groups }, Peaks[]>;

/** The body of a step over classes, from what finds the peaks among one class's votes. */
export function forEachClass<Request>(
  find: (request: Request, classIndex: number, own: Uint32Array) => Peaks,
): PeakStep<Request>["run"] {
  return (request, first, end) =>
    Array.from({ length: end - first }, (_, index) => {
      const own = membersOf(request.votesOfClass, first + index);
      return own.length > 0 ? find(request, first + index, own) : { candidates: [], strengths: new Float32Array(0) };
    });
}

export const peakStep = defineStep("peaks", forEachClass(findClassPeaks));

/** The maxima of the votes of `count` classes, best first, and each vote's strength. */
export async function findPeaks<Request extends WithVotes>(
  step: PeakStep<Request>,
  request: Request,
  count: number,
  context: Context,
): Promise<Peaks> {
  const votesOfClass = groupByKey(request.votes.classes, count);
  const size = Math.min(count, Math.ceil((count * VOTES_PER_RANGE) / request.votes.count));
  const parts = (await context.map(step, { ...request, votesOfClass }, { count, size })).flat();
  return {
    candidates: parts.flatMap((part) => part.candidates).sort((a, b) => b.score - a.score),
    strengths: gatherRows(concatenate(parts.map((part) => part.strengths)), 1, invertOrder(votesOfClass.members)),
  };
}
