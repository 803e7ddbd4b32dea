import { concatenate, type Groups, gatherRows, groupByKey, membersOf, quantile } from "../../arrays.ts";
import { type Context, defineStep } from "../../context.ts";
import { DESCRIPTOR_LENGTH } from "../descriptor.ts";
import { nearestWords } from "./features.ts";
import { fitMixture } from "./mixture.ts";
import { GAUSSIANS_PER_WORD, type PrismModel } from "./model.ts";

/** Training keypoints, each with the way to its object's centre in its own frame. */
export interface Occurrences {
  readonly descriptors: Uint8Array;
  readonly invariants: Float32Array;
  /** Those of a class sum to 1. */
  readonly shares: Float32Array;
  readonly classes: Uint16Array;
}

/** `kernel` stands in for a Gaussian when its radius is this many standard deviations. */
const RADIUS_IN_SIGMAS = Math.sqrt(8);
const SOFT_MATCHES = 4;
const WORDS_PER_RANGE = 32;

export interface Widths {
  /** For each class, how narrow a Gaussian may be. */
  readonly leastSigmas: Float64Array;
  /** Of each word's wide Gaussian, or 0 to leave it unused. */
  readonly wideRadius: number;
}

interface MixtureRequest extends Widths, Pick<Occurrences, "invariants" | "classes"> {
  /** Match `m` belongs to occurrence `⌊m / matchesEach⌋`. */
  readonly matchesOfWord: Groups;
  readonly matchWeights: Float32Array;
  readonly matchesEach: number;
}

type Tables = Pick<PrismModel, "gaussians" | "weights">;

/** Deals out a word's Gaussians by the highest averages of the classes' evidence. No class gets more than it has points. */
function dealGaussians(evidence: Float64Array, matchesOfClass: Groups): Uint8Array {
  const counts = new Uint8Array(evidence.length);
  for (let dealt = 1; dealt < GAUSSIANS_PER_WORD; dealt++) {
    const claims = evidence.map((value, classIndex) =>
      counts[classIndex] < membersOf(matchesOfClass, classIndex).length ? value / (2 * counts[classIndex] + 1) : 0,
    );
    const highest = Math.max(...claims);
    if (highest > 0) counts[claims.indexOf(highest)]++;
  }
  return counts;
}

function fitWord(request: MixtureRequest, word: number): Tables {
  const { leastSigmas } = request;
  const matches = membersOf(request.matchesOfWord, word);
  const occurrences = matches.map((match) => match / request.matchesEach);
  const matchWeights = gatherRows(request.matchWeights, 1, matches);
  const classes = gatherRows(request.classes, 1, occurrences);
  const matchesOfClass = groupByKey(classes, leastSigmas.length);
  const evidence = new Float64Array(leastSigmas.length);
  for (let match = 0; match < matches.length; match++) evidence[classes[match]] += matchWeights[match];
  const total = evidence.reduce((sum, value) => sum + value, 0);

  const gaussians = new Float32Array(4 * GAUSSIANS_PER_WORD);
  const weights = new Float32Array(GAUSSIANS_PER_WORD * leastSigmas.length);
  gaussians[3] = request.wideRadius;
  let next = 1;
  for (const [classIndex, count] of dealGaussians(evidence, matchesOfClass).entries()) {
    if (count === 0) continue;
    const own = membersOf(matchesOfClass, classIndex);
    const leastSigma = leastSigmas[classIndex];
    const { means, variances, shares } = fitMixture(
      gatherRows(request.invariants, 3, gatherRows(occurrences, 1, own)),
      gatherRows(matchWeights, 1, own),
      count,
      leastSigma ** 2,
    );
    // The weight of the word is the chance that a feature with that word belongs to the class.
    const wordWeight = evidence[classIndex] / total;
    for (let part = 0; part < count; part++, next++) {
      const sigma = Math.sqrt(variances[part]);
      gaussians.set([...means.subarray(3 * part, 3 * part + 3), RADIUS_IN_SIGMAS * sigma], 4 * next);
      // A height of 1/σ, not the density's 1/σ³, keeps a few narrow Gaussians from drowning the rest.
      weights[leastSigmas.length * next + classIndex] = (wordWeight * shares[part] * leastSigma) / sigma;
    }
  }
  return { gaussians, weights };
}

const mixtureStep = defineStep("prism-mixtures", (request: MixtureRequest, start, end): Tables[] =>
  Array.from({ length: end - start }, (_, index) => fitWord(request, start + index)),
);

/**
 * A mixture for each word and class, times a weight for the word. Soft matching is a linear blur B of the footprint,
 * and ⟨Bφ, W⟩ = ⟨φ, BᵀW⟩, so it is done here: an occurrence counts for several words, and a search needs only one.
 * `typicalDistance` is the median distance of an occurrence from its nearest word.
 */
export async function fitMixtures(
  { descriptors, invariants, shares, classes }: Occurrences,
  vocabulary: Uint8Array,
  widths: Widths,
  context: Context,
): Promise<Tables & { typicalDistance: number }> {
  const words = vocabulary.length / DESCRIPTOR_LENGTH;
  const matchesEach = Math.min(words, SOFT_MATCHES);
  const { indices, squaredDistances } = await nearestWords(descriptors, vocabulary, matchesEach, context);
  const matchWeights = new Float32Array(indices.length).map((_, match) => {
    const occurrence = Math.floor(match / matchesEach);
    const nearest = squaredDistances[matchesEach * occurrence] + 1;
    return shares[occurrence] * (nearest / (squaredDistances[match] + 1)) ** 2;
  });
  const request = {
    invariants,
    classes,
    matchesOfWord: groupByKey(indices, words),
    matchWeights,
    matchesEach,
    ...widths,
  };
  const parts = (await context.map(mixtureStep, request, { count: words, size: WORDS_PER_RANGE })).flat();
  return {
    gaussians: concatenate(parts.map((part) => part.gaussians)),
    weights: concatenate(parts.map((part) => part.weights)),
    typicalDistance: Math.sqrt(
      quantile(
        squaredDistances.filter((_, match) => match % matchesEach === 0),
        0.5,
      ),
    ),
  };
}
