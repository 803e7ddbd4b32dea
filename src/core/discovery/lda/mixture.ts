import type { Random } from "../../random.ts";
import type { Histograms } from "./corpus.ts";

export interface Grouping {
  readonly groupOfDocument: Uint8Array;
  readonly logLikelihood: number;
}

const MOST_ROUNDS = 30;
/** Added to each word's count in a group, which may be a single document. */
const SMOOTHING = 0.5;

/**
 * Groups whole documents as a mixture of multinomials, by hard EM from k-means++ seeds, and keeps the best of several
 * tries. That is LDA with one topic a document. A sampler that starts from it finds classes of objects, where one that
 * starts at random often finds kinds of parts.
 */
export function groupDocuments(histograms: Histograms, groups: number, tries: number, random: Random): Grouping {
  const ownScores = scoresOfThemselves(histograms);
  return Array.from({ length: tries }, () =>
    refine(histograms, groups, chooseSeeds(histograms, ownScores, groups, random)),
  ).reduce((best, next) => (next.logLikelihood > best.logLikelihood ? next : best));
}

/** log P(word | group), a row a group. Documents of a negative group are left out. */
function logProbabilities(
  { starts, words, counts, vocabularySize }: Histograms,
  groups: number,
  groupOf: Int16Array,
): Float32Array {
  const sums = new Float32Array(groups * vocabularySize).fill(SMOOTHING);
  const totals = new Float64Array(groups).fill(SMOOTHING * vocabularySize);
  for (let document = 0; document < groupOf.length; document++) {
    const group = groupOf[document];
    if (group < 0) continue;
    for (let entry = starts[document]; entry < starts[document + 1]; entry++) {
      sums[group * vocabularySize + words[entry]] += counts[entry];
      totals[group] += counts[entry];
    }
  }
  for (let at = 0; at < sums.length; at++) sums[at] = Math.log(sums[at] / totals[(at / vocabularySize) | 0]);
  return sums;
}

function score({ starts, words, counts }: Histograms, document: number, logs: Float32Array, rowStart: number): number {
  let sum = 0;
  for (let entry = starts[document]; entry < starts[document + 1]; entry++)
    sum += counts[entry] * logs[rowStart + words[entry]];
  return sum;
}

/** Each seed is drawn with a chance in proportion to the divergence of a document from the nearest earlier one. */
function chooseSeeds(histograms: Histograms, ownScores: Float64Array, groups: number, random: Random): Int16Array {
  const documents = histograms.starts.length - 1;
  const groupOf = new Int16Array(documents).fill(-1);
  const bestScores = new Float64Array(documents).fill(-Infinity);
  const chances = new Float64Array(documents).fill(1);
  for (let group = 0; group < groups; group++) {
    let remaining = random() * chances.reduce((sum, chance) => sum + chance);
    const seed = chances.findIndex((chance) => {
      remaining -= chance;
      return remaining < 0;
    });
    if (seed < 0) break;
    groupOf[seed] = group;
    const logs = logProbabilities(
      histograms,
      1,
      groupOf.map((_, document) => (document === seed ? 0 : -1)),
    );
    for (let document = 0; document < documents; document++) {
      bestScores[document] = Math.max(bestScores[document], score(histograms, document, logs, 0));
      chances[document] = groupOf[document] < 0 ? ownScores[document] - bestScores[document] : 0;
    }
  }
  return groupOf;
}

/** Each document's log-likelihood under its own histogram, which nothing beats. */
function scoresOfThemselves({ starts, counts }: Histograms): Float64Array {
  return new Float64Array(starts.length - 1).map((_, document) => {
    let [sum, length] = [0, 0];
    for (let entry = starts[document]; entry < starts[document + 1]; entry++) {
      sum += counts[entry] * Math.log(counts[entry]);
      length += counts[entry];
    }
    return sum - length * Math.log(length);
  });
}

function refine(histograms: Histograms, groups: number, groupOf: Int16Array): Grouping {
  let logLikelihood = 0;
  // The last few documents to move change nothing that the sampler will not.
  for (let round = 0, moves = Infinity; round < MOST_ROUNDS && moves > groupOf.length / 200; round++) {
    const logs = logProbabilities(histograms, groups, groupOf);
    logLikelihood = 0;
    moves = 0;
    for (let document = 0; document < groupOf.length; document++) {
      let [bestGroup, bestScore] = [0, -Infinity];
      for (let group = 0; group < groups; group++) {
        const own = score(histograms, document, logs, group * histograms.vocabularySize);
        if (own <= bestScore) continue;
        bestGroup = group;
        bestScore = own;
      }
      if (groupOf[document] !== bestGroup) moves++;
      groupOf[document] = bestGroup;
      logLikelihood += bestScore;
    }
  }
  return { groupOfDocument: Uint8Array.from(groupOf), logLikelihood };
}
