import { concatenate } from "../arrays.ts";
import { gaussian, type Random } from "../random.ts";

/** Numbers as plain data, with the last axis running fastest. */
export interface Tensor {
  readonly shape: readonly number[];
  readonly values: Float32Array;
}

export type Tensors = Readonly<Record<string, Tensor>>;

/** One of a network's tensors. Untrained, it holds `start` plus normal noise of standard deviation `spread`. */
export interface TensorPlan {
  readonly shape: readonly number[];
  readonly start?: number | readonly number[];
  readonly spread?: number;
  /** Training leaves it alone. */
  readonly isFixed?: boolean;
}

/** Every tensor of a network, by name. */
export type Layout = Readonly<Record<string, TensorPlan>>;

export function sizeOf(shape: readonly number[]): number {
  return shape.reduce((size, length) => size * length, 1);
}

export function mapValues<From, To>(
  record: Readonly<Record<string, From>>,
  change: (value: From, name: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value, name)]));
}

export function untrainedTensors(layout: Layout, random: Random): Tensors {
  return mapValues(layout, ({ shape, start = 0, spread = 0 }) => ({
    shape,
    values: Float32Array.from(
      { length: sizeOf(shape) },
      (_, at) => (typeof start === "number" ? start : start[at]) + spread * gaussian(random),
    ),
  }));
}

/** Joins records of like tensors along a new first axis. */
export function stackTensors(records: readonly Tensors[]): Tensors {
  return mapValues(records[0], ({ shape }, name) => ({
    shape: [records.length, ...shape],
    values: concatenate(records.map((record) => record[name].values)),
  }));
}

/** A tensor of rows, each `width` long. */
export function rowsOf(values: Float32Array, width: number): Tensor {
  return { shape: [values.length / width, width], values };
}

export function vectorOf(values: readonly number[]): Tensor {
  return { shape: [values.length], values: Float32Array.from(values) };
}
