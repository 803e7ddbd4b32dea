import { quantile } from "../../arrays.ts";
import type { Random } from "../../random.ts";
import type { Lesson } from "./lessons.ts";
import type { Window } from "./mining.ts";
import { NOTHING } from "./model.ts";
import { BACKGROUND } from "./views.ts";
import { type Footprint, scoreFootprint } from "./window.ts";

// Scores are in units of what a typical training object gets from the generative weights.
/** An object should beat every rival by this much, `NOTHING` among them. */
const MARGIN = 0.5;
/** Odds grow by the factor e for each 1/SHARPNESS of score. */
const SHARPNESS = 5;
const PASSES = 8;
const FIRST_RATE = 0.4;
/** The background is gone through often enough to make up this share of a pass. */
const BACKGROUND_SHARE = 0.02;
/** A faint background window is corrected at most this many times as fast as a typical one. */
const MOST_CORRECTION = 4;
/** A Gaussian's rate is that of one with this share of the mean use more, so an unused one's stays finite. */
const LEAST_USE = 0.3;
const LEAST_PUSH = 1e-3;

/** For each class, the median linear score of its training objects at their centres. */
export function typicalScores(weights: Float32Array, lessons: readonly Lesson[], classCount: number): number[] {
  const scores = new Float64Array(classCount);
  const ofClass = Array.from(scores, (): number[] => []);
  for (const { classIndex, windows } of lessons) {
    if (classIndex === BACKGROUND) continue;
    scoreFootprint(weights, windows[0], scores);
    ofClass[classIndex].push(scores[classIndex]);
  }
  return ofClass.map((own) => quantile(own, 0.5)).map((median) => (median > 0 ? median : 1));
}

/** Stochastic gradient descent on the weights. Rare Gaussians learn faster, by the inverse square root of their use. */
class Learner {
  readonly weights: Float32Array;
  private readonly classCount: number;
  private readonly rates: Float32Array;

  constructor(start: Float32Array, centers: readonly Footprint[], classCount: number) {
    this.weights = start.slice();
    this.classCount = classCount;
    const uses = new Float32Array(start.length / classCount);
    for (const { gaussians, values } of centers)
      for (let index = 0; index < values.length; index++) uses[gaussians[index]] += values[index];
    const meanUse = uses.reduce((sum, use) => sum + use, 0) / uses.length;
    this.rates = uses.map((use) => 1 / Math.sqrt(use + LEAST_USE * meanUse));
    const meanResponse = centers.reduce((sum, center) => sum + this.response(center), 0) / centers.length;
    this.rates = this.rates.map((rate) => rate / meanResponse);
  }

  /** How far a push of 1 moves the footprint's own score. It is 1 for a typical object. */
  private response({ gaussians, values }: Footprint): number {
    let sum = 0;
    for (let index = 0; index < values.length; index++) sum += values[index] ** 2 * this.rates[gaussians[index]];
    return sum;
  }

  private scoresOf(footprint: Footprint): Float64Array {
    const scores = new Float64Array(this.classCount);
    scoreFootprint(this.weights, footprint, scores);
    return scores;
  }

  private push({ gaussians, values }: Footprint, pushes: Float64Array): void {
    const { weights, rates, classCount } = this;
    for (let classIndex = 0; classIndex < classCount; classIndex++) {
      const push = pushes[classIndex];
      if (Math.abs(push) < LEAST_PUSH) continue;
      for (let index = 0; index < values.length; index++)
        weights[classCount * gaussians[index] + classIndex] += push * values[index] * rates[gaussians[index]];
    }
  }

  /** The least change that leaves no class scoring above 0 in the window. */
  learnBackground(window: Window): void {
    const correction = Math.min(MOST_CORRECTION, 1 / this.response(window));
    this.push(
      window,
      this.scoresOf(window).map((score) => -correction * Math.max(0, score)),
    );
  }

  /** A step on the softmax loss of the right class at the centre, against every other class and window, and nothing. */
  learnObject({ classIndex, windows }: Lesson, rate: number): void {
    const response = this.response(windows[0]);
    if (response === 0) return;
    const scores = windows.map((window, index) => {
      const own = this.scoresOf(window);
      if (window.isCentral) own[classIndex] -= index === 0 ? MARGIN : Infinity;
      return own;
    });
    const highest = Math.max(NOTHING, ...scores.map((own) => Math.max(...own)));
    const oddsOf = (score: number): number => Math.exp(SHARPNESS * (score - highest));
    const odds = scores.map((own) => own.map(oddsOf));
    const total = odds.reduce((sum, own) => own.reduce((more, value) => more + value, sum), oddsOf(NOTHING));
    odds[0][classIndex] -= total;
    const step = -rate / Math.sqrt(response) / total;
    for (const [index, window] of windows.entries())
      this.push(
        window,
        odds[index].map((value) => step * value),
      );
  }
}

/**
 * Discriminative weights for every class on every Gaussian. They start from the generative ones and stop early, so with
 * few examples they stay near them. A Gaussian that fits other classes or the background better turns negative.
 */
export function learnWeights(
  start: Float32Array,
  lessons: readonly Lesson[],
  classCount: number,
  random: Random,
): Float32Array {
  const objects = lessons.filter(({ classIndex }) => classIndex !== BACKGROUND);
  const background = lessons.filter(({ classIndex }) => classIndex === BACKGROUND);
  const learner = new Learner(
    start,
    objects.map(({ windows }) => windows[0]),
    classCount,
  );
  const repeats = Math.ceil((BACKGROUND_SHARE * objects.length) / Math.max(1, background.length));
  const syllabus = [...objects, ...Array.from({ length: repeats }, () => background).flat()];
  for (let pass = 0; pass < PASSES; pass++) {
    const shuffled = syllabus.map((lesson) => ({ lesson, key: random() })).sort((a, b) => a.key - b.key);
    for (const { lesson } of shuffled) {
      if (lesson.classIndex !== BACKGROUND) learner.learnObject(lesson, FIRST_RATE * (1 - pass / PASSES));
      else for (const window of lesson.windows) learner.learnBackground(window);
    }
  }
  return learner.weights;
}
