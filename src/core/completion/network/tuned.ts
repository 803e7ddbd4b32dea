import { CELLS, FREE, SURFACE, UNKNOWN } from "../types.ts";
import { labelLayerOf, layersOf, type Model, scoreLayerOf } from "./design.ts";
import { climb, fall, type Rise, rise } from "./passes.ts";
import { addTo, rectify, softmax, split } from "./units.ts";

/** The two fine-tuned copies of the belief network. Their units are rectifiers. */
export type Copy = "classifier" | "completer";

/** A cell that a chain has drawn stands alone among unknown ones, so it speaks louder than a seen one. */
const DRAWN_VALUE = 3;

/** An unknown cell that a chain holds at a value. */
export interface DrawnCell {
  readonly cell: number;
  readonly isSolid: boolean;
}

/** What the completer is told of one shape. */
export interface Evidence {
  readonly states: Uint8Array;
  readonly drawn: readonly DrawnCell[];
  /** The class to complete it as, or -1. */
  readonly label: number;
}

export interface Ascent {
  readonly rises: readonly Rise[];
  readonly scores: Rise;
}

export async function ascend({ config, tensors }: Model, copy: Copy, input: Float32Array): Promise<Ascent> {
  const rises = await climb(tensors, layersOf(config, `${copy}.up`), input, rectify);
  return { rises, scores: await rise(tensors, scoreLayerOf(config, copy), rises[rises.length - 1].units) };
}

export function scoreRows({ scores }: Ascent): Float32Array[] {
  return split(scores.units, scores.patches.shape[0]);
}

/** The probability of each class, and last of none. */
export function calibrated(scores: Float32Array, [factor, offset]: Iterable<number>): number[] {
  return softmax(scores.map((score, index) => factor * score + (index === scores.length - 1 ? offset : 0)));
}

export function classifierInput(solids: readonly Uint8Array[]): Float32Array {
  const input = new Float32Array(solids.length * CELLS);
  for (const [shape, solid] of solids.entries()) input.set(solid, shape * CELLS);
  return input;
}

function encodeStates(states: Uint8Array, channels: Float32Array): void {
  for (let cell = 0; cell < CELLS; cell++) {
    const state = states[cell];
    if (state !== FREE) channels[2 * cell + (state === SURFACE ? 0 : 1)] = 1;
  }
}

/** Two channels: what is held solid or empty, and what was not seen. */
export function completerInput(shapes: readonly Evidence[]): Float32Array {
  const input = new Float32Array(2 * shapes.length * CELLS);
  for (const [shape, { states, drawn }] of shapes.entries()) {
    const start = 2 * shape * CELLS;
    encodeStates(states, input.subarray(start));
    for (const { cell, isSolid } of drawn) input[start + 2 * cell] = isSolid ? DRAWN_VALUE : -DRAWN_VALUE;
  }
  return input;
}

export interface Descent {
  readonly label: Rise;
  /** The units above each layer. */
  readonly aboves: readonly Float32Array[];
  /** The log odds of each cell. */
  readonly cells: Float32Array;
}

/** The completer's pass down. Each unit hears the layer above, and what it was on the way up, which keeps the detail. */
export async function descend(
  { config, tensors }: Model,
  { rises }: Ascent,
  shapes: readonly Evidence[],
): Promise<Descent> {
  const labelLayer = labelLayerOf(config);
  const chosen = new Float32Array(shapes.length * labelLayer.channels);
  for (const [shape, { label }] of shapes.entries()) if (label >= 0) chosen[shape * labelLayer.channels + label] = 1;
  const label = await rise(tensors, labelLayer, chosen);
  const aboves: Float32Array[] = [];
  let sums = label.units;
  for (const [level, layer] of [...layersOf(config, "completer.down").entries()].reverse()) {
    aboves[level] = rectify(addTo(sums, rises[level].units));
    sums = await fall(tensors, layer, aboves[level]);
  }
  return { label, aboves, cells: sums };
}

/** The completer's probability of each class, and last of none, for each of some grids of states. */
export async function classesOfViews(model: Model, grids: readonly Uint8Array[]): Promise<number[][]> {
  const ascent = await ascend(
    model,
    "completer",
    completerInput(grids.map((states) => ({ states, drawn: [], label: -1 }))),
  );
  return scoreRows(ascent).map((scores) => calibrated(scores, model.tensors["completer.calibration"].values));
}

export function unknownCells(states: Uint8Array): Uint16Array {
  const cells = new Uint16Array(CELLS);
  let count = 0;
  for (let cell = 0; cell < CELLS; cell++) if (states[cell] === UNKNOWN) cells[count++] = cell;
  return cells.subarray(0, count);
}
