import type { Tensor } from "../../neural/tensors.ts";
import type { Random } from "../../random.ts";

/** Adds `factor` times `addend` in place, repeating it as often as it fits. */
export function addTo(values: Float32Array, addend: Float32Array, factor = 1): Float32Array {
  const [count, { length }] = [values.length, addend];
  for (let start = 0; start < count; start += length) {
    for (let at = 0; at < length; at++) values[start + at] += factor * addend[at];
  }
  return values;
}

/** The gradient of a bias that `addTo` repeated. */
export function foldOnto({ shape, values: { length } }: Tensor, errors: Float32Array): Tensor {
  const values = new Float32Array(length);
  for (let start = 0; start < errors.length; start += length) {
    for (let at = 0; at < length; at++) values[at] += errors[start + at];
  }
  return { shape, values };
}

export function difference(first: Float32Array, second: Float32Array): Float32Array {
  return addTo(first.slice(), second, -1);
}

export function meanSquare(values: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at] * values[at];
  return sum / values.length;
}

export function logistic(sum: number): number {
  return 1 / (1 + Math.exp(-sum));
}

export function softplus(sum: number): number {
  return Math.max(sum, 0) + Math.log1p(Math.exp(-Math.abs(sum)));
}

/** Turns the sums of binary units into their probabilities, in place. */
export function squash(sums: Float32Array): Float32Array {
  for (let at = 0; at < sums.length; at++) sums[at] = logistic(sums[at]);
  return sums;
}

export function rectify(sums: Float32Array): Float32Array {
  for (let at = 0; at < sums.length; at++) sums[at] = 0.5 * (sums[at] + Math.abs(sums[at]));
  return sums;
}

/** Takes errors back through `rectify`, in place. */
export function unrectify(errors: Float32Array, outputs: Float32Array): Float32Array {
  for (let at = 0; at < errors.length; at++) errors[at] *= +(outputs[at] > 0);
  return errors;
}

export function drawBinary(probabilities: Float32Array, random: Random): Float32Array {
  const states = new Float32Array(probabilities.length);
  for (let at = 0; at < states.length; at++) states[at] = +(random() < probabilities[at]);
  return states;
}

export function softmax(scores: ArrayLike<number>): number[] {
  const most = Math.max(...Array.from(scores));
  const odds = Array.from(scores, (score) => Math.exp(score - most));
  const total = odds.reduce((sum, value) => sum + value);
  return odds.map((value) => value / total);
}

/** The index at which the running sum of the probabilities passes `share`. */
export function indexAtShare(probabilities: readonly number[], share: number): number {
  let index = 0;
  for (let sum = probabilities[0]; sum <= share && index < probabilities.length - 1; sum += probabilities[index])
    index++;
  return index;
}

/** In bits. */
export function entropyOf(probabilities: readonly number[]): number {
  return probabilities.reduce((sum, value) => (value > 0 ? sum - value * Math.log2(value) : sum), 0);
}

/** Views of `count` equal stretches. */
export function split(values: Float32Array, count: number): Float32Array[] {
  const length = values.length / count;
  return Array.from({ length: count }, (_, row) => values.subarray(row * length, (row + 1) * length));
}

export function meanOfRows(rows: readonly Float32Array[]): Float32Array {
  return rows.reduce((mean, row) => addTo(mean, row, 1 / rows.length), new Float32Array(rows[0].length));
}
