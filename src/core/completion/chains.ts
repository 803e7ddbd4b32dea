import { concatenate } from "../arrays.ts";
import type { Random } from "../random.ts";
import { generate, labelPosteriors, recognise, stepTop } from "./network/belief.ts";
import type { Model } from "./network/design.ts";
import { ascend, completerInput, type DrawnCell, descend, type Evidence, unknownCells } from "./network/tuned.ts";
import { drawBinary, indexAtShare, logistic, meanOfRows, split } from "./network/units.ts";
import { CELLS, SURFACE } from "./types.ts";

/** Where the chains stand after a round. */
export interface Round {
  /** For each chain, the probability of each cell. Seen cells are 0 or 1. */
  readonly shapes: readonly Float32Array[];
  readonly labels: readonly number[];
  /** Of each class, and last of none. */
  readonly probabilities: readonly number[];
}

export interface ChainPlan {
  readonly states: Uint8Array;
  /** The completer's opinion of the classes, or the one that is asked for. */
  readonly probabilities: readonly number[];
  readonly chains: number;
  readonly rounds: number;
  readonly random: Random;
}

/** A chain holds this many drawn cells after its first round, and twice as many after each, up to the most. */
const FIRST_DRAWN_CELLS = 6;
const MOST_DRAWN_CELLS = 500;
/** The share of them that each round lets go and draws again. */
const REDRAWN_SHARE = 0.25;

/** Four times as many where nothing was seen. */
export function mostDrawnCells(unknownCount: number): number {
  return MOST_DRAWN_CELLS * (unknownCount === CELLS ? 4 : 1);
}

/** Gives the seen cells their values, and each unknown one that of `valueAt`. */
function withSeenCells(states: Uint8Array, unknown: Uint16Array, valueAt: (cell: number) => number): Float32Array {
  const shape = new Float32Array(CELLS);
  for (let cell = 0; cell < CELLS; cell++) if (states[cell] === SURFACE) shape[cell] = 1;
  for (const cell of unknown) shape[cell] = valueAt(cell);
  return shape;
}

/**
 * Blocked Gibbs sampling by the completer, which gives each cell's probability given any others. A chain takes a
 * class, and then holds more and more drawn cells beside the seen ones, so that it settles on one shape.
 */
export async function* runTunedChains(
  model: Model,
  { states, probabilities, chains, rounds, random }: ChainPlan,
): AsyncGenerator<Round> {
  const unknown = unknownCells(states);
  const likeliest = probabilities.map((_, label) => label).sort((a, b) => probabilities[b] - probabilities[a]);
  const ordered = likeliest.map((label) => probabilities[label]);
  // Even steps give each class its due share of the chains.
  const labels = Array.from({ length: chains }, (_, chain) => likeliest[indexAtShare(ordered, (chain + 0.5) / chains)]);
  let evidence: Evidence[] = labels.map((label) => ({ states, drawn: [], label }));
  for (let round = 0; round < rounds; round++) {
    const { cells } = await descend(model, await ascend(model, "completer", completerInput(evidence)), evidence);
    const shapes = split(cells, chains).map((logOdds) =>
      withSeenCells(states, unknown, (cell) => logistic(logOdds[cell])),
    );
    yield { shapes, labels, probabilities };
    const wanted = Math.min(FIRST_DRAWN_CELLS * 2 ** round, mostDrawnCells(unknown.length), unknown.length);
    evidence = evidence.map(({ drawn, label }, chain) => {
      const held: DrawnCell[] = drawn.slice(Math.floor(REDRAWN_SHARE * drawn.length));
      while (held.length < wanted) {
        const cell = unknown[Math.floor(random() * unknown.length)];
        held.push({ cell, isSolid: random() < shapes[chain][cell] });
      }
      return { states, drawn: held, label };
    });
  }
}

/**
 * The paper's sampler. The unknown cells start at random, fuller from chain to chain. A round passes up the belief
 * network, takes a Gibbs step at the top, passes down, and restores the seen cells. That network has no label for
 * none of the classes, whose probability stays the completer's.
 */
export async function* runBeliefChains(
  model: Model,
  { states, probabilities, chains, rounds, random }: ChainPlan,
): AsyncGenerator<Round> {
  const unknown = unknownCells(states);
  const none = probabilities[probabilities.length - 1];
  let shapes = Array.from({ length: chains }, (_, chain) =>
    withSeenCells(states, unknown, () => Number(random() < 0.1 + (0.8 * (chain + 0.5)) / chains)),
  );
  for (let round = 0; round < rounds; round++) {
    const features = await recognise(model, concatenate(shapes));
    const posteriors = await labelPosteriors(model, features);
    const labels = posteriors.map((posterior) => indexAtShare(posterior, random()));
    const top = await stepTop(model, { features: drawBinary(features, random), labels }, random);
    shapes = split(await generate(model, top.features), chains).map((cells) =>
      withSeenCells(states, unknown, (cell) => cells[cell]),
    );
    const mean = meanOfRows(posteriors.map((posterior) => Float32Array.from(posterior)));
    yield { shapes, labels, probabilities: [...Array.from(mean, (share) => (1 - none) * share), none] };
  }
}
