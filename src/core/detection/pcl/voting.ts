import { concatenate, type Groups, groupByKey, membersOf } from "../../arrays.ts";
import { type Context, defineStep } from "../../context.ts";
import { InputError } from "../../errors.ts";
import { FPFH_LENGTH } from "../../features/fpfh.ts";
import { nearestRows } from "../../features/nearest-rows.ts";
import { slotRanges } from "../../spatial/neighbourhoods.ts";
import { counted } from "../../text.ts";
import type { PclModel, Votes } from "../types.ts";
import { placeVote } from "../voting.ts";
import { wordsOfInstances } from "../weights.ts";
import { writeVoteFrame } from "./import.ts";
import type { PclKeypoints } from "./keypoints.ts";

/** FPFH as bytes, padded to whole vectors. A bin runs from 0 to 100. */
const ROW_BYTES = 40;
const BYTES_PER_BIN_UNIT = 2.55;
/** Rounding to bytes can swap words that are nearly as near, so this many are compared exactly. */
const SHORTLIST = 3;
/** PCL drops votes that are no stronger than the epsilon of float32. */
const LEAST_WEIGHT = 2 ** -23;
/** A search takes about 100 bytes a vote. */
const MOST_VOTES = 12_000_000;

function asBytes(fpfh: Float32Array): Uint8Array {
  const rows = new Uint8Array((fpfh.length / FPFH_LENGTH) * ROW_BYTES);
  for (let from = 0, to = 0; from < fpfh.length; from += FPFH_LENGTH, to += ROW_BYTES) {
    for (let bin = 0; bin < FPFH_LENGTH; bin++) rows[to + bin] = 0.5 + BYTES_PER_BIN_UNIT * fpfh[from + bin];
  }
  return rows;
}

export interface WordChoice {
  /** Each keypoint's nearest word, or -1 where it has no FPFH. */
  readonly words: Int32Array;
  readonly descriptors: Uint8Array;
}

const wordStep = defineStep(
  "pcl-words",
  ({ fpfh, vocabulary }: { fpfh: Float32Array; vocabulary: Float32Array }, start, end): WordChoice => {
    const descriptors = asBytes(fpfh.subarray(FPFH_LENGTH * start, FPFH_LENGTH * end));
    const { indices } = nearestRows(descriptors, asBytes(vocabulary), ROW_BYTES, SHORTLIST);
    const words = new Int32Array(end - start).fill(-1);
    for (let row = 0; row < words.length; row++) {
      let least = Infinity;
      for (let rank = 0; rank < SHORTLIST; rank++) {
        const word = indices[SHORTLIST * row + rank];
        if (word < 0) break;
        let squared = 0;
        for (let bin = 0; bin < FPFH_LENGTH; bin++) {
          const difference = fpfh[FPFH_LENGTH * (start + row) + bin] - vocabulary[FPFH_LENGTH * word + bin];
          squared += difference * difference;
        }
        if (squared < least) {
          least = squared;
          words[row] = word;
        }
      }
    }
    return { words, descriptors };
  },
);

export async function chooseWords(
  { tree, fpfh }: PclKeypoints,
  { vocabulary }: PclModel,
  context: Context,
): Promise<WordChoice> {
  const parts = await context.map(wordStep, { fpfh, vocabulary }, slotRanges(tree));
  return {
    words: concatenate(parts.map(({ words }) => words)),
    descriptors: concatenate(parts.map(({ descriptors }) => descriptors)),
  };
}

/** The instances of word `v` and class `c` are group `v × classes + c`. */
export interface Ballots {
  readonly all: Groups;
  /** Those that vote. */
  readonly voting: Groups;
  /** Each instance's statistical weight times its learned weight. */
  readonly weights: Float32Array;
}

/**
 * Every instance of a keypoint's word votes, as in PCL. Where that would pass `mostVotes`, each group keeps only as
 * many of its strongest as fit. `name` is the scene's, for messages.
 */
export function listBallots(model: PclModel, words: Int32Array, name: string, mostVotes = MOST_VOTES): Ballots {
  const { classes, instances, settings, statisticalWeights, learnedWeights } = model;
  const groupCount = settings.words * classes.length;
  const instanceWords = wordsOfInstances(model.wordStarts);
  const weights = learnedWeights.map(
    (learned, instance) =>
      learned * statisticalWeights[instances.classes[instance] * settings.words + instanceWords[instance]],
  );
  const groups = instanceWords.map((word, instance) => word * classes.length + instances.classes[instance]);
  const votingGroups = groups.map((group, instance) => (weights[instance] > LEAST_WEIGHT ? group : -1));
  const strong = groupByKey(votingGroups, groupCount);

  const { starts: keypointStarts } = groupByKey(words, settings.words);
  const countVotes = (mostInGroup: number): number => {
    let count = 0;
    for (let group = 0; group < groupCount; group++) {
      const word = Math.floor(group / classes.length);
      count +=
        (keypointStarts[word + 1] - keypointStarts[word]) *
        Math.min(mostInGroup, strong.starts[group + 1] - strong.starts[group]);
    }
    return count;
  };
  let mostInGroup = weights.length;
  while (countVotes(mostInGroup) > mostVotes) {
    if (mostInGroup === 1) {
      throw new InputError(
        `${name}: its ${counted(words.length, "keypoint")} would cast more than ${counted(mostVotes, "vote")}. ` +
          "Check that it is in the model's unit, or crop it.",
      );
    }
    mostInGroup = Math.floor(0.75 * mostInGroup);
  }
  for (let group = 0; group < groupCount; group++) {
    if (strong.starts[group + 1] - strong.starts[group] <= mostInGroup) continue;
    const strongestFirst = membersOf(strong, group).sort((a, b) => weights[b] - weights[a]);
    for (const instance of strongestFirst.subarray(mostInGroup)) votingGroups[instance] = -1;
  }
  return { all: groupByKey(groups, groupCount), voting: groupByKey(votingGroups, groupCount), weights };
}

/** A keypoint at p with the frame M votes at p + Mᵀ·d, for each direction d of its word. */
export function castPclVotes(
  { tree, normals }: PclKeypoints,
  words: Int32Array,
  model: PclModel,
  { voting, weights }: Ballots,
): Omit<Votes, "strengths"> {
  const classCount = model.classes.length;
  const firstBallot = (word: number): number => voting.starts[word * classCount];
  const count = words.reduce((sum, word) => (word < 0 ? sum : sum + firstBallot(word + 1) - firstBallot(word)), 0);
  const { directions, classes } = model.instances;
  const votes = {
    count,
    positions: new Float32Array(3 * count),
    weights: new Float32Array(count),
    classes: new Uint16Array(count),
    keypoints: new Uint32Array(count),
  };
  const frames = new Float32Array(9 * words.length);
  for (let keypoint = 0, vote = 0; keypoint < words.length; keypoint++) {
    const word = words[keypoint];
    if (word < 0) continue;
    writeVoteFrame(normals, keypoint, frames);
    for (let ballot = firstBallot(word), end = firstBallot(word + 1); ballot < end; ballot++, vote++) {
      const instance = voting.members[ballot];
      placeVote(tree.points, frames, keypoint, directions, instance, votes.positions, vote);
      votes.weights[vote] = weights[instance];
      votes.classes[vote] = classes[instance];
      votes.keypoints[vote] = keypoint;
    }
  }
  return votes;
}
