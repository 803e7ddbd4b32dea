import type { Layout } from "./tensors.ts";

/** The tensors of `linear`. A `gain` of 2 keeps the signal's size through a rectifier (He et al. 2015). */
export function planLinear(name: string, inputs: number, outputs: number, gain = 1): Layout {
  return {
    [`${name}.weight`]: { shape: [outputs, inputs], spread: Math.sqrt(gain / inputs) },
    [`${name}.bias`]: { shape: [outputs] },
  };
}

/** The names of a linear map and of the batch norm after it. */
export interface NormedLayer {
  readonly linear: string;
  readonly norm: string;
}

/**
 * The tensors of a chain of `normedLayer`s. Batches here are too small to give statistics, so a batch norm's stay as
 * they are, and only its scale and shift are trained.
 */
export function planNormedLayers(
  layers: readonly NormedLayer[],
  [inputs, ...widths]: readonly number[],
  hasBias: boolean,
): Layout {
  const plans = layers.map(({ linear, norm }, index): Layout => {
    const shape = [widths[index]];
    const plan = planLinear(linear, widths[index - 1] ?? inputs, widths[index], 2);
    return {
      ...(hasBias ? plan : { [`${linear}.weight`]: plan[`${linear}.weight`] }),
      [`${norm}.weight`]: { shape, start: 1 },
      [`${norm}.bias`]: { shape },
      [`${norm}.running_mean`]: { shape, isFixed: true },
      [`${norm}.running_var`]: { shape, start: 1, isFixed: true },
    };
  });
  return Object.assign({}, ...plans);
}
