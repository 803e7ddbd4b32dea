import type { Cloud } from "../cloud/cloud.ts";
import type { MeshOptions } from "../cloud/mesh.ts";
import type { Context } from "../context.ts";
import { InputError } from "../errors.ts";
import { counted } from "../text.ts";

export const MAX_POINTS = 100_000_000;
/** Holds for a file and for the values that it unpacks to. */
export const MAX_BYTES = 4_000_000_000;
/** How much of a file is in memory at a time. */
export const CHUNK_BYTES = 1 << 20;

export type OnProgress = (fraction: number) => void;

/** Throws an `InputError` that gives the cause; `readCloud` adds the file's name. */
export type Reader = (
  name: string,
  data: Blob,
  onProgress: OnProgress,
  options: MeshOptions,
  context: Context,
) => Promise<Cloud>;

export const TAB = 9;
export const LINE_FEED = 10;
export const CARRIAGE_RETURN = 13;
export const SPACE = 32;

/** Up to `length` bytes of a file, fewer at its end. */
export async function readBytes(data: Blob, start: number, length: number): Promise<Uint8Array> {
  try {
    return new Uint8Array(await data.slice(start, start + length).arrayBuffer());
  } catch (cause) {
    throw new InputError("The file cannot be read. It may have been changed or moved since it was opened.", { cause });
  }
}

/** A piece of a file as a message shows it: in quotes, short, and with control characters escaped. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}

export function checkFileSize(bytes: number): void {
  if (bytes > MAX_BYTES) {
    throw new InputError(`The cloud takes ${counted(bytes, "byte")}; the limit is ${MAX_BYTES / 1e9} GB. Split it.`);
  }
}

/** Refuses, before anything is allocated, a cloud that is empty or past the limits. */
export function checkCloudSize(points: number, bytesPerPoint: number): void {
  if (points === 0) throw new InputError("The cloud has no points.");
  if (points > MAX_POINTS) {
    throw new InputError(`The header promises ${counted(points, "point")}; the limit is ${MAX_POINTS / 1e6} million.`);
  }
  checkFileSize(points * bytesPerPoint);
}

/** `held` completes "but the file ...". */
export function truncated(promised: string, held: string): InputError {
  return new InputError(`Truncated: the header promises ${promised}, but the file ${held}.`);
}

export function viewOf({ buffer, byteOffset, byteLength }: ArrayBufferView): DataView {
  return new DataView(buffer, byteOffset, byteLength);
}

/** "x, y and z". */
export function listed(words: readonly string[], conjunction: "and" | "or" = "and"): string {
  return words.length < 2 ? words.join("") : `${words.slice(0, -1).join(", ")} ${conjunction} ${words.at(-1)}`;
}

/** For a file whose header does not say how many points it has. */
export function checkRowCount(rows: number): void {
  if (rows > MAX_POINTS)
    throw new InputError(`The file has more points than the limit of ${MAX_POINTS / 1e6} million.`);
}
