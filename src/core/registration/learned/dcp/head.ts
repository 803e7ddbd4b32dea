import { numpy as np } from "@jax-js/jax";
import type { Arrays } from "../../../neural/device.ts";
import { linear, normedLayer, unitRows } from "../../../neural/layers.ts";
import { MLP_HEAD_LAYERS } from "./config.ts";
import { splitSides } from "./embedding.ts";
import type { Pointing } from "./pointer.ts";

/** A batch of poses, [batch, 3, 3] and [batch, 3]. */
export type Motions = Record<"rotations" | "shifts", np.Array>;

/** What the SVD head decomposes: the weighted means of the points and of their partners, and Σ w (y − ȳ)(x − x̄)ᵀ. */
export type Spread = Record<"sourceMeans" | "partnerMeans" | "covariances", np.Array>;

export function measureSpread(source: np.Array, { partners, confidences }: Pointing): Spread {
  const shares = confidences.ref.div(confidences.sum(1, { keepdims: true })).slice([], [], null);
  const [sourceMeans, partnerMeans] = [source, partners].map((points) => points.ref.mul(shares.ref).sum(1));
  const covariances = np.matmul(
    np.matrixTranspose(partners.sub(partnerMeans.ref.slice([], null)).mul(shares)),
    source.sub(sourceMeans.ref.slice([], null)),
  );
  return { sourceMeans, partnerMeans, covariances };
}

/** A rotation's entries are linear in qqᵀ, for its unit quaternion q = (x, y, z, w). This is that map, [16, 9]. */
const ROTATION_FROM_PRODUCTS = [0, 1, 2, 3].flatMap((first) =>
  [0, 1, 2, 3].map((second) =>
    [0, 1, 2].flatMap((row) => [0, 1, 2].map((column) => productShare(first, second, row, column))),
  ),
);

/** R = (w² − |v|²)·I + 2vvᵀ + 2w·[v]ₓ. */
function productShare(first: number, second: number, row: number, column: number): number {
  const diagonal = first === second && row === column ? (first === 3 ? 1 : -1) : 0;
  const outer = Number(first === row && second === column) + Number(first === column && second === row);
  const axis = Math.min(first, second);
  const hasOneW = Math.max(first, second) === 3 && axis < 3;
  return diagonal + outer + (hasOneW ? ((row - axis) * (axis - column) * (column - row)) / 2 : 0);
}

const SQUARINGS = 9;

/**
 * The SVD head in a form that has a gradient. The best rotation's quaternion is the leading eigenvector of a 4×4 matrix
 * (Horn 1987), so squaring that matrix again and again leaves qqᵀ. Unlike a polar iteration, it never gives a mirror.
 */
export function fitBySquaring({ sourceMeans, partnerMeans, covariances }: Spread): Motions {
  const map = np.array(ROTATION_FROM_PRODUCTS);
  const horn = np.matmul(unitRows(covariances.reshape([-1, 9])), map.ref.transpose()).reshape([-1, 4, 4]);
  // The eigenvalues sum to 0 and the greatest is at least 1, so after adding 1 none is larger in size.
  let power = horn.add(np.eye(4));
  for (let round = 0; round < SQUARINGS; round++) {
    power = np.matmul(power.ref, power.ref).div(np.square(power).sum([1, 2], { keepdims: true }));
  }
  const rotations = np.matmul(power.reshape([-1, 16]), map).reshape([-1, 3, 3]);
  return { shifts: partnerMeans.sub(rotations.ref.mul(sourceMeans.slice([], null)).sum(-1)), rotations };
}

/** The paper's other head: layers on the two clouds' pooled embeddings give a quaternion and a shift. */
export function fitByMlp(weights: Arrays, embedding: np.Array): Motions {
  const { source, target } = splitSides(embedding.max(1));
  const hidden = MLP_HEAD_LAYERS.reduce(
    (x, layer) => normedLayer(weights, layer, x),
    np.concatenate([source, target], -1),
  );
  const quaternions = unitRows(linear(weights, "head.proj_rot", hidden.ref));
  const products = quaternions.ref.slice([], [], null).mul(quaternions.slice([], null)).reshape([-1, 16]);
  return {
    rotations: np.matmul(products, np.array(ROTATION_FROM_PRODUCTS)).reshape([-1, 3, 3]),
    shifts: linear(weights, "head.proj_trans", hidden),
  };
}
