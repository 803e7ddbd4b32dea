import { nn, numpy as np } from "@jax-js/jax";
import type { Arrays } from "./device.ts";
import type { NormedLayer } from "./plans.ts";

const BATCH_NORM_EPSILON = 1e-5;

/** x·Wᵀ + b along the last axis. The other axes are joined for it, which the compiler tiles best. */
export function affine(x: np.Array, weight: np.Array, bias: np.Array): np.Array {
  const shape = [...x.shape.slice(0, -1), weight.shape[0]];
  return np
    .matmul(x.reshape([-1, weight.shape[1]]), weight.transpose())
    .add(bias)
    .reshape(shape);
}

export function linear(weights: Arrays, name: string, x: np.Array): np.Array {
  return affine(x, weights[`${name}.weight`].ref, weights[`${name}.bias`].ref);
}

/** A linear map and its batch norm, as one affine map. */
export function foldNorm(weights: Arrays, { linear, norm }: NormedLayer): [weight: np.Array, bias: np.Array] {
  const gain = weights[`${norm}.weight`].ref.div(np.sqrt(weights[`${norm}.running_var`].ref.add(BATCH_NORM_EPSILON)));
  const offset = np.subtract(weights[`${linear}.bias`]?.ref ?? 0, weights[`${norm}.running_mean`].ref);
  return [
    weights[`${linear}.weight`].ref.mul(gain.ref.reshape([-1, 1])),
    offset.mul(gain).add(weights[`${norm}.bias`].ref),
  ];
}

export function normedLayer(weights: Arrays, layer: NormedLayer, x: np.Array): np.Array {
  return nn.relu(affine(x, ...foldNorm(weights, layer)));
}

/** The dot product of every row of one batch of matrices with every row of another. */
export function dotRows(first: np.Array, second: np.Array): np.Array {
  return np.matmul(first, np.matrixTranspose(second));
}

/** Scales along the last axis to length 1. */
export function unitRows(x: np.Array): np.Array {
  return x.ref.mul(np.reciprocal(np.sqrt(np.square(x).sum(-1, { keepdims: true }).add(1e-12))));
}

/** |xᵢ − yⱼ|² for batches of points, [batch, i, j]. */
export function squaredDistances(first: np.Array, second: np.Array): np.Array {
  const along = (axis: number): np.Array =>
    np.square(first.ref.slice([], [], null, axis).sub(second.ref.slice([], null, [], axis)));
  return along(0).add(along(1)).add(along(2));
}
