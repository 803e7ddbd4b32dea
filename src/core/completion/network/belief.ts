import { concatenate } from "../../arrays.ts";
import type { Random } from "../../random.ts";
import { layersOf, type Model, patchLength, topLayerOf } from "./design.ts";
import { sendDown } from "./layers.ts";
import { climb, fall, rise } from "./passes.ts";
import { addTo, drawBinary, indexAtShare, softmax, softplus, split, squash } from "./units.ts";

/** The value of the label's one active unit, which lets it count beside the many features. */
const LABEL_VALUE = 4;

/** The visible units of the top machine, for each of some shapes. */
export interface TopState {
  readonly features: Float32Array;
  readonly labels: readonly number[];
}

/** The probabilities of the units that lie `levels` layers above the cells. */
export async function recognise({ config, tensors }: Model, cells: Float32Array, levels = 4): Promise<Float32Array> {
  const rises = await climb(tensors, layersOf(config, "belief.up").slice(0, levels), cells, squash);
  return rises.at(-1)?.units ?? cells;
}

/** The probabilities of the cells below the dense layer's units. */
export async function generate({ config, tensors }: Model, features: Float32Array): Promise<Float32Array> {
  let units = features;
  for (const layer of layersOf(config, "belief.down").reverse()) units = squash(await fall(tensors, layer, units));
  return units;
}

/** A label of -1 leaves all its units off. */
export function joinLabels({ config }: Model, { features, labels }: TopState): Float32Array {
  const labelUnits = (label: number): Float32Array =>
    Float32Array.from(config.classes, (_, index) => (index === label ? LABEL_VALUE : 0));
  return concatenate(split(features, labels.length).flatMap((row, shape) => [row, labelUnits(labels[shape])]));
}

/** One Gibbs step of the top machine. It gives the features' probabilities, and a label drawn for each shape. */
export async function stepTop(model: Model, state: TopState, random: Random): Promise<TopState> {
  const { config, tensors } = model;
  const layer = topLayerOf(config);
  const hidden = drawBinary(squash((await rise(tensors, layer, joinLabels(model, state))).units), random);
  const sums = addTo(await sendDown(layer, hidden, tensors["belief.top.weight"]), tensors["belief.top.visible"].values);
  const rows = split(sums, state.labels.length);
  const width = config.widths[3];
  return {
    features: squash(concatenate(rows.map((row) => row.subarray(0, width)))),
    labels: rows.map((row) => indexAtShare(softmax(row.subarray(width).map((sum) => LABEL_VALUE * sum)), random())),
  };
}

/**
 * p(label | features) for each shape, from the top machine's free energy with each label y:
 * F(v, y) = −b·v − Σⱼ log(1 + exp(cⱼ + Wⱼ·v)), where v holds the label too.
 */
export async function labelPosteriors(model: Model, features: Float32Array): Promise<number[][]> {
  const { config, tensors } = model;
  const layer = topLayerOf(config);
  const width = config.widths[3];
  const labels = new Array(features.length / width).fill(-1);
  const { units } = await rise(tensors, layer, joinLabels(model, { features, labels }));
  const [weights, visible, rowLength] = [
    tensors["belief.top.weight"].values,
    tensors["belief.top.visible"].values,
    patchLength(layer),
  ];
  return split(units, labels.length).map((sums) =>
    softmax(
      config.classes.map((_, label) =>
        sums.reduce(
          (total, sum, unit) => total + softplus(sum + LABEL_VALUE * weights[unit * rowLength + width + label]),
          LABEL_VALUE * visible[width + label],
        ),
      ),
    ),
  );
}
