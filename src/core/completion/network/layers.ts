import { numpy as np } from "@jax-js/jax";
import { runProgram } from "../../neural/device.ts";
import { rowsOf, type Tensor } from "../../neural/tensors.ts";
import { type Layer, outputSide, patchLength } from "./design.ts";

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

/** Calls `visit` for each run of a patch that is unbroken among the units too. */
function visitRuns(layer: Layer, shapes: number, visit: (inUnits: number, inPatches: number) => void): void {
  const { side, channels, kernel, stride } = layer;
  const [last, length] = [side - kernel, patchLength(layer)];
  for (let patch = 0, shape = 0; shape < shapes; shape++) {
    for (let x = 0; x <= last; x += stride) {
      for (let y = 0; y <= last; y += stride) {
        for (let z = 0; z <= last; z += stride, patch += length) {
          for (let run = patch, u = x; u < x + kernel; u++) {
            for (let v = y; v < y + kernel; v++, run += kernel * channels) {
              visit((((shape * side + u) * side + v) * side + z) * channels, run);
            }
          }
        }
      }
    }
  }
}

/** A row for each place of the layer's filters on the units below it. */
export function patchesOf(layer: Layer, below: Float32Array): Tensor {
  const shapes = below.length / (layer.side ** 3 * layer.channels);
  const patches = new Float32Array(shapes * outputSide(layer) ** 3 * patchLength(layer));
  const run = layer.kernel * layer.channels;
  visitRuns(layer, shapes, (from, to) => {
    for (let at = 0; at < run; at++) patches[to + at] = below[from + at];
  });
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
  const run = layer.kernel * layer.channels;
  visitRuns(layer, shapes, (to, from) => {
    for (let at = 0; at < run; at++) below[to + at] += patches[from + at];
  });
  return below;
}

/** For each weight, the sum of the products of the units that it joins. Every weight's gradient is such a sum. */
export function correlate(above: Float32Array, patches: Tensor): Promise<Tensor> {
  return multiply("Aᵀ·B", rowsOf(above, above.length / patches.shape[0]), patches);
}
