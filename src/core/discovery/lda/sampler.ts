import type { Corpus } from "./corpus.ts";

export interface Priors {
  readonly topics: number;
  /** Of the symmetric Dirichlet distributions over a document's topics and over a topic's words. */
  readonly alpha: number;
  readonly beta: number;
}

/** One chain of collapsed Gibbs sampling (Griffiths and Steyvers): a topic for each token, and the counts of those. */
export class Sampler {
  readonly topicOfToken: Uint8Array;
  /** n_wt at `w × topics + t`. */
  readonly wordCounts: Float32Array;
  /** n_dt at `d × topics + t`. */
  readonly documentCounts: Float32Array;
  private readonly topicCounts: Float64Array;
  private readonly corpus: Corpus;
  private readonly priors: Priors;
  /** What a token adds to the counts of words: 0 while those are held fixed. */
  private readonly wordStep: number;
  /** (n_dt + α) / (n_t + Vβ) of the document being swept. */
  private readonly factors: Float64Array;
  private randomState: number;

  /** With `fixedWordCounts`, it only infers the topics of unseen documents. `seed` is from 0 to 1. */
  constructor(corpus: Corpus, priors: Priors, topicOfToken: Uint8Array, seed: number, fixedWordCounts?: Float32Array) {
    const { topics } = priors;
    this.corpus = corpus;
    this.priors = priors;
    this.topicOfToken = topicOfToken;
    this.wordStep = fixedWordCounts ? 0 : 1;
    this.wordCounts = fixedWordCounts?.slice() ?? new Float32Array(corpus.vocabularySize * topics);
    this.documentCounts = new Float32Array(corpus.documents * topics);
    this.topicCounts = new Float64Array(topics);
    this.factors = new Float64Array(topics);
    this.randomState = (seed * 2 ** 32) | 1;
    for (let document = 0; document < corpus.documents; document++) this.count(document);
    for (let at = 0; at < this.wordCounts.length; at++) this.topicCounts[at % topics] += this.wordCounts[at];
  }

  /** Draws every token's topic anew, from P(t) ∝ (n_wt + β) / (n_t + Vβ) · (n_dt + α), the token itself left out. */
  sweep(): void {
    for (let document = 0; document < this.corpus.documents; document++) this.sweepDocument(document);
  }

  /** log P(words, topics), a token. */
  logLikelihood(): number {
    const { topics, alpha, beta } = this.priors;
    const { vocabularySize, documents, documentLength, words } = this.corpus;
    const ofWords = sumLogRising(beta, this.wordCounts) - sumLogRising(vocabularySize * beta, this.topicCounts);
    const ofTopics =
      sumLogRising(alpha, this.documentCounts) - documents * sumLogRising(topics * alpha, [documentLength]);
    return (ofWords + ofTopics) / words.length;
  }

  private count(document: number): void {
    const { topicOfToken, wordCounts, documentCounts, wordStep } = this;
    const { words, documentLength } = this.corpus;
    const { topics } = this.priors;
    for (let token = document * documentLength; token < (document + 1) * documentLength; token++) {
      wordCounts[words[token] * topics + topicOfToken[token]] += wordStep;
      documentCounts[document * topics + topicOfToken[token]]++;
    }
  }

  private sweepDocument(document: number): void {
    const { topicOfToken, wordCounts, documentCounts, topicCounts, factors, wordStep } = this;
    const { words, documentLength, vocabularySize } = this.corpus;
    const { topics, alpha, beta } = this.priors;
    const own = document * topics;
    const allBetas = vocabularySize * beta;
    let state = this.randomState;
    for (let topic = 0; topic < topics; topic++)
      factors[topic] = (documentCounts[own + topic] + alpha) / (topicCounts[topic] + allBetas);

    for (let token = document * documentLength, end = token + documentLength; token < end; token++) {
      const row = words[token] * topics;
      const old = topicOfToken[token];
      // Most tokens stay, so the counts change only for one that moves.
      const staying =
        ((wordCounts[row + old] - wordStep + beta) * (documentCounts[own + old] - 1 + alpha)) /
        (topicCounts[old] - wordStep + allBetas);
      let leaving = -(wordCounts[row + old] + beta) * factors[old];
      for (let topic = 0; topic < topics; topic++) leaving += (wordCounts[row + topic] + beta) * factors[topic];
      // Marsaglia's xorshift. A call to the shared generator would cost more than all the rest.
      state ^= state << 13;
      state ^= state >>> 17;
      state ^= state << 5;
      let draw = (state >>> 0) * 2 ** -32 * (staying + leaving) - staying;
      if (draw < 0) continue;

      let next = old;
      for (let topic = 0; topic < topics && draw >= 0; topic++) {
        if (topic === old) continue;
        draw -= (wordCounts[row + topic] + beta) * factors[topic];
        next = topic;
      }
      topicOfToken[token] = next;
      wordCounts[row + old] -= wordStep;
      wordCounts[row + next] += wordStep;
      topicCounts[old] -= wordStep;
      topicCounts[next] += wordStep;
      factors[old] = (--documentCounts[own + old] + alpha) / (topicCounts[old] + allBetas);
      factors[next] = (++documentCounts[own + next] + alpha) / (topicCounts[next] + allBetas);
    }
    this.randomState = state;
  }
}

/** Σ log Γ(prior + n) − log Γ(prior) over the counts n. */
function sumLogRising(prior: number, counts: ArrayLike<number>): number {
  const base = logGamma(prior);
  let sum = 0;
  for (let at = 0; at < counts.length; at++) if (counts[at] > 0) sum += logGamma(prior + counts[at]) - base;
  return sum;
}

/** Stirling's series, after Γ(x) = Γ(x + 1) / x has moved x to where that holds to 1e-8. */
function logGamma(value: number): number {
  let x = value;
  let product = 1;
  for (; x < 10; x++) product *= x;
  return (
    (x - 0.5) * Math.log(x) - x + 0.5 * Math.log(2 * Math.PI) + (1 / 12 - 1 / (360 * x * x)) / x - Math.log(product)
  );
}
