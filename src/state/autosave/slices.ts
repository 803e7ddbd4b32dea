import { bytesOf } from "../../core/arrays.ts";

/** The most that is copied in one task of the page. Stored arrays are cut at multiples of it, so it cannot change. */
const SLICE_BYTES = 2 << 20;
/** Each request has a cost of its own, however small its slice. */
const MOST_IN_BATCH = 100;

export interface Slice {
  readonly arrayKey: string;
  readonly index: number;
  /** A view of the array. */
  readonly bytes: Uint8Array;
}

export function slicesOf(array: ArrayBufferView, arrayKey: string): Slice[] {
  const bytes = bytesOf(array);
  return Array.from({ length: Math.ceil(bytes.length / SLICE_BYTES) }, (_, index) => ({
    arrayKey,
    index,
    bytes: bytes.subarray(index * SLICE_BYTES, (index + 1) * SLICE_BYTES),
  }));
}

/** Groups slices, in order, into what one transaction handles. */
export function inBatches(slices: readonly Slice[]): Slice[][] {
  const batches: Slice[][] = [];
  let room = 0;
  for (const slice of slices) {
    if (slice.bytes.length > room || batches.at(-1)?.length === MOST_IN_BATCH) {
      batches.push([]);
      room = SLICE_BYTES;
    }
    batches.at(-1)?.push(slice);
    room -= slice.bytes.length;
  }
  return batches;
}

const wholeSlice = new Uint8Array(SLICE_BYTES);

/**
 * A view would be stored with the whole of its buffer. Storing copies at once, so whole slices can all pass through one
 * array, and leave no garbage the size of a cloud.
 */
export function inOwnBuffer(bytes: Uint8Array): Uint8Array {
  if (bytes.length < SLICE_BYTES) return bytes.slice();
  wholeSlice.set(bytes);
  return wholeSlice;
}
