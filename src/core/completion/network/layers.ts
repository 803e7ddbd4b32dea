import { numpy as np } from "@jax-js/jax";
import { runProgram } from "../../neural/device.ts";
import { rowsOf, type Tensor } from "../../neural/tensors.ts";
import { type Layer, outputSide, patchLength } from "./design.ts";
import { split } from "./units.ts";

// Units lie shape after shape, place after place, with the channels of a place together. A convolution is a product
// with gathered patches. The library's own convolution, and its gradient of a gather, are over ten times slower.

async function multiply(form: "A·Bᵀ" | "A·B" | "Aᵀ·B", a: Tensor, b: Tensor): Promise<Tensor> {
  const { product } = await runProgram(
    [form],
    ({ a, b }) => ({ product: np.matmul(form === "Aᵀ·B" ? a.transpose() : a, form === "A·Bᵀ" ? b.transpose() : b) }),
    { a, b },
  );
  return product;
}

/** Runs this long are copied faster by a call than by a loop. */
const LONG_RUN = 32;

const runsOfLayers = new Map<string, Int32Array>();

/** For each run of a patch that is unbroken among the units too: where it starts in one shape's units and patches. */
function runsOf(layer: Layer): Int32Array {
  const { side, channels, kernel, stride } = layer;
  const key = `${[side, channels, kernel, stride]}`;
  const known = runsOfLayers.get(key);
  if (known) return known;
  const places = outputSide(layer);
  const starts: number[] = [];
  for (let patch = 0; patch < places ** 3; patch++) {
    const [x, y, z] = [places ** 2, places, 1].map((step) => stride * (Math.floor(patch / step) % places));
    for (let run = 0; run < kernel ** 2; run++) {
      const place = ((x + Math.floor(run / kernel)) * side + y + (run % kernel)) * side + z;
      starts.push(place * channels, patch * patchLength(layer) + run * kernel * channels);
    }
  }
  return runsOfLayers.set(key, Int32Array.from(starts)).get(key) as Int32Array;
}

function gatherRuns(units: Float32Array, patches: Float32Array, runs: Int32Array, length: number): void {
  for (let run = 0, count = runs.length; run < count; run += 2) {
    const from = runs[run];
    const to = runs[run + 1];
    if (length >= LONG_RUN) patches.set(units.subarray(from, from + length), to);
    else for (let at = 0; at < length; at++) patches[to + at] = units[from + at];
  }
}

function scatterRuns(units: Float32Array, patches: Float32Array, runs: Int32Array, length: number): void {
  for (let run = 0, count = runs.length; run < count; run += 2) {
    for (let to = runs[run], from = runs[run + 1], end = to + length; to < end; to++, from++)
      units[to] += patches[from];
  }
}

function moveRuns(move: typeof gatherRuns, layer: Layer, units: Float32Array, patches: Float32Array): void {
  const shapes = units.length / (layer.side ** 3 * layer.channels);
  const patchesOfShapes = split(patches, shapes);
  for (const [shape, ofShape] of split(units, shapes).entries()) {
    move(ofShape, patchesOfShapes[shape], runsOf(layer), layer.kernel * layer.channels);
  }
}

/** A row for each place of the layer's filters on the units below it. */
export function patchesOf(layer: Layer, below: Float32Array): Tensor {
  const shapes = below.length / (layer.side ** 3 * layer.channels);
  const patches = new Float32Array(shapes * outputSide(layer) ** 3 * patchLength(layer));
  moveRuns(gatherRuns, layer, below, patches);
  return rowsOf(patches, patchLength(layer));
}

/** What the units below send to those above. */
export async function sendUp(patches: Tensor, weight: Tensor): Promise<Float32Array> {
  return (await multiply("A·Bᵀ", patches, weight)).values;
}

/** What the units above send to those below: the transpose of `sendUp`. */
export async function sendDown(layer: Layer, above: Float32Array, weight: Tensor): Promise<Float32Array> {
  const patches = (await multiply("A·B", rowsOf(above, layer.filters), weight)).values;
  const shapes = above.length / (outputSide(layer) ** 3 * layer.filters);
  const below = new Float32Array(shapes * layer.side ** 3 * layer.channels);
  moveRuns(scatterRuns, layer, below, patches);
  return below;
}

/** For each weight, the sum of the products of the units that it joins. Every weight's gradient is such a sum. */
export function correlate(above: Float32Array, patches: Tensor): Promise<Tensor> {
  return multiply("Aᵀ·B", rowsOf(above, above.length / patches.shape[0]), patches);
}
