import { concatenate } from "../arrays.ts";
import { squaredDistanceBetween } from "../cloud/cloud.ts";
import { type Context, defineStep } from "../context.ts";
import { nearestInBuckets } from "../features/nearest-rows.ts";
import type { Codebook, Instances } from "./types.ts";

/** The word of each instance. */
export function wordsOfInstances(wordStarts: Uint32Array): Int32Array {
  const words = new Int32Array(wordStarts[wordStarts.length - 1]);
  for (let word = 0; word + 1 < wordStarts.length; word++) words.fill(word, wordStarts[word], wordStarts[word + 1]);
  return words;
}

/**
 * Knopp et al.'s statistical weight of word v for class c, at `c × words + v`:
 *
 *     1/n_vw(c) · 1/n_vot(v) · (n_vot(c,v) / n_ftr(c)) / Σ_k (n_vot(k,v) / n_ftr(k))
 *
 * n_vot counts votes, n_vw(c) the words that vote for c, and n_ftr(c) its features. An instance counts for its area.
 */
export function computeStatisticalWeights(
  { classes, areas }: Pick<Instances, "classes" | "areas">,
  wordStarts: Uint32Array,
  classCount: number,
): Float32Array {
  const wordCount = wordStarts.length - 1;
  const votes = new Float64Array(classCount * wordCount);
  const votesOfWord = new Float64Array(wordCount);
  const featuresOfClass = new Float64Array(classCount);
  const wordsOfClass = new Float64Array(classCount);
  wordsOfInstances(wordStarts).forEach((word, instance) => {
    const classIndex = classes[instance];
    if (votes[classIndex * wordCount + word] === 0) wordsOfClass[classIndex]++;
    votes[classIndex * wordCount + word] += areas[instance];
    votesOfWord[word] += areas[instance];
    featuresOfClass[classIndex] += areas[instance];
  });
  const shares = votes.map((count, at) => count / featuresOfClass[Math.floor(at / wordCount)]);
  const sharesOfWord = new Float64Array(wordCount);
  for (let at = 0; at < shares.length; at++) sharesOfWord[at % wordCount] += shares[at];
  return Float32Array.from(shares, (share, at) => {
    const word = at % wordCount;
    return share > 0 ? share / sharesOfWord[word] / wordsOfClass[Math.floor(at / wordCount)] / votesOfWord[word] : 0;
  });
}

const LOOK_ALIKES = 12;
const SIGMA_IN_SIZES = 0.1;
const WORDS_PER_RANGE = 16;

interface LearningRequest {
  readonly instances: Pick<Instances, "descriptors" | "directions" | "classes">;
  readonly wordStarts: Uint32Array;
  readonly classSizes: Float64Array;
}

const learnStep = defineStep(
  "learned-weights",
  ({ instances, wordStarts, classSizes }: LearningRequest, firstWord, endWord): Float32Array => {
    const { directions, classes } = instances;
    const first = wordStarts[firstWord];
    const starts = wordStarts.slice(firstWord, endWord + 1).map((start) => start - first);
    const width = instances.descriptors.length / classes.length;
    const rows = instances.descriptors.subarray(first * width, wordStarts[endWord] * width);
    const { indices } = nearestInBuckets(rows, wordsOfInstances(starts), { rows, width, starts }, LOOK_ALIKES);
    const weights = new Float32Array(wordStarts[endWord] - first);
    const squaredMisses = new Float64Array(LOOK_ALIKES);
    for (let row = 0; row < weights.length; row++) {
      const own = first + row;
      let count = 0;
      for (let rank = 0; rank < LOOK_ALIKES; rank++) {
        const other = first + indices[LOOK_ALIKES * row + rank];
        if (other < first || classes[other] !== classes[own]) continue;
        // Cast from the other keypoint, this vote misses that object's centre by the difference of the directions.
        const squared = squaredDistanceBetween(directions, own, directions, other);
        let place = count++;
        for (; place > 0 && squaredMisses[place - 1] > squared; place--)
          squaredMisses[place] = squaredMisses[place - 1];
        squaredMisses[place] = squared;
      }
      weights[row] =
        count > 0 ? Math.exp(-squaredMisses[count >> 1] / (SIGMA_IN_SIZES * classSizes[classes[own]]) ** 2) : 0;
    }
    return weights;
  },
);

/**
 * The learned weight of each instance: the median of exp(−d²/σ²), d being how far its vote misses the centre when cast
 * from a feature of the same word and class. Only the most alike features are asked, as only those will cast it.
 */
export async function computeLearnedWeights(request: LearningRequest, context: Context): Promise<Float32Array> {
  return concatenate(
    await context.map(learnStep, request, { count: request.wordStarts.length - 1, size: WORDS_PER_RANGE }),
  );
}

/** The two weights multiplied, and scaled so that one whole object of any class is worth 1. */
export interface VoteWeights {
  /** The worth of a unit of area that matches each instance. */
  readonly perArea: Float32Array;
  /** The worth of word `v` on a whole object of class `c`, at `c × words + v`. A class's shares sum to 1. */
  readonly wordShares: Float32Array;
  readonly words: Int32Array;
}

export function combineWeights({
  settings,
  classes,
  instances,
  wordStarts,
  statisticalWeights,
  learnedWeights,
}: Codebook): VoteWeights {
  const words = wordsOfInstances(wordStarts);
  const perArea = new Float32Array(words.length);
  // The statistical weight assumes that all n_vot(v) instances of a word vote. The few that do stand in for them all.
  const votesOfWord = new Float64Array(settings.words);
  for (let instance = 0; instance < words.length; instance++) votesOfWord[words[instance]] += instances.areas[instance];
  const worthOfObject = new Float64Array(classes.length);
  for (let instance = 0; instance < words.length; instance++) {
    const classIndex = instances.classes[instance];
    perArea[instance] =
      statisticalWeights[classIndex * settings.words + words[instance]] *
      votesOfWord[words[instance]] *
      learnedWeights[instance];
    worthOfObject[classIndex] += (perArea[instance] * instances.areas[instance]) / classes[classIndex].examples;
  }
  const wordShares = new Float32Array(statisticalWeights.length);
  for (let instance = 0; instance < words.length; instance++) {
    const classIndex = instances.classes[instance];
    perArea[instance] /= worthOfObject[classIndex] || 1;
    wordShares[classIndex * settings.words + words[instance]] +=
      (perArea[instance] * instances.areas[instance]) / classes[classIndex].examples;
  }
  return { perArea, wordShares, words };
}
