import { numpy as np } from "@jax-js/jax";
import { transformPoint } from "../../../cloud/pose.ts";
import { rotationVectorOf } from "../../../cloud/rigid.ts";
import type { Arrays } from "../../../neural/device.ts";
import { rowsOf, stackTensors, type Tensors, vectorOf } from "../../../neural/tensors.ts";
import type { Random } from "../../../random.ts";
import { pickKeypoints } from "../sampling.ts";
import { type Damage, makeTrainingPair } from "../training-pairs.ts";
import { linearise } from "./features.ts";
import type { PointNetLkConfig } from "./network.ts";

/** A batch for `pointNetLkLoss`, with one pair made from each shape. */
export function pointNetLkLessons(
  config: PointNetLkConfig,
  shapes: readonly Float32Array[],
  damage: Damage,
  random: Random,
): Tensors {
  const lessons = shapes.map((shape) => {
    const { source, target, targetFromSource } = makeTrainingPair(shape, damage, config.radius, random);
    const sampled = (cloud: Float32Array): Float32Array => pickKeypoints(cloud, config.points).points;
    return {
      source: rowsOf(sampled(source), 3),
      target: rowsOf(sampled(target), 3),
      // The centroids are together, so the shift is small, and is its own velocity to first order.
      twists: vectorOf([...rotationVectorOf(targetFromSource), ...transformPoint(targetFromSource, [0, 0, 0])]),
    };
  });
  return stackTensors(lessons);
}

/** Errors below this many radians count no more for being a larger share of the twist. */
const LEAST_TWIST = 0.15;
const DAMPING = 1e-3;

/** The share of a pair's twist that one Lucas-Kanade step leaves. Pairs are at all distances, so steps add up. */
export function pointNetLkLoss(
  config: PointNetLkConfig,
  weights: Arrays,
  { source, target, twists }: Arrays,
): np.Array {
  const { features, jacobian } = linearise(config, weights, target.ref);
  const residuals = linearise(config, weights, source.ref).features.sub(features).slice([], [], null);
  const transposed = np.matrixTranspose(jacobian.ref);
  const stiffness = np.matmul(transposed.ref, jacobian).add(np.eye(6).mul(DAMPING));
  const step = solve(stiffness, np.matmul(transposed, residuals));
  const lengthOf = (vectors: np.Array): np.Array => np.sqrt(np.square(vectors).sum(-1).add(1e-8));
  return lengthOf(step.sub(twists.ref)).div(lengthOf(twists.ref).add(LEAST_TWIST)).mean();
}

/** Gauss-Jordan elimination, for a batch of positive definite systems. The library's solver does not compile with its gradient. */
function solve(matrices: np.Array, columns: np.Array): np.Array {
  const size = matrices.shape[1];
  let rows = np.concatenate([matrices, columns], -1);
  for (let pivot = 0; pivot < size; pivot++) {
    const pivotRow = rows.ref.slice([], pivot, null).div(rows.ref.slice([], pivot, pivot, null, null));
    const multiples = rows.ref.slice([], [], pivot, null).sub(np.eye(size).slice([], pivot, null));
    rows = rows.sub(multiples.mul(pivotRow));
  }
  return rows.slice([], [], size);
}
