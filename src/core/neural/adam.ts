import { mapValues, type Tensors } from "./tensors.ts";

/** The running means of each gradient and of its square. */
export interface Moments {
  readonly first: Tensors;
  readonly second: Tensors;
}

export interface AdamStep {
  /** Counted from 1. */
  readonly number: number;
  readonly rate: number;
  /** The share of each matrix that a step at rate 1 takes away: the λ|θ|² of a loss, kept apart from the moments. */
  readonly decay: number;
  /** A longer gradient is shortened to this. */
  readonly longestGradient: number;
}

const FIRST_MEMORY = 0.9;
const SECOND_MEMORY = 0.99;

export function zeroMoments(trained: Tensors): Moments {
  const zeros = (): Tensors =>
    mapValues(trained, ({ shape, values }) => ({ shape, values: new Float32Array(values.length) }));
  return { first: zeros(), second: zeros() };
}

/** One step of AdamW (Loshchilov and Hutter 2019), in place. A gradient that is not finite changes nothing. */
export function stepAdam(trained: Tensors, moments: Moments, gradients: Tensors, step: AdamStep): void {
  const length = Math.sqrt(Object.values(gradients).reduce((sum, { values }) => sum + sumOfSquares(values), 0));
  if (!Number.isFinite(length)) return;
  const shortening = Math.min(1, step.longestGradient / length);
  const rate = (step.rate * Math.sqrt(1 - SECOND_MEMORY ** step.number)) / (1 - FIRST_MEMORY ** step.number);
  for (const [name, { shape, values }] of Object.entries(trained)) {
    const kept = shape.length > 1 ? 1 - step.rate * step.decay : 1;
    const gradient = gradients[name].values;
    const first = moments.first[name].values;
    const second = moments.second[name].values;
    for (let at = 0; at < values.length; at++) {
      const slope = shortening * gradient[at];
      first[at] = FIRST_MEMORY * first[at] + (1 - FIRST_MEMORY) * slope;
      second[at] = SECOND_MEMORY * second[at] + (1 - SECOND_MEMORY) * slope * slope;
      values[at] = kept * values[at] - (rate * first[at]) / (Math.sqrt(second[at]) + 1e-8);
    }
  }
}

function sumOfSquares(values: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at] * values[at];
  return sum;
}
