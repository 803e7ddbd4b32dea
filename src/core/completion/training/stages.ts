import type { Random } from "../../random.ts";
import { recognise } from "../network/belief.ts";
import { layersOf, type Model, type Part, type Pass } from "../network/design.ts";
import { classifierInput } from "../network/tuned.ts";
import { meanOfRows, meanSquare, split } from "../network/units.ts";
import { type Attempt, attemptViews, attemptWholes } from "./backpropagation.ts";
import { calibrateClassifier, calibrateCompleter } from "./calibration.ts";
import { attemptLayer, attemptTop, attemptWakeSleep, type PersistentChains } from "./contrast.ts";
import { drawView, drawWhole, type WholeLesson } from "./lessons.ts";
import { pick, type Shape, type ShapeSet } from "./shapes.ts";

/** One stage of the training. */
export interface Subject {
  readonly name: string;
  readonly part: Part;
  /** Its share of the epochs, beside the others'. */
  readonly share: number;
  readonly peakRate: number;
  /** Fine-tuning leaves it out. */
  readonly isGroundwork?: boolean;
  /** The tensors whose names start with any of these are trained. */
  readonly prefixes: readonly string[];
  /** Sets its tensors up from the earlier stages', in place, unless they are being fine-tuned. */
  begin?(model: Model, shapes: ShapeSet, random: Random): void | Promise<void>;
  /** Draws a batch, and tries it. */
  attempt(model: Model, shapes: ShapeSet, random: Random, chains: PersistentChains): Promise<Attempt>;
  /** Calibrates, in place, on shapes that were held out. */
  finish?(model: Model, validation: ShapeSet, random: Random): Promise<void>;
}

const BATCH = 16;
const STRANGER_SHARE = 0.1;
const BLANK_SHARE = 0.06;

/** Each class is drawn equally often, however many shapes it has. */
function drawShapes(classes: readonly (readonly Shape[])[], strangers: readonly Shape[], random: Random): Shape[] {
  const filled = classes.filter(({ length }) => length > 0);
  return Array.from({ length: BATCH }, () =>
    pick(strangers.length > 0 && random() < STRANGER_SHARE ? strangers : pick(filled, random), random),
  );
}

function drawWholes({ whole }: ShapeSet, random: Random): WholeLesson[] {
  return drawShapes(whole, [], random).map((shape) => drawWhole(shape, random));
}

function layerSubject(name: string, level: number, share: number, peakRate: number): Subject {
  return {
    name,
    part: "belief",
    share,
    peakRate,
    isGroundwork: true,
    prefixes: [`belief.up.${level}.`, `belief.down.${level}.bias`],
    /** The visible units start at the log odds of their means, so that no filter is spent on those. */
    async begin(model, shapes, random) {
      const means: Float32Array[] = [];
      for (let batch = 0; batch < 8; batch++) {
        const cells = classifierInput(drawWholes(shapes, random).map(({ solid }) => solid));
        means.push(meanOfRows(split(await recognise(model, cells, level), BATCH)));
      }
      const logOdds = meanOfRows(means).map((mean) => Math.log((mean + 0.01) / (1.01 - mean)));
      model.tensors[`belief.down.${level}.bias`].values.set(logOdds);
    },
    attempt: (model, shapes, random) => attemptLayer(model, level, drawWholes(shapes, random), random),
  };
}

function untieWeights({ config, tensors }: Model): void {
  for (const [level, { name }] of layersOf(config, "belief.down").entries()) {
    tensors[`${name}.weight`].values.set(tensors[`belief.up.${level}.weight`].values);
  }
}

/**
 * Starts a pass of a copy from the belief network's filters. Rectifiers need them centred and at their own scale, and
 * mixed with the random start, since many are alike.
 */
function copyFilters({ config, tensors }: Model, from: Pass, to: Pass): void {
  const sources = layersOf(config, from);
  for (const [level, { name, filters, channels }] of layersOf(config, to).entries()) {
    const learned = split(tensors[`${sources[level].name}.weight`].values, filters);
    const repeats = channels / sources[level].channels;
    for (const [index, filter] of split(tensors[`${name}.weight`].values, filters).entries()) {
      const mean = learned[index].reduce((sum, value) => sum + value) / learned[index].length;
      const centred = learned[index].map((value) => value - mean);
      const factor = Math.sqrt(meanSquare(filter) / meanSquare(centred));
      filter.set(filter.map((value, at) => 0.8 * value + 0.6 * factor * centred[Math.floor(at / repeats)]));
    }
  }
}

export const SUBJECTS: readonly Subject[] = [
  layerSubject("convolution 1", 0, 1, 0.01),
  layerSubject("convolution 2", 1, 1, 0.006),
  layerSubject("convolution 3", 2, 2, 0.003),
  layerSubject("dense layer", 3, 2, 0.004),
  {
    name: "top layer",
    part: "belief",
    share: 3,
    peakRate: 0.004,
    prefixes: ["belief.top."],
    attempt: (model, shapes, random, chains) => attemptTop(model, chains, drawWholes(shapes, random), random),
  },
  {
    name: "wake-sleep",
    part: "belief",
    share: 1,
    peakRate: 0.0005,
    prefixes: ["belief."],
    begin: untieWeights,
    attempt: (model, shapes, random, chains) => attemptWakeSleep(model, chains, drawWholes(shapes, random), random),
  },
  {
    name: "classifier",
    part: "classifier",
    share: 32,
    peakRate: 0.002,
    prefixes: ["classifier."],
    begin: (model) => copyFilters(model, "belief.up", "classifier.up"),
    attempt(model, { whole, damaged, strangers }, random) {
      const shapes = drawShapes(
        whole.map((ofClass, label) => [...ofClass, ...damaged[label]]),
        strangers,
        random,
      );
      return attemptWholes(
        model,
        shapes.map((shape) => drawWhole(shape, random)),
      );
    },
    finish: calibrateClassifier,
  },
  {
    name: "completer",
    part: "completer",
    share: 22,
    peakRate: 0.002,
    prefixes: ["completer."],
    begin(model) {
      copyFilters(model, "belief.up", "completer.up");
      copyFilters(model, "belief.down", "completer.down");
    },
    attempt: (model, { whole, strangers }, random) =>
      attemptViews(
        model,
        drawShapes(whole, strangers, random).map((shape) => drawView(shape, random, BLANK_SHARE)),
      ),
    finish: calibrateCompleter,
  },
];
