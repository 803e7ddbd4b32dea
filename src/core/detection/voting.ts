import { concatenate } from "../arrays.ts";
import { type Context, defineStep } from "../context.ts";
import { type NearestRows, nearestInBuckets, nearestRows } from "../features/nearest-rows.ts";
import { slotRanges } from "../spatial/neighbourhoods.ts";
import { DESCRIPTOR_LENGTH, DESCRIPTOR_SCALE } from "./descriptor.ts";
import type { Keypoints } from "./keypoints.ts";
import type { Codebook, Votes } from "./types.ts";

/** A keypoint activates its nearest words, and of their instances the most alike cast votes. */
const WORDS_PER_KEYPOINT = 5;
const VOTES_PER_KEYPOINT = 8;
/** Descriptor distance at which a keypoint's votes fall to 1/e. The same part in another pose lies at about 0.15. */
const MATCH_DISTANCE = 0.25 * DESCRIPTOR_SCALE;
/** The same for how much farther an instance is than the keypoint's nearest. */
const RIVAL_DISTANCE = 0.2 * DESCRIPTOR_SCALE;
const LEAST_LIKENESS = 0.01;

/** Votes with what the later stages need to know of each. */
export interface CastVotes extends Omit<Votes, "strengths"> {
  readonly instances: Uint32Array;
  /** How alike the keypoint and the instance are, from 0 to 1. */
  readonly likenesses: Float32Array;
}

export interface VotingRequest {
  readonly keypoints: Keypoints;
  readonly model: Codebook;
  /** See `VoteWeights.perArea`. */
  readonly perArea: Float32Array;
}

export interface Ballot {
  /** Each keypoint's nearest word. */
  readonly words: Int32Array;
  readonly votes: CastVotes;
}

/** Each descriptor's nearest word, and its few nearest. They are -1 where it describes nothing. */
export function activateWords(
  queries: Uint8Array,
  { vocabulary, settings }: Codebook,
  isDescribed: Uint8Array,
): { words: Int32Array; active: Int32Array } {
  const active = nearestRows(queries, vocabulary, vocabulary.length / settings.words, WORDS_PER_KEYPOINT).indices;
  const words = new Int32Array(isDescribed.length);
  for (let row = 0; row < words.length; row++) {
    if (!isDescribed[row]) active.fill(-1, WORDS_PER_KEYPOINT * row, WORDS_PER_KEYPOINT * (row + 1));
    words[row] = active[WORDS_PER_KEYPOINT * row];
  }
  return { words, active };
}

function likenessOf(squared: number, nearest: number): number {
  return Math.exp(-((nearest / MATCH_DISTANCE ** 2) ** 2) - (squared - nearest) / RIVAL_DISTANCE ** 2);
}

const votingStep = defineStep("votes", (request: VotingRequest, start, end): Ballot => {
  const { keypoints, model } = request;
  const width = DESCRIPTOR_LENGTH;
  const queries = keypoints.descriptors.subarray(start * width, end * width);
  const { words, active } = activateWords(queries, model, keypoints.isDescribed.subarray(start, end));
  const rows = { rows: model.instances.descriptors, width, starts: model.wordStarts };
  const matches = nearestInBuckets(queries, active, rows, VOTES_PER_KEYPOINT);
  return { words, votes: placeVotes(request, start, matches, VOTES_PER_KEYPOINT, likenessOf) };
});

/** Follows an instance's direction from a keypoint, along the axes of that keypoint's frame. */
export function placeVote(
  points: Float32Array,
  frames: Float32Array,
  keypoint: number,
  directions: Float32Array,
  instance: number,
  votes: Float32Array,
  vote: number,
): void {
  for (let axis = 0; axis < 3; axis++) {
    votes[3 * vote + axis] =
      points[3 * keypoint + axis] +
      directions[3 * instance] * frames[9 * keypoint + axis] +
      directions[3 * instance + 1] * frames[9 * keypoint + 3 + axis] +
      directions[3 * instance + 2] * frames[9 * keypoint + 6 + axis];
  }
}

/** The votes of the keypoints from `start` on. `weigh` gets a match's squared distance, the nearest's, and its rank. */
export function placeVotes(
  { keypoints, model, perArea }: VotingRequest,
  start: number,
  { indices, squaredDistances }: NearestRows,
  matchesPerKeypoint: number,
  weigh: (squared: number, nearest: number, rank: number) => number,
): CastVotes {
  const { frames, areas, tree } = keypoints;
  const { directions } = model.instances;
  const positions = new Float32Array(3 * indices.length);
  const weights = new Float32Array(indices.length);
  const likenesses = new Float32Array(indices.length);
  const classes = new Uint16Array(indices.length);
  const voters = new Uint32Array(indices.length);
  const instances = new Uint32Array(indices.length);
  let count = 0;
  for (let match = 0; match < indices.length; match++) {
    const instance = indices[match];
    if (instance < 0) continue;
    const rank = match % matchesPerKeypoint;
    const likeness = weigh(squaredDistances[match], squaredDistances[match - rank], rank);
    if (likeness < LEAST_LIKENESS) continue;
    const keypoint = start + (match - rank) / matchesPerKeypoint;
    placeVote(tree.points, frames, keypoint, directions, instance, positions, count);
    weights[count] = areas[keypoint] * perArea[instance] * likeness;
    likenesses[count] = likeness;
    classes[count] = model.instances.classes[instance];
    voters[count] = keypoint;
    instances[count++] = instance;
  }
  return {
    count,
    positions: positions.slice(0, 3 * count),
    weights: weights.slice(0, count),
    likenesses: likenesses.slice(0, count),
    classes: classes.slice(0, count),
    keypoints: voters.slice(0, count),
    instances: instances.slice(0, count),
  };
}

/** Every keypoint's nearest word, and its votes for all classes in one pass. */
export async function castVotes(request: VotingRequest, context: Context): Promise<Ballot> {
  return joinBallots(await context.map(votingStep, request, slotRanges(request.keypoints.tree)));
}

export function joinBallots(parts: readonly Ballot[]): Ballot {
  const join = <Key extends Exclude<keyof CastVotes, "count">>(key: Key): CastVotes[Key] =>
    concatenate(parts.map(({ votes }) => votes[key]));
  const weights = join("weights");
  return {
    words: concatenate(parts.map(({ words }) => words)),
    votes: {
      count: weights.length,
      positions: join("positions"),
      weights,
      likenesses: join("likenesses"),
      classes: join("classes"),
      keypoints: join("keypoints"),
      instances: join("instances"),
    },
  };
}
