import { nn, numpy as np } from "@jax-js/jax";
import type { Arrays } from "../../../neural/device.ts";
import { dotRows, linear } from "../../../neural/layers.ts";
import { type DcpConfig, DECODER, ENCODER } from "./config.ts";

type Shape = Pick<NonNullable<DcpConfig["transformer"]>, "heads" | "attendedPoints">;

/** One cloud's embedding [batch, point, width], and the squared distances from its points to the attended ones. */
export interface Tokens {
  readonly features: np.Array;
  readonly squaredDistances?: np.Array;
}

/** φ(F_X, F_Y) of the paper: an encoder block reads the other cloud, and a decoder block this one in its light. */
export function attendToOther(weights: Arrays, shape: Shape, own: Tokens, other: Tokens): np.Array {
  const attended = (x: np.Array): np.Array => x.slice([], [0, Math.min(x.shape[1], shape.attendedPoints)]);
  const attendWithin =
    (block: string, squaredDistances?: np.Array) =>
    (x: np.Array): np.Array =>
      attend(weights, `${block}.layers.0.self_attn`, shape.heads, x.ref, attended(x), squaredDistances);
  const memory = runBlock(weights, ENCODER, attended(other.features), [
    attendWithin(ENCODER, other.squaredDistances && attended(other.squaredDistances)),
  ]);
  return runBlock(weights, DECODER, own.features, [
    attendWithin(DECODER, own.squaredDistances),
    (x) => attend(weights, `${DECODER}.layers.0.src_attn`, shape.heads, x, memory),
  ]);
}

/** Each attention, and then a feed-forward layer, adds its answer to the normalised input. */
function runBlock(
  weights: Arrays,
  block: string,
  input: np.Array,
  attentions: ((x: np.Array) => np.Array)[],
): np.Array {
  const layer = `${block}.layers.0`;
  const feedForward = (x: np.Array): np.Array =>
    linear(weights, `${layer}.feed_forward.w_2`, nn.relu(linear(weights, `${layer}.feed_forward.w_1`, x)));
  const output = [...attentions, feedForward].reduce(
    (x, sublayer, index) => x.ref.add(sublayer(layerNorm(weights, `${layer}.sublayer.${index}.norm`, x))),
    input,
  );
  return layerNorm(weights, `${block}.norm`, output);
}

/** As the authors have it: the deviation's divisor is one less than the width, and ε lies outside the root. */
function layerNorm(weights: Arrays, name: string, x: np.Array): np.Array {
  const width = x.shape[2];
  const centred = x.ref.sub(x.mean(-1, { keepdims: true }));
  const variance = np
    .square(centred.ref)
    .sum(-1, { keepdims: true })
    .div(width - 1);
  const gain = np.reciprocal(np.sqrt(variance.add(1e-20)).add(1e-6));
  return centred.mul(gain).mul(weights[`${name}.a_2`].ref).add(weights[`${name}.b_2`].ref);
}

/** Invariant features carry no position, so given distances, each head learns how much it prefers near points. */
function attend(
  weights: Arrays,
  name: string,
  heads: number,
  askers: np.Array,
  attended: np.Array,
  squaredDistances?: np.Array,
): np.Array {
  const [batch, count, width] = askers.shape;
  const [queries, keys, values] = [askers, attended.ref, attended].map((x, map) =>
    linear(weights, `${name}.linears.${map}`, x)
      .reshape([batch, -1, heads, width / heads])
      .transpose([0, 2, 1, 3]),
  );
  let scores = dotRows(queries.mul(Math.sqrt(heads / width)), keys);
  if (squaredDistances) {
    const nearness = np.exp(weights[`${name}.nearness`].ref).reshape([heads, 1, 1]);
    scores = scores.sub(squaredDistances.slice([], null).mul(nearness));
  }
  const mixed = np.matmul(nn.softmax(scores), values).transpose([0, 2, 1, 3]);
  return linear(weights, `${name}.linears.3`, mixed.reshape([batch, count, width]));
}
