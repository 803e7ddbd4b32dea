import { gatherRows, spreadIndices } from "../../core/arrays.ts";
import { subtract } from "../../core/cloud/cloud.ts";
import type { Peak, SearchResult, Votes } from "../../core/detection/types.ts";
import { type OverlayLayer, packHex } from "../../viewer/content.ts";

/** An overlay about its cloud's origin, wherever the viewer puts that. */
export type CloudOverlay = Omit<OverlayLayer, "origin">;

const LEVELS = 64;
/** More lines than this to one peak merge into a blot. */
const MOST_VOTER_LINES = 160;
/** Keypoints lie about a voxel apart, so dots of this size stay apart however small the object shows. */
const VOTER_DIAMETER_IN_VOXELS = 0.6;

/** The top of the strength scale. It is the same for every class, so a class that the scene lacks looks weak. */
export function strengthScale({ votes, threshold }: SearchResult): number {
  return votes.strengths.reduce((top, strength) => Math.max(top, strength), threshold) || 1;
}

/** Calls `visit` with each vote of a class (null: of all) and its strength as one of `levels` steps up to `top`. */
export function forEachVote(
  votes: Votes,
  { classIndex, top, levels }: { classIndex: number | null; top: number; levels: number },
  visit: (vote: number, level: number) => void,
): void {
  for (let vote = 0; vote < votes.count; vote++) {
    if (classIndex !== null && votes.classes[vote] !== classIndex) continue;
    visit(vote, Math.min(levels - 1, Math.floor((levels * votes.strengths[vote]) / top)));
  }
}

/** Votes in rising order of strength, so that strong ones are drawn over weak ones, which also fade. */
export function voteDots(
  result: SearchResult,
  classIndex: number | null,
  leastStrength: number,
  ramp: (fraction: number) => string,
): CloudOverlay {
  const { votes } = result;
  const byLevel = Array.from({ length: LEVELS }, (): number[] => []);
  forEachVote(votes, { classIndex, top: strengthScale(result), levels: LEVELS }, (vote, level) => {
    if (votes.strengths[vote] >= leastStrength) byLevel[level].push(vote);
  });
  const order = byLevel.flat();
  const paint = new Uint32Array(order.length);
  let start = 0;
  for (const [level, { length }] of byLevel.entries()) {
    const fraction = level / (LEVELS - 1);
    paint.fill(packHex(ramp(fraction), Math.round(255 * (0.22 + 0.78 * Math.sqrt(fraction)))), start, start + length);
    start += length;
  }
  return { id: "votes", shape: "dots", pixels: 4, positions: gatherRows(votes.positions, 3, order), paint };
}

/** The keypoints that voted for a peak, and lines from some of them to it. */
export function voterLayers(
  { keypoints, origin }: SearchResult,
  { voters, center }: Peak,
  color: string,
  voxel: number,
): CloudOverlay[] {
  const voterPositions = gatherRows(keypoints.positions, 3, voters);
  const starts = gatherRows(voterPositions, 3, spreadIndices(voters.length, MOST_VOTER_LINES));
  const lines = spokes(starts, subtract(center, origin));
  const fading = Uint32Array.from({ length: lines.length / 3 }, (_, end) => packHex(color, end % 2 === 0 ? 130 : 15));
  return [
    { id: "voter lines", shape: "lines", positions: lines, paint: fading },
    {
      id: "voters",
      shape: "dots",
      pixels: 5,
      diameter: voxel * VOTER_DIAMETER_IN_VOXELS,
      positions: voterPositions,
      paint: color,
    },
  ];
}

/** The indices of a keypoint's votes. */
export function votesOfKeypoint({ keypoints }: Votes, keypoint: number): number[] {
  const first = keypoints.indexOf(keypoint);
  const own: number[] = [];
  for (let vote = first; keypoints[vote] === keypoint; vote++) own.push(vote);
  return own;
}

/** Lines from a keypoint to each place that it votes for, in the colour of the vote's class. */
export function keypointVoteLayers(
  { votes, keypoints }: SearchResult,
  keypoint: number,
  classColors: readonly string[],
): CloudOverlay[] {
  const own = votesOfKeypoint(votes, keypoint);
  const ends = gatherRows(votes.positions, 3, own);
  const colors = own.map((vote) => packHex(classColors[votes.classes[vote]]));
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
