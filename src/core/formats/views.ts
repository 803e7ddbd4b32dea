import { readBytes, viewOf } from "./reading.ts";

/** Up to `length` bytes of a file, fewer at its end and none past it. */
export async function readView(data: Blob, start: number, length: number): Promise<DataView> {
  const from = Math.min(start, data.size);
  return viewOf(await readBytes(data, from, Math.min(length, data.size - from)));
}
