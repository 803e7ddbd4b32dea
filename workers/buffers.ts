import { allocateShared, concatenate, type NumberArray } from "../src/core/arrays.ts";

/** Rebuilds nested arrays and plain objects with every other value passed through `change`. */
export function mapLeaves(value: unknown, change: (leaf: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => mapLeaves(item, change));
  if (value?.constructor !== Object) return change(value);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapLeaves(item, change)]));
}

/** The buffers in a value that can be moved to another thread instead of copied. */
export function movableBuffers(value: unknown): ArrayBuffer[] {
  const buffers = new Set<ArrayBuffer>();
  mapLeaves(
    value,
    (leaf) => ArrayBuffer.isView(leaf) && leaf.buffer instanceof ArrayBuffer && buffers.add(leaf.buffer),
  );
  return [...buffers];
}

/** The same values in memory that all threads see, where the page allows it; otherwise the array itself. */
export function shareIfAllowed(array: NumberArray): NumberArray {
  const needsCopy = typeof SharedArrayBuffer !== "undefined" && array.buffer instanceof ArrayBuffer;
  return needsCopy ? concatenate([array], allocateShared) : array;
}
