import type { Tensors } from "../../neural/tensors.ts";
import type { Random } from "../../random.ts";
import { joinLabels, labelPosteriors, recognise, stepTop, type TopState } from "../network/belief.ts";
import { type Layer, layersOf, type Model, topLayerOf } from "../network/design.ts";
import { sendDown } from "../network/layers.ts";
import { fall, fallGradients, type Gradients, type Rise, rise, riseGradients } from "../network/passes.ts";
import { classifierInput } from "../network/tuned.ts";
import { addTo, difference, drawBinary, foldOnto, meanSquare, squash } from "../network/units.ts";
import type { Attempt } from "./backpropagation.ts";
import type { WholeLesson } from "./lessons.ts";

/** The share of each layer's units that should be on, and how hard they are pulled there. */
const WANTED_ACTIVITIES = [0.06, 0.08, 0.15, 0.25];
const SPARSITY_COST = 0.2;
/** The fast weights of Tieleman and Hinton (2009): what is kept of them at each step, and their rate. */
const FAST_MEMORY = 0.95;
const FAST_RATE = 0.02;

function cellsOf(lessons: readonly WholeLesson[]): Float32Array {
  return classifierInput(lessons.map(({ solid }) => solid));
}

async function hiddenOf(tensors: Tensors, layer: Layer, visible: Float32Array): Promise<Rise> {
  const hidden = await rise(tensors, layer, visible);
  squash(hidden.units);
  return hidden;
}

/** The gradient of F(data) − F(dream), F being the free energy of one layer's machine. */
async function contrast(tensors: Tensors, layer: Layer, data: Rise, dream: Rise): Promise<Gradients> {
  const gradients = await riseGradients(tensors, layer, dream.patches, dream.units);
  const ofData = await riseGradients(tensors, layer, data.patches, data.units);
  for (const [name, { values }] of Object.entries(gradients)) addTo(values, ofData[name].values, -1);
  return gradients;
}

/** One step of contrastive divergence for one layer, whose weights serve both ways. The loss is its squared error. */
export async function attemptLayer(
  model: Model,
  level: number,
  lessons: readonly WholeLesson[],
  random: Random,
): Promise<Attempt> {
  const { config, tensors } = model;
  const layer = layersOf(config, "belief.up")[level];
  const visibleBias = `belief.down.${level}.bias`;
  const visible = await recognise(model, cellsOf(lessons), level);
  const data = await hiddenOf(tensors, layer, visible);
  const sums = await sendDown(layer, drawBinary(data.units, random), tensors[`${layer.name}.weight`]);
  const redrawn = squash(addTo(sums, tensors[visibleBias].values));
  const errors = difference(redrawn, visible);
  const gradients = async (): Promise<Gradients> => {
    const totals = foldOnto(tensors[`${layer.name}.bias`], data.units).values;
    addTo(
      data.units,
      totals.map((total) => WANTED_ACTIVITIES[level] - total / data.patches.shape[0]),
      SPARSITY_COST,
    );
    const found = await contrast(tensors, layer, data, await hiddenOf(tensors, layer, redrawn));
    return { ...found, [visibleBias]: foldOnto(tensors[visibleBias], errors) };
  };
  return { loss: meanSquare(errors), gradients };
}

/** The chains of fast persistent contrastive divergence. They start from the first data that they meet. */
export class PersistentChains {
  state: TopState | null = null;
  private fast: Float32Array | null = null;

  /** Moves the chains one step, and gives the top machine's gradients. */
  async advance(model: Model, data: TopState, random: Random): Promise<Gradients> {
    const { config, tensors } = model;
    const { shape, values } = tensors["belief.top.weight"];
    const fast = this.fast ?? new Float32Array(values.length);
    const hastened = { ...tensors, "belief.top.weight": { shape, values: addTo(values.slice(), fast) } };
    const { features, labels } = await stepTop({ config, tensors: hastened }, this.state ?? data, random);
    this.state = { features: drawBinary(features, random), labels };

    const layer = topLayerOf(config);
    const [seen, dreamt] = [data, this.state].map((state) => joinLabels(model, state));
    const found = await contrast(
      tensors,
      layer,
      await hiddenOf(tensors, layer, seen),
      await hiddenOf(hastened, layer, dreamt),
    );
    this.fast = addTo(
      fast.map((value) => FAST_MEMORY * value),
      found["belief.top.weight"].values,
      -FAST_RATE / labels.length,
    );
    return { ...found, "belief.top.visible": foldOnto(tensors["belief.top.visible"], difference(dreamt, seen)) };
  }
}

/** The loss is the cross-entropy of the label, which this training does not aim at. */
export async function attemptTop(
  model: Model,
  chains: PersistentChains,
  lessons: readonly WholeLesson[],
  random: Random,
): Promise<Attempt> {
  const features = await recognise(model, cellsOf(lessons));
  const labels = lessons.map(({ trueLabel }) => trueLabel);
  const posteriors = await labelPosteriors(model, features);
  return {
    loss: labels.reduce((sum, label, shape) => sum - Math.log(posteriors[shape][label] + 1e-30), 0) / labels.length,
    gradients: () => chains.advance(model, { features, labels }, random),
  };
}

/**
 * The wake-sleep step of Hinton, Osindero and Teh (2006). Awake, the pass down learns to redraw each layer of a real
 * shape from the one above. Asleep, the pass up learns the causes of what the top machine dreams. The loss is the
 * squared error of the redrawn cells.
 */
export async function attemptWakeSleep(
  model: Model,
  chains: PersistentChains,
  lessons: readonly WholeLesson[],
  random: Random,
): Promise<Attempt> {
  const { config, tensors } = model;
  const [ups, downs] = [layersOf(config, "belief.up"), layersOf(config, "belief.down")];
  const awake = [cellsOf(lessons)];
  const errors: Float32Array[] = [];
  for (const [level, layer] of ups.entries()) {
    awake.push(drawBinary((await hiddenOf(tensors, layer, awake[level])).units, random));
    errors.push(difference(squash(await fall(tensors, downs[level], awake[level + 1])), awake[level]));
  }
  const gradients = async (): Promise<Gradients> => {
    const data = { features: awake[ups.length], labels: lessons.map(({ trueLabel }) => trueLabel) };
    const found = await chains.advance(model, data, random);
    let cause = (chains.state ?? data).features;
    for (let level = ups.length - 1; level >= 0; level--) {
      const dream = drawBinary(squash(await fall(tensors, downs[level], cause)), random);
      const { patches, units } = await hiddenOf(tensors, ups[level], dream);
      Object.assign(
        found,
        await fallGradients(tensors, downs[level], awake[level + 1], errors[level]),
        await riseGradients(tensors, ups[level], patches, difference(units, cause)),
      );
      cause = dream;
    }
    return found;
  };
  return { loss: meanSquare(errors[0]), gradients };
}
