import { type Context, defineStep } from "../../context.ts";
import { createRandom } from "../../random.ts";
import type { Sampling } from "../types.ts";
import { type Corpus, countWords, type Histograms } from "./corpus.ts";
import { groupDocuments } from "./mixture.ts";
import { type Priors, Sampler } from "./sampler.ts";

export interface LdaOptions extends Priors {
  readonly chains: number;
  /** Whether chains start from random topics, as published, or from a grouping of whole documents. */
  readonly startsAtRandom: boolean;
  readonly seed: number;
}

/** Counts that are averaged over samples, laid out as the sampler's. */
export interface TopicCounts {
  readonly wordCounts: Float32Array;
  readonly documentCounts: Float32Array;
}

export interface LdaFit extends TopicCounts {
  readonly sampling: Sampling;
}

interface Chain extends TopicCounts {
  readonly topicOfToken: Uint8Array;
  readonly trace: readonly number[];
}

interface Round {
  readonly corpus: Corpus;
  readonly histograms: Histograms;
  readonly options: LdaOptions;
  /** For each chain. No state in the first round. */
  readonly runs: readonly { readonly seed: number; readonly topicOfToken?: Uint8Array }[];
}

const SWEEPS_PER_ROUND = 5;
const MOST_ROUNDS = 100;
/** A chain has converged once a round adds less than this to its mean log-likelihood a token, per doubling of its age. */
const LEAST_GAIN = 0.005;
const GROUPINGS_PER_CHAIN = 4;
const UNSEEN_SWEEPS = 20;

function startChain({ corpus, histograms, options }: Round, seed: number): Uint8Array {
  const random = createRandom(seed);
  const topicOfToken = new Uint8Array(corpus.words.length);
  if (options.startsAtRandom) return topicOfToken.map(() => random() * options.topics);
  const { groupOfDocument } = groupDocuments(histograms, options.topics, GROUPINGS_PER_CHAIN, random);
  for (const [document, group] of groupOfDocument.entries()) {
    topicOfToken.fill(group, document * corpus.documentLength, (document + 1) * corpus.documentLength);
  }
  return topicOfToken;
}

function addShare(sums: Float32Array, counts: Float32Array, share: number): void {
  for (let at = 0; at < sums.length; at++) sums[at] += share * counts[at];
}

function sample(sampler: Sampler, sweeps: number): Chain {
  const wordCounts = new Float32Array(sampler.wordCounts.length);
  const documentCounts = new Float32Array(sampler.documentCounts.length);
  const trace = Array.from({ length: sweeps }, () => {
    sampler.sweep();
    addShare(wordCounts, sampler.wordCounts, 1 / sweeps);
    addShare(documentCounts, sampler.documentCounts, 1 / sweeps);
    return sampler.logLikelihood();
  });
  return { wordCounts, documentCounts, trace, topicOfToken: sampler.topicOfToken };
}

const roundStep = defineStep("gibbs round", (round: Round, run: number): Chain => {
  const { seed, topicOfToken } = round.runs[run];
  const state = topicOfToken?.slice() ?? startChain(round, seed);
  return sample(new Sampler(round.corpus, round.options, state, seed / 2 ** 31), SWEEPS_PER_ROUND);
});

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** Compares the trace's last quarter with the quarter before its middle. */
function hasConverged(trace: readonly number[]): boolean {
  const quarter = Math.ceil(trace.length / 4);
  const middle = Math.ceil(trace.length / 2);
  return (
    trace.length >= 2 * SWEEPS_PER_ROUND &&
    mean(trace.slice(-quarter)) - mean(trace.slice(middle - quarter, middle)) < LEAST_GAIN
  );
}

/**
 * Runs the chains side by side, in rounds, until each has converged. The estimates are those of the most likely chain,
 * averaged over its last round. Chains are never averaged, since each numbers the topics in its own way.
 */
export async function fitLda(
  corpus: Corpus,
  options: LdaOptions,
  context: Context,
  onRound?: (fit: LdaFit) => void,
): Promise<LdaFit> {
  const random = createRandom(options.seed);
  const histograms = countWords(corpus);
  const chains: Chain[] = [];
  let running = Array.from({ length: options.chains }, (_, chain) => chain);
  for (let round = 1; ; round++) {
    const runs = running.map((chain) => ({
      seed: Math.floor(random() * 2 ** 31),
      topicOfToken: chains[chain]?.topicOfToken,
    }));
    const results = await context.map(
      roundStep,
      { corpus, histograms, options, runs },
      { count: runs.length, size: 1 },
      () => {},
    );
    for (const [run, chain] of running.entries()) {
      chains[chain] = { ...results[run], trace: [...(chains[chain]?.trace ?? []), ...results[run].trace] };
    }
    running = running.filter((chain) => !hasConverged(chains[chain].trace));
    const levels = chains.map(({ trace }) => mean(trace.slice(-SWEEPS_PER_ROUND)));
    const best = levels.indexOf(Math.max(...levels));
    const { wordCounts, documentCounts } = chains[best];
    const sampling = { traces: chains.map(({ trace }) => trace), chain: best, converged: !running.includes(best) };
    const fit = { wordCounts, documentCounts, sampling };
    if (running.length === 0 || round === MOST_ROUNDS) return fit;
    context.progress("Sampling", round / (round + 4));
    onRound?.(fit);
  }
}

/** The topics of unseen documents, sampled with those of the words held fixed. */
export function inferTopics(corpus: Corpus, priors: Priors, wordCounts: Float32Array, seed: number): TopicCounts {
  const random = createRandom(seed);
  const start = new Uint8Array(corpus.words.length).map(() => random() * priors.topics);
  const sampler = new Sampler(corpus, priors, start, random(), wordCounts);
  for (let sweep = 0; sweep < UNSEEN_SWEEPS; sweep++) sampler.sweep();
  return { wordCounts, documentCounts: sample(sampler, UNSEEN_SWEEPS).documentCounts };
}
