import * as z from "zod";
import type { Layout, Tensors } from "../../neural/tensors.ts";
import type { Network } from "../../neural/weights.ts";
import { GRID, NONE_OF_THESE } from "../types.ts";

/** Cubic filters on a cube of units. A dense layer is one whose kernel is its whole side. */
export interface Layer {
  /** Its tensors are `name.weight` and `name.bias`. */
  readonly name: string;
  readonly side: number;
  readonly channels: number;
  readonly kernel: number;
  readonly stride: number;
  readonly filters: number;
}

export const PARTS = ["belief", "classifier", "completer"] as const;

export type Part = (typeof PARTS)[number];

export const MOST_CLASSES = 1000;

const widthSchema = z.int().min(4).max(4096).multipleOf(4);

const configSchema = z.strictObject({
  classes: z
    .array(z.string().refine((name) => name !== NONE_OF_THESE))
    .min(1)
    .max(MOST_CLASSES),
  /** The filters of the three convolutions, and the units of the dense and the top layer. */
  widths: z.array(widthSchema).length(5),
  /** The parts whose training on these classes is complete. */
  trained: z.array(z.enum(PARTS)),
});

export type Config = z.output<typeof configSchema>;

export interface Model {
  readonly config: Config;
  readonly tensors: Tensors;
}

/** Sides go 30, 6, 5, 2, 1. */
const KERNELS = [
  { kernel: 5, stride: 5 },
  { kernel: 2, stride: 1 },
  { kernel: 3, stride: 2 },
  { kernel: 2, stride: 1 },
];

export function designShapeNets(classes: readonly string[], width: number): Config {
  return { classes: [...classes], widths: [1, 2, 2, 6, 8].map((factor) => factor * width), trained: [] };
}

export function outputSide({ side, kernel, stride }: Layer): number {
  return (side - kernel) / stride + 1;
}

/** Padded to a multiple of 4, which products need to be fast. */
export function patchLength({ kernel, channels }: Layer): number {
  return 4 * Math.ceil((kernel ** 3 * channels) / 4);
}

/** Passes up have a bias for each filter, and passes down one for each unit below. */
export type Pass = "belief.up" | "belief.down" | "classifier.up" | "completer.up" | "completer.down";

/** The three convolutions and the dense layer, from the cells upwards. */
export function layersOf({ widths }: Config, pass: Pass): Layer[] {
  const layers: Layer[] = [];
  for (const [level, shape] of KERNELS.entries()) {
    const below = layers.at(-1);
    const [side, channels] = below ? [outputSide(below), below.filters] : [GRID, pass === "completer.up" ? 2 : 1];
    layers.push({ name: `${pass}.${level}`, side, channels, filters: widths[level], ...shape });
  }
  return layers;
}

function dense(name: string, channels: number, filters: number): Layer {
  return { name, side: 1, channels, kernel: 1, stride: 1, filters };
}

/** The top machine, whose visible units are the dense layer's and then the label's. */
export function topLayerOf({ widths, classes }: Config): Layer {
  return dense("belief.top", widths[3] + classes.length, widths[4]);
}

/** Gives a score to each class, and last to none of them. */
export function scoreLayerOf({ widths, classes }: Config, part: "classifier" | "completer"): Layer {
  return dense(`${part}.scores`, widths[3], classes.length + 1);
}

/** Tells the completer's pass down which class to draw. */
export function labelLayerOf({ widths, classes }: Config): Layer {
  return dense("completer.label", classes.length + 1, widths[3]);
}

function plan(layer: Layer, spread: number, bias: { shape: number[]; start?: number }): Layout {
  return {
    [`${layer.name}.weight`]: { shape: [layer.filters, patchLength(layer)], spread },
    [`${layer.name}.bias`]: bias,
  };
}

function layoutOf(config: Config): Layout {
  const up = (layer: Layer, gain: number, start = 0): Layout =>
    plan(layer, Math.sqrt(gain / patchLength(layer)), { shape: [layer.filters], start });
  const down = (layer: Layer): Layout => {
    const senders = (layer.filters * (outputSide(layer) * layer.kernel) ** 3) / layer.side ** 3;
    return plan(layer, Math.sqrt(0.5 / senders), { shape: [layer.side ** 3 * layer.channels] });
  };
  const top = topLayerOf(config);
  return Object.assign(
    {},
    ...layersOf(config, "belief.up").map((layer) => up(layer, 0.3, -1.5)),
    ...layersOf(config, "belief.down").map(down),
    up(top, 0.3, -1),
    { "belief.top.visible": { shape: [top.channels] } },
    ...(["classifier", "completer"] as const).flatMap((part) => [
      ...layersOf(config, `${part}.up`).map((layer) => up(layer, 2)),
      up(scoreLayerOf(config, part), 0.1),
      // The factor of all scores, and what is then added to that of none of the classes.
      { [`${part}.calibration`]: { shape: [2], start: [1, 0], isFixed: true } },
    ]),
    up(labelLayerOf(config), 0.1),
    ...layersOf(config, "completer.down").map(down),
  );
}

export const SHAPENETS: Network<Config> = {
  id: "shapenets",
  title: "3D ShapeNets",
  config: configSchema,
  layout: layoutOf,
};
