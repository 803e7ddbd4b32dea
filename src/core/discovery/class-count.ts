import { gatherRows, spreadIndices } from "../arrays.ts";
import { type Context, defineStep } from "../context.ts";
import { createRandom } from "../random.ts";
import { type Corpus, countWords, type Histograms, intersectionDistances, pairIndex } from "./lda/corpus.ts";
import { groupDocuments } from "./lda/mixture.ts";

const MOST_DOCUMENTS = 300;
const MOST_AUTOMATIC = 16;
const TRIES = 8;
/** The power of two histograms' intersection that links them, so that slight likeness counts for little. */
const SHARPNESS = 5;
/** The fewest classes that come within this share of the best modularity are taken. */
const SLACK = 0.05;

const groupStep = defineStep(
  "class counts",
  ({ histograms, seed }: { histograms: Histograms; seed: number }, index) =>
    groupDocuments(histograms, index + 2, TRIES, createRandom(seed)).groupOfDocument,
);

/** How strongly each document is drawn to each other one. Every document's links sum to 1. */
function linkLookAlikes(histograms: Histograms, documents: number): Float64Array[] {
  const distances = intersectionDistances(histograms, 0, documents);
  return Array.from({ length: documents }, (_, document) => {
    const likeness = new Float64Array(documents).map((_, other) =>
      other === document ? 0 : (1 - distances[pairIndex(document, other)]) ** SHARPNESS,
    );
    const total = likeness.reduce((sum, value) => sum + value) || 1;
    return likeness.map((value) => value / total);
  });
}

/** Newman's: the share of the links that stay within a group, less that which random links would. */
function modularity(links: readonly Float64Array[], groupOf: Uint8Array): number {
  const ends = new Float64Array(MOST_AUTOMATIC);
  let within = 0;
  for (const [document, weights] of links.entries()) {
    for (let other = 0; other < weights.length; other++) {
      const share = weights[other] / links.length;
      if (groupOf[document] === groupOf[other]) within += share;
      ends[groupOf[document]] += share / 2;
      ends[groupOf[other]] += share / 2;
    }
  }
  return ends.reduce((rest, end) => rest - end * end, within);
}

/**
 * Likelihood keeps rising with more classes, so it cannot say how many there are. This groups the documents for each
 * number, and asks which grouping best keeps look-alikes together.
 */
export async function chooseClassCount(corpus: Corpus, seed: number, context: Context): Promise<number> {
  const sample = spreadIndices(corpus.documents, MOST_DOCUMENTS);
  const documents = sample.length;
  const most = Math.min(MOST_AUTOMATIC, Math.floor(documents / 2));
  if (most <= 2) return 2;
  const histograms = countWords({
    ...corpus,
    documents,
    words: gatherRows(corpus.words, corpus.documentLength, sample),
  });
  const groupings = await context.map(groupStep, { histograms, seed }, { count: most - 1, size: 1 });
  const links = linkLookAlikes(histograms, documents);
  const scores = groupings.map((groupOf) => modularity(links, groupOf));
  const best = Math.max(...scores);
  // Joining two of T equal classes costs 2 / T², which must not pass for nothing.
  const slack = Math.min(SLACK * Math.abs(best), 1 / (2 + scores.indexOf(best)) ** 2);
  return 2 + scores.findIndex((score) => score >= best - slack);
}
