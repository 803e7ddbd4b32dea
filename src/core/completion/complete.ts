import type { Context } from "../context.ts";
import { createRandom } from "../random.ts";
import { runBeliefChains, runTunedChains } from "./chains.ts";
import { loadModel, mostFamiliar, nameOf, rankClasses } from "./load.ts";
import { classesOfViews } from "./network/tuned.ts";
import { entropyOf, meanOfRows } from "./network/units.ts";
import { readViews } from "./read-views.ts";
import type { Completion, CompletionOptions, View, WithWeights } from "./types.ts";

const SAMPLERS = {
  tuned: { run: runTunedChains, usualRounds: 10 },
  belief: { run: runBeliefChains, usualRounds: 50 },
};

/** Recognises an object from views of it and fills in what they hide. It streams the result after each round. */
export async function complete(
  { views, weights }: { views: readonly View[] } & WithWeights,
  options: CompletionOptions,
  context: Context,
): Promise<Completion> {
  context.progress("Reading the view", 0);
  const readings = readViews(views, options.up);
  const model = await loadModel(weights, "completer", options.device);
  const opinions = await classesOfViews(
    model,
    readings.map(({ states }) => states),
  );
  const { probabilities: opinion, ...reading } = mostFamiliar(
    readings.map((reading, index) => ({ ...reading, probabilities: opinions[index] })),
  );
  const { run, usualRounds } = SAMPLERS[options.sampler];
  const { chains, rounds = usualRounds } = options;
  const plan = { states: reading.states, probabilities: opinion, chains, rounds, random: createRandom(options.seed) };
  const cellSize = Math.hypot(...reading.fileFromGrid[0].slice(0, 3));

  let round = 0;
  for await (const { shapes, labels, probabilities } of run(model, plan)) {
    const completion: Completion = {
      ...reading,
      probabilities: meanOfRows(shapes),
      classes: rankClasses(model, probabilities),
      entropy: entropyOf(probabilities),
      alternatives: [],
      cellSize,
      round: ++round,
      rounds,
    };
    if (round === rounds) {
      return {
        ...completion,
        alternatives: shapes.map((shape, chain) => ({ className: nameOf(model, labels[chain]), probabilities: shape })),
      };
    }
    context.progress("Filling in the hidden side", round / rounds);
    context.partial(completion);
  }
  throw new RangeError("A completion takes at least one round.");
}
