import { quantile } from "../arrays.ts";
import { scale } from "../cloud/cloud.ts";
import { compose, scaling, translation } from "../cloud/rigid.ts";
import type { Context } from "../context.ts";
import { UsageError } from "../errors.ts";
import type { DeviceChoice } from "../neural/names.ts";
import { createRandom } from "../random.ts";
import { GRID_CENTER } from "./grid.ts";
import { loadModel, requireTrained, weightsOrShipped } from "./load.ts";
import { generate, stepTop } from "./network/belief.ts";
import { ascend, classifierInput, scoreRows } from "./network/tuned.ts";
import { drawBinary, softmax, split } from "./network/units.ts";
import { CELLS, type ShapeGrid, SPAN, UNKNOWN, USUAL_THRESHOLD, type WithWeights } from "./types.ts";

const GIBBS_STEPS = 200;
/** Chains for each shape that is asked for. The classifier picks among them. */
const CHAINS_PER_SHAPE = 12;
const STARTING_ACTIVITY = 0.25;

/**
 * Makes up shapes of a class: Gibbs steps at the top of the belief network with the label held, and one pass down.
 * Each is upright, and about 1 across.
 */
export async function sampleShapes(
  { className, weights }: { className: string } & WithWeights,
  { count, device, seed }: { readonly count: number; readonly device: DeviceChoice; readonly seed: number },
  context: Context,
): Promise<ShapeGrid[]> {
  const model = await loadModel(weights, "classifier", device);
  requireTrained(await weightsOrShipped(weights), "belief");
  const { classes } = model.config;
  if (!classes.includes(className))
    throw new UsageError(`There is no class "${className}". Choose from ${classes.join(", ")}.`);
  const random = createRandom(seed);
  const label = classes.indexOf(className);
  const fileFromGrid = compose(scaling(1 / SPAN), translation(scale(GRID_CENTER, -1)));
  const states = new Uint8Array(CELLS).fill(UNKNOWN);
  const labels = new Array(CHAINS_PER_SHAPE).fill(label);
  const shapes: ShapeGrid[] = [];
  while (shapes.length < count) {
    context.progress("Making up shapes", shapes.length / count);
    let features: Float32Array = new Float32Array(CHAINS_PER_SHAPE * model.config.widths[3]).fill(STARTING_ACTIVITY);
    for (let step = 0; step < GIBBS_STEPS; step++) {
      ({ features } = await stepTop(model, { features: drawBinary(features, random), labels }, random));
    }
    const dreams = split(await generate(model, features), CHAINS_PER_SHAPE).map(withExpectedVolume);
    const solids = dreams.map((dream) => new Uint8Array(dream.map((probability) => +(probability >= USUAL_THRESHOLD))));
    const beliefs = scoreRows(await ascend(model, "classifier", classifierInput(solids))).map(
      (scores) => softmax(scores)[label],
    );
    shapes.push({ fileFromGrid, probabilities: dreams[beliefs.indexOf(Math.max(...beliefs))], states });
  }
  return shapes;
}

/** Scales the odds so that as many cells pass the usual threshold as are expected to be solid. Thin shapes need it. */
function withExpectedVolume(probabilities: Float32Array): Float32Array {
  const volume = probabilities.reduce((sum, probability) => sum + probability);
  const edge = quantile(probabilities, 1 - volume / CELLS);
  const factor = (USUAL_THRESHOLD * (1 - edge)) / ((1 - USUAL_THRESHOLD) * edge);
  return probabilities.map((probability) => (factor * probability) / (factor * probability + 1 - probability) || 0);
}
