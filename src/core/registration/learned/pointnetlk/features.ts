import { lax, nn, numpy as np } from "@jax-js/jax";
import type { Arrays } from "../../../neural/device.ts";
import { affine, foldNorm, normedLayer } from "../../../neural/layers.ts";
import { mapValues } from "../../../neural/tensors.ts";
import { type PointNetLkConfig, pointNetLayers } from "./network.ts";

function perPoint(config: PointNetLkConfig, weights: Arrays, points: np.Array): np.Array {
  return pointNetLayers(config).reduce((x, layer) => normedLayer(weights, layer, x), points);
}

/** φ(P), [batch, channel]: each channel's greatest value over the points. */
export function pointNetFeatures(config: PointNetLkConfig, weights: Arrays, points: np.Array): np.Array {
  return perPoint(config, weights, points).max(1);
}

/**
 * φ(P) again, and its analytic Jacobian [batch, channel, 6] by a twist (ω, v) that moves the points backwards. A channel
 * depends only on the point p that wins it. With g its gradient there, the row is (g × p, −g) (Li et al. 2021).
 * Only the winners are differentiated, which also makes training several times faster.
 */
export function linearise(
  config: PointNetLkConfig,
  weights: Arrays,
  points: np.Array,
): Record<"features" | "jacobian", np.Array> {
  const frozen = mapValues(weights, (array) => lax.stopGradient(array.ref));
  const indices = np.argmax(perPoint(config, frozen, points.ref), 1);
  const winners = np.takeAlongAxis(points, np.broadcastTo(indices.slice([], [], null), [...indices.shape, 3]), 1);

  const maps = pointNetLayers(config).map((layer) => foldNorm(weights, layer));
  const [lastWeight, lastBias] = maps.pop() as [np.Array, np.Array];
  const activations = [winners.ref];
  for (const [weight, bias] of maps) {
    activations.push(nn.relu(affine(activations[activations.length - 1].ref, weight.ref, bias)));
  }
  const features = nn.relu(activations[maps.length].ref.mul(lastWeight.ref).sum(-1).add(lastBias));

  let gradients = np.where(features.ref.greater(0).slice([], [], null), lastWeight, 0);
  for (let layer = maps.length - 1; layer >= 0; layer--) {
    gradients = np.matmul(np.where(activations[layer + 1].ref.greater(0), gradients, 0), maps[layer][0]);
  }
  return { features, jacobian: np.concatenate([np.cross(gradients.ref, winners), gradients.neg()], -1) };
}
