import { bytesOf } from "../src/core/arrays.ts";
import { mapLeaves } from "./buffers.ts";

/** About as much as a thread copies in a few milliseconds. */
const SLICE_BYTES = 4_000_000;

/** Lets the thread do other things. Unlike a timer, a message is not held back in a hidden tab. */
function pause(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = (): void => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/**
 * Posting a value copies it in one go, which would freeze a page. This copies its arrays a slice at a time, into
 * buffers that can then be moved.
 */
export async function copyInSlices<Value>(
  value: Value,
  signal: AbortSignal,
): Promise<{ copy: Value; buffers: ArrayBuffer[] }> {
  const copies = new Map<ArrayBufferView, ArrayBufferView<ArrayBuffer>>();
  const copy = mapLeaves(value, (leaf) => {
    if (!ArrayBuffer.isView(leaf) || !(leaf.buffer instanceof ArrayBuffer)) return leaf;
    const Type = leaf.constructor as new (buffer: ArrayBuffer) => ArrayBufferView<ArrayBuffer>;
    if (!copies.has(leaf)) copies.set(leaf, new Type(new ArrayBuffer(leaf.byteLength)));
    return copies.get(leaf);
  }) as Value;
  let bytesSincePause = 0;
  for (const [from, to] of copies) {
    for (let start = 0; start < from.byteLength; start += SLICE_BYTES) {
      const slice = bytesOf(from).subarray(start, start + SLICE_BYTES);
      bytesOf(to).set(slice, start);
      bytesSincePause += slice.length;
      if (bytesSincePause < SLICE_BYTES) continue;
      bytesSincePause = 0;
      await pause();
      signal.throwIfAborted();
    }
  }
  return { copy, buffers: Array.from(copies.values(), ({ buffer }) => buffer) };
}
