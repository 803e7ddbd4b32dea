import { labelLayerOf, layersOf, type Model, scoreLayerOf } from "../network/design.ts";
import { patchesOf, sendDown, sendUp } from "../network/layers.ts";
import { fallGradients, type Gradients, riseGradients } from "../network/passes.ts";
import {
  type Ascent,
  ascend,
  type Copy,
  classifierInput,
  completerInput,
  descend,
  scoreRows,
} from "../network/tuned.ts";
import { addTo, logistic, softmax, unrectify } from "../network/units.ts";
import { CELLS, UNKNOWN } from "../types.ts";
import type { ViewLesson, WholeLesson } from "./lessons.ts";

/** A batch's loss, and the way to its gradients, which validation does not take. */
export interface Attempt {
  readonly loss: number;
  gradients(): Promise<Gradients>;
}

/** Of the cells' mean cross-entropy, beside the class's. */
const CELLS_WEIGHT = 6;
/** Added to the count of a view's unknown cells, so that a few do not weigh as much as many. */
const SPARE_CELLS = 500;
const LABEL_SMOOTHING = 0.02;

export async function attemptWholes(model: Model, lessons: readonly WholeLesson[]): Promise<Attempt> {
  const ascent = await ascend(model, "classifier", classifierInput(lessons.map(({ solid }) => solid)));
  const { loss, errors } = classErrors(ascent, lessons);
  return { loss, gradients: () => ascentGradients(model, "classifier", ascent, errors, []) };
}

export async function attemptViews(model: Model, lessons: readonly ViewLesson[]): Promise<Attempt> {
  const { config, tensors } = model;
  const ascent = await ascend(model, "completer", completerInput(lessons));
  const { label, aboves, cells } = await descend(model, ascent, lessons);
  const [ofClasses, ofCells] = [classErrors(ascent, lessons), cellErrors(cells, lessons)];
  const gradients = async (): Promise<Gradients> => {
    const found: Gradients = {};
    const unitErrors: Float32Array[] = [];
    for (const [level, layer] of layersOf(config, "completer.down").entries()) {
      const errors = unitErrors.at(-1) ?? ofCells.errors;
      const patches = patchesOf(layer, errors);
      Object.assign(found, await fallGradients(tensors, layer, aboves[level], errors, patches));
      unitErrors.push(unrectify(await sendUp(patches, tensors[`${layer.name}.weight`]), aboves[level]));
    }
    return {
      ...found,
      ...(await riseGradients(tensors, labelLayerOf(config), label.patches, unitErrors[unitErrors.length - 1])),
      ...(await ascentGradients(model, "completer", ascent, ofClasses.errors, unitErrors)),
    };
  };
  return { loss: ofClasses.loss + ofCells.loss, gradients };
}

/** `unitErrors` are those that reach each layer's units by another way than from above. */
async function ascentGradients(
  { config, tensors }: Model,
  copy: Copy,
  ascent: Ascent,
  scoreErrors: Float32Array,
  unitErrors: readonly Float32Array[],
): Promise<Gradients> {
  const layers = [...layersOf(config, `${copy}.up`), scoreLayerOf(config, copy)];
  const rises = [...ascent.rises, ascent.scores];
  const found: Gradients = {};
  for (let errors = scoreErrors, level = layers.length - 1; ; level--) {
    Object.assign(found, await riseGradients(tensors, layers[level], rises[level].patches, errors));
    if (level === 0) return found;
    errors = await sendDown(layers[level], errors, tensors[`${layers[level].name}.weight`]);
    if (unitErrors.length > 0) addTo(errors, unitErrors[level - 1]);
    unrectify(errors, rises[level - 1].units);
  }
}

interface Errors {
  readonly loss: number;
  /** The loss's derivative by each sum. */
  readonly errors: Float32Array;
}

function classErrors(ascent: Ascent, lessons: readonly WholeLesson[]): Errors {
  let loss = 0;
  const errors = scoreRows(ascent).flatMap((scores, shape) =>
    softmax(scores).map((probability, index) => {
      const wanted = LABEL_SMOOTHING / scores.length + (index === lessons[shape].trueLabel ? 1 - LABEL_SMOOTHING : 0);
      loss -= (wanted * Math.log(probability + 1e-30)) / lessons.length;
      return (probability - wanted) / lessons.length;
    }),
  );
  return { loss, errors: Float32Array.from(errors) };
}

function cellErrors(logOdds: Float32Array, lessons: readonly ViewLesson[]): Errors {
  const errors = new Float32Array(logOdds.length);
  let loss = 0;
  for (const [shape, { states, solid, unknownCount }] of lessons.entries()) {
    const weight = CELLS_WEIGHT / (unknownCount + SPARE_CELLS) / lessons.length;
    for (let cell = 0, at = shape * CELLS; cell < CELLS; cell++, at++) {
      if (states[cell] !== UNKNOWN) continue;
      const error = logistic(logOdds[at]) - solid[cell];
      errors[at] = weight * error;
      loss -= weight * Math.log(1 - Math.abs(error) + 1e-12);
    }
  }
  return { loss, errors };
}
