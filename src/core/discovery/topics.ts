import type { Corpus } from "./lda/corpus.ts";
import type { TopicCounts } from "./lda/fit.ts";
import type { Priors } from "./lda/sampler.ts";

function largestOf(values: Float32Array | Float64Array): number {
  return values.indexOf(Math.max(...values));
}

/** A document's class is its largest topic. */
export function classesOf(documentCounts: Float32Array, topics: number): number[] {
  return Array.from({ length: documentCounts.length / topics }, (_, document) =>
    largestOf(documentCounts.subarray(document * topics, (document + 1) * topics)),
  );
}

/** Renumbers topics so that equal groupings get equal numbers: the largest class first, then the earliest. */
export function inOrderOfSize({ wordCounts, documentCounts }: TopicCounts, topics: number): TopicCounts {
  const classes = classesOf(documentCounts, topics);
  const sizes = new Uint32Array(topics);
  for (const topic of classes) sizes[topic]++;
  const order = [...sizes.keys()].sort((a, b) => sizes[b] - sizes[a] || classes.indexOf(a) - classes.indexOf(b));
  const reorder = (counts: Float32Array): Float32Array =>
    counts.map((_, at) => counts[at - (at % topics) + order[at % topics]]);
  return { wordCounts: reorder(wordCounts), documentCounts: reorder(documentCounts) };
}

/** θ_dt = (n_dt + α) / (n_d + Tα) */
export function mixturesOf(
  documentCounts: Float32Array,
  { documentLength }: Corpus,
  { topics, alpha }: Priors,
): Float32Array {
  return documentCounts.map((count) => (count + alpha) / (documentLength + topics * alpha));
}

/** φ_tw = (n_wt + β) / (n_t + Vβ), laid out as the counts. */
export function wordProbabilities(wordCounts: Float32Array, { topics, beta }: Priors): Float32Array {
  const totals = new Float64Array(topics);
  for (let at = 0; at < wordCounts.length; at++) totals[at % topics] += wordCounts[at] + beta;
  return wordCounts.map((count, at) => (count + beta) / totals[at % topics]);
}

/**
 * The topic that each keypoint's words suggest by themselves, the one with the greatest Π φ_tw. Weighted by the
 * segment's mixture, nearly every keypoint would only repeat its segment's class.
 */
export function topicsOfKeypoints(
  words: Uint32Array,
  channels: number,
  wordCounts: Float32Array,
  priors: Priors,
): Uint8Array {
  const { topics } = priors;
  const logs = wordProbabilities(wordCounts, priors).map(Math.log);
  const sums = new Float64Array(topics);
  return new Uint8Array(words.length / channels).map((_, keypoint) => {
    sums.fill(0);
    for (let token = keypoint * channels; token < (keypoint + 1) * channels; token++) {
      for (let topic = 0; topic < topics; topic++) sums[topic] += logs[words[token] * topics + topic];
    }
    return largestOf(sums);
  });
}
