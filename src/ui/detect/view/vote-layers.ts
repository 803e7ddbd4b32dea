import { concatenate, gatherRows, spreadIndices } from "../../../core/arrays.ts";
import { subtract } from "../../../core/cloud/cloud.ts";
import type { Peak, SearchResult, VoteOverview, Votes } from "../../../core/detection/types.ts";
import { STRENGTH_LEVELS } from "../../../core/detection/vote-overview.ts";
import { type OverlayLayer, packHex } from "../../../viewer/content.ts";
import type { Theme } from "../../shared/theme.ts";

/** An overlay about its cloud's origin, wherever the viewer puts that. */
export type CloudOverlay = Omit<OverlayLayer, "origin">;

const MOST_SIGNED_DOTS = 50_000;
const MOST_VOTER_DOTS = 50_000;
/** More lines than this to one peak merge into a blot. */
const MOST_VOTER_LINES = 160;
/** Keypoints lie about a voxel apart, so dots of this size stay apart however small the object shows. */
const VOTER_DIAMETER_IN_VOXELS = 0.45;

/** The overview's groups at one level of strength, as a range: that of one class, or of all (null). */
function groupsAt({ counts }: VoteOverview, level: number, classIndex: number | null): [first: number, end: number] {
  const classCount = counts.length / STRENGTH_LEVELS;
  const first = level * classCount + (classIndex ?? 0);
  return [first, first + (classIndex === null ? classCount : 1)];
}

/** The number of votes in each of `bins` equal steps of strength. `bins` divides `STRENGTH_LEVELS`. */
export function countByStrength(overview: VoteOverview, classIndex: number | null, bins: number): number[] {
  const counts = new Array<number>(bins).fill(0);
  for (let level = 0; level < STRENGTH_LEVELS; level++) {
    for (const count of overview.counts.subarray(...groupsAt(overview, level, classIndex))) {
      counts[Math.floor((level * bins) / STRENGTH_LEVELS)] += count;
    }
  }
  return counts;
}

/** Votes in rising order of strength, so that strong ones are drawn over weak ones, which also fade. */
export function voteDots(
  overview: VoteOverview,
  classIndex: number | null,
  leastStrength: number,
  ramp: (fraction: number) => string,
): CloudOverlay {
  const firstLevel = Math.round((STRENGTH_LEVELS * leastStrength) / overview.top);
  const byLevel = Array.from({ length: STRENGTH_LEVELS }, (_, level) => {
    const [first, end] = groupsAt(overview, level, classIndex);
    return overview.positions.subarray(
      3 * overview.starts[first],
      3 * overview.starts[level < firstLevel ? first : end],
    );
  });
  const positions = concatenate(byLevel);
  const paint = new Uint32Array(positions.length / 3);
  let start = 0;
  for (const [level, { length }] of byLevel.entries()) {
    const fraction = level / (STRENGTH_LEVELS - 1);
    paint.fill(
      packHex(ramp(fraction), Math.round(255 * (0.22 + 0.78 * Math.sqrt(fraction)))),
      start,
      start + length / 3,
    );
    start += length / 3;
  }
  return { id: "votes", shape: "dots", pixels: 4, positions, paint };
}

/**
 * An even sample of one class's votes or of all. Weak ones fade. Those against are few and slight, so they lie over the
 * weaker votes in favour, and under the stronger.
 */
export function signedVoteDots(
  { count, classes, weights, positions }: Votes,
  classIndex: number | null,
  colors: Pick<Theme, "inFavour" | "against">,
): CloudOverlay & { readonly shareAgainst: number } {
  const sample = spreadIndices(count, MOST_SIGNED_DOTS);
  const own = classIndex === null ? sample : sample.filter((vote) => classes[vote] === classIndex);
  const [inFavour, against] = [false, true].map((isAgainst) => own.filter((vote) => weights[vote] < 0 === isAgainst));
  const [meanFor, meanAgainst] = [inFavour, against].map(
    (votes) => votes.reduce((sum, vote) => sum + weights[vote], 0) / votes.length || 1,
  );
  const [plus, minus] = [colors.inFavour, colors.against].map((color) => packHex(color, 0));
  const isStrong = (vote: number): boolean => weights[vote] > meanFor;
  const drawn = concatenate([inFavour.filter((vote) => !isStrong(vote)), against, inFavour.filter(isStrong)]);
  const paint = drawn.map((vote) => {
    const isAgainst = weights[vote] < 0;
    const opacity = 255 * Math.min(1, 0.2 + (0.25 * weights[vote]) / (isAgainst ? meanAgainst : meanFor));
    return (isAgainst ? minus : plus) | (opacity << 24);
  });
  const shareAgainst = against.length / (own.length || 1);
  return { id: "votes", shape: "dots", pixels: 3, positions: gatherRows(positions, 3, drawn), paint, shareAgainst };
}

/** The keypoints that voted for a peak, and lines from some of them to it. */
export function voterLayers(
  { keypoints, origin }: SearchResult,
  { voters, center }: Peak,
  color: string,
  voxel: number,
): CloudOverlay[] {
  const shown = gatherRows(voters, 1, spreadIndices(voters.length, MOST_VOTER_DOTS));
  const voterPositions = gatherRows(keypoints.positions, 3, shown);
  const starts = gatherRows(voterPositions, 3, spreadIndices(shown.length, MOST_VOTER_LINES));
  const lines = spokes(starts, subtract(center, origin));
  const fading = Uint32Array.from({ length: lines.length / 3 }, (_, end) => packHex(color, end % 2 === 0 ? 130 : 15));
  return [
    { id: "voter lines", shape: "lines", positions: lines, paint: fading },
    {
      id: "voters",
      shape: "dots",
      pixels: 3,
      opacity: 0.6,
      diameter: voxel * VOTER_DIAMETER_IN_VOXELS,
      positions: voterPositions,
      paint: color,
    },
  ];
}

/** The indices of a keypoint's votes. */
export function votesOfKeypoint({ keypoints }: Votes, keypoint: number): number[] {
  let first = 0;
  for (let end = keypoints.length; first < end; ) {
    const middle = (first + end) >>> 1;
    if (keypoints[middle] < keypoint) first = middle + 1;
    else end = middle;
  }
  const own: number[] = [];
  for (let vote = first; keypoints[vote] === keypoint; vote++) own.push(vote);
  return own;
}

/** Lines from a keypoint to each place that it votes for, in the colour of the vote's class or in that of votes against. */
export function keypointVoteLayers(
  { votes, keypoints }: SearchResult,
  keypoint: number,
  classColors: readonly string[],
  against: string,
): CloudOverlay[] {
  const own = votesOfKeypoint(votes, keypoint);
  const ends = gatherRows(votes.positions, 3, own);
  const colors = own.map((vote) => packHex(votes.weights[vote] < 0 ? against : classColors[votes.classes[vote]]));
  const lines = spokes(ends, gatherRows(keypoints.positions, 3, [keypoint]));
  return [
    { id: "point lines", shape: "lines", positions: lines, paint: Uint32Array.from(colors.flatMap((c) => [c, c])) },
    { id: "point votes", shape: "dots", pixels: 8, positions: ends, paint: Uint32Array.from(colors) },
  ];
}

/** A line from each point to one hub. */
function spokes(points: Float32Array, hub: ArrayLike<number>): Float32Array {
  return Float32Array.from({ length: 2 * points.length }, (_, at) =>
    at % 6 < 3 ? points[3 * Math.floor(at / 6) + (at % 3)] : hub[at % 3],
  );
}
