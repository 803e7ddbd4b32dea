import type { Votes } from "../types.ts";
import { placeVote } from "../voting.ts";
import { GAUSSIANS_PER_WORD } from "./model.ts";
import type { Electorate, Mixtures } from "./votes.ts";

export type LeadingVotes = Omit<Votes, "strengths">;

const POSITIVE_PER_WORD = 6;
const NEGATIVE_PER_WORD = 2;
const PER_WORD = POSITIVE_PER_WORD + NEGATIVE_PER_WORD;

/** Indices into the weights: of each Gaussian's best and worst class, those that count most. The wide one points nowhere. */
function chooseLeading({ weights, classes }: Mixtures, word: number): number[] {
  const best: number[] = [];
  const worst: number[] = [];
  for (let gaussian = GAUSSIANS_PER_WORD * word + 1; gaussian < GAUSSIANS_PER_WORD * (word + 1); gaussian++) {
    let highest = classes.length * gaussian;
    let lowest = highest;
    for (let at = highest + 1; at < classes.length * (gaussian + 1); at++) {
      if (weights[at] > weights[highest]) highest = at;
      if (weights[at] < weights[lowest]) lowest = at;
    }
    if (weights[highest] > 0) best.push(highest);
    if (weights[lowest] < 0) worst.push(lowest);
  }
  return [
    ...best.sort((a, b) => weights[b] - weights[a]).slice(0, POSITIVE_PER_WORD),
    ...worst.sort((a, b) => weights[a] - weights[b]).slice(0, NEGATIVE_PER_WORD),
  ];
}

/** Each feature's strongest votes for and against, of any class. They start the search, and are what the app draws. */
export function castLeadingVotes({ mixtures, features, directions }: Electorate): LeadingVotes {
  const { words, masses } = features;
  const classCount = mixtures.classes.length;
  const leadingOfWord: number[][] = [];
  const positions = new Float32Array(3 * PER_WORD * words.length);
  const weights = new Float32Array(PER_WORD * words.length);
  const classes = new Uint16Array(weights.length);
  const keypoints = new Uint32Array(weights.length);
  let count = 0;
  for (let feature = 0; feature < words.length; feature++) {
    if (masses[feature] === 0) continue;
    leadingOfWord[words[feature]] ??= chooseLeading(mixtures, words[feature]);
    for (const at of leadingOfWord[words[feature]]) {
      placeVote(
        features.positions,
        features.frames,
        feature,
        directions,
        Math.floor(at / classCount),
        positions,
        count,
      );
      weights[count] = masses[feature] * mixtures.weights[at];
      classes[count] = at % classCount;
      keypoints[count++] = feature;
    }
  }
  return {
    count,
    positions: positions.slice(0, 3 * count),
    weights: weights.slice(0, count),
    classes: classes.slice(0, count),
    keypoints: keypoints.slice(0, count),
  };
}
