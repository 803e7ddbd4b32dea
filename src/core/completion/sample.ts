import { scale } from "../cloud/cloud.ts";
import { compose, scaling, translation } from "../cloud/rigid.ts";
import type { Context } from "../context.ts";
import { UsageError } from "../errors.ts";
import type { DeviceChoice } from "../neural/names.ts";
import { createRandom } from "../random.ts";
import { runTunedChains } from "./chains.ts";
import { GRID_CENTER } from "./grid.ts";
import { loadModel } from "./load.ts";
import { CELLS, type ShapeGrid, SPAN, UNKNOWN, type WithWeights } from "./types.ts";

const ROUNDS = 24;

/** Makes up shapes of a class, by completing a grid of which nothing was seen. Each is upright, and about 1 across. */
export async function sampleShapes(
  { className, weights }: { className: string } & WithWeights,
  { count, device, seed }: { readonly count: number; readonly device: DeviceChoice; readonly seed: number },
  context: Context,
): Promise<ShapeGrid[]> {
  const model = await loadModel(weights, "completer", device);
  const { classes } = model.config;
  if (!classes.includes(className))
    throw new UsageError(`There is no class "${className}". Choose from ${classes.join(", ")}.`);
  const states = new Uint8Array(CELLS).fill(UNKNOWN);
  const probabilities = classes.map((name) => Number(name === className));
  let latest: readonly Float32Array[] = [];
  let round = 0;
  for await (const { shapes } of runTunedChains(model, {
    states,
    probabilities,
    chains: count,
    rounds: ROUNDS,
    random: createRandom(seed),
  })) {
    context.progress("Making up shapes", ++round / ROUNDS);
    latest = shapes;
  }
  const fileFromGrid = compose(scaling(1 / SPAN), translation(scale(GRID_CENTER, -1)));
  return latest.map((shape) => ({ fileFromGrid, probabilities: shape, states }));
}
