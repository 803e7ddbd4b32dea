import { expect, test } from "vitest";
import { serialContext } from "../../context.ts";
import { createRandom } from "../../random.ts";
import { compareWithLabels } from "../agreement.ts";
import { chooseClassCount } from "../class-count.ts";
import { classesOf, wordProbabilities } from "../topics.ts";
import { fitLda, inferTopics } from "./fit.ts";
import { Sampler } from "./sampler.ts";

/** Topic t draws evenly from the words 5t to 5t + 4. A document draws `purity` of its words from its own topic. */
function plantedCorpus(topics, documents, purity, seed) {
  const random = createRandom(seed);
  const labels = Array.from({ length: documents }, (_, document) => document % topics);
  const words = new Uint32Array(100 * documents).map((_, token) => {
    const topic = random() < purity ? labels[Math.floor(token / 100)] : Math.floor(random() * topics);
    return 5 * topic + Math.floor(5 * random());
  });
  return { labels, corpus: { words, documents, documentLength: 100, vocabularySize: 5 * topics } };
}

const OPTIONS = { topics: 4, alpha: 0.1, beta: 0.1, chains: 3, seed: 1 };

test("the sampler visits every state as often as the exact posterior says, which its likelihood gives", () => {
  const corpus = { words: Uint32Array.of(0, 0, 1, 1, 2, 0), documents: 2, documentLength: 3, vocabularySize: 3 };
  const priors = { topics: 3, alpha: 0.7, beta: 0.4 };
  const states = Array.from({ length: 3 ** 6 }, (_, state) => Uint8Array.from(state.toString(3).padStart(6, "0")));
  // The chain rule, a token at a time: P(topic | earlier topics) · P(word | topic, earlier words).
  const joint = states.map((state) =>
    state.reduce((product, topic, token) => {
      const earlier = [...state.subarray(0, token).keys()].filter((other) => state[other] === topic);
      const inDocument = earlier.filter((other) => other >= token - (token % 3)).length;
      const ofWord = earlier.filter((other) => corpus.words[other] === corpus.words[token]).length;
      return (((product * (inDocument + 0.7)) / ((token % 3) + 3 * 0.7)) * (ofWord + 0.4)) / (earlier.length + 3 * 0.4);
    }, 1),
  );
  for (const index of [0, 100, 500]) {
    expect(6 * new Sampler(corpus, priors, states[index], 0.5).logLikelihood()).toBeCloseTo(Math.log(joint[index]), 5);
  }

  const sampler = new Sampler(corpus, priors, new Uint8Array(6), 0.3);
  const visits = new Float64Array(states.length);
  const sweeps = 400_000;
  for (let sweep = 0; sweep < sweeps; sweep++) {
    sampler.sweep();
    visits[sampler.topicOfToken.reduce((state, topic) => 3 * state + topic, 0)]++;
  }
  const evidence = joint.reduce((sum, probability) => sum + probability);
  const totalVariation = joint.reduce((sum, p, state) => sum + Math.abs(p / evidence - visits[state] / sweeps) / 2, 0);
  expect(totalVariation).toBeLessThan(0.025);
});

test.each([true, false])(
  "planted topics are recovered, and sort unseen documents (random start: %s)",
  async (startsAtRandom) => {
    const { corpus, labels } = plantedCorpus(4, 80, 0.9, 1);
    const fit = await fitLda(corpus, { ...OPTIONS, startsAtRandom }, serialContext());
    const { accuracy, topicOfLabel } = compareWithLabels(labels, classesOf(fit.documentCounts, 4), 4);
    expect([accuracy, fit.sampling.converged, fit.sampling.traces.length]).toEqual([1, true, 3]);
    const probabilities = wordProbabilities(fit.wordCounts, OPTIONS);
    for (let word = 0; word < 20; word++)
      expect(probabilities[4 * word + topicOfLabel[Math.floor(word / 5)]]).toBeCloseTo(0.2, 1);

    const unseen = plantedCorpus(4, 12, 0.7, 2);
    const before = fit.wordCounts.slice();
    const { documentCounts } = inferTopics(unseen.corpus, OPTIONS, fit.wordCounts, 0);
    expect(classesOf(documentCounts, 4)).toEqual(unseen.labels.map((label) => topicOfLabel[label]));
    expect(fit.wordCounts).toEqual(before);
  },
);

test.each([2, 3, 5, 7])("%i planted classes are counted", async (topics) => {
  expect(await chooseClassCount(plantedCorpus(topics, 20 * topics, 0.7, topics).corpus, 0, serialContext())).toBe(
    topics,
  );
});
