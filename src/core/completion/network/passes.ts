import type { Tensor, Tensors } from "../../neural/tensors.ts";
import type { Layer } from "./design.ts";
import { correlate, patchesOf, sendDown, sendUp } from "./layers.ts";
import { addTo, foldOnto } from "./units.ts";

export type Gradients = Record<string, Tensor>;

/** The sums of the units above a layer, and the patches that gave them. */
export interface Rise {
  readonly patches: Tensor;
  readonly units: Float32Array;
}

export async function rise(tensors: Tensors, layer: Layer, below: Float32Array): Promise<Rise> {
  const patches = patchesOf(layer, below);
  const units = await sendUp(patches, tensors[`${layer.name}.weight`]);
  return { patches, units: addTo(units, tensors[`${layer.name}.bias`].values) };
}

/** Passes up through layers. `activate` changes each one's sums in place. */
export async function climb(
  tensors: Tensors,
  layers: readonly Layer[],
  cells: Float32Array,
  activate: (sums: Float32Array) => void,
): Promise<Rise[]> {
  const rises: Rise[] = [];
  for (const layer of layers) {
    const next = await rise(tensors, layer, rises.at(-1)?.units ?? cells);
    activate(next.units);
    rises.push(next);
  }
  return rises;
}

/** The sums of the units below a layer. */
export async function fall(tensors: Tensors, layer: Layer, above: Float32Array): Promise<Float32Array> {
  return addTo(await sendDown(layer, above, tensors[`${layer.name}.weight`]), tensors[`${layer.name}.bias`].values);
}

/** The gradients of a `rise`, from the errors of the sums above. */
export async function riseGradients(
  tensors: Tensors,
  { name }: Layer,
  patches: Tensor,
  errors: Float32Array,
): Promise<Gradients> {
  return {
    [`${name}.weight`]: await correlate(errors, patches),
    [`${name}.bias`]: foldOnto(tensors[`${name}.bias`], errors),
  };
}

/** The gradients of a `fall`, from the errors of the sums below. */
export async function fallGradients(
  tensors: Tensors,
  layer: Layer,
  above: Float32Array,
  errors: Float32Array,
  errorPatches = patchesOf(layer, errors),
): Promise<Gradients> {
  return {
    [`${layer.name}.weight`]: await correlate(above, errorPatches),
    [`${layer.name}.bias`]: foldOnto(tensors[`${layer.name}.bias`], errors),
  };
}
