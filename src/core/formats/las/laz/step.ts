import { defineStep } from "../../../context.ts";

export interface Compression {
  readonly pointFormat: number;
  readonly pointBytes: number;
  /** Of the items that a point is coded as. */
  readonly version: number;
}

/** Points that are compressed apart from all others. */
export interface Chunk {
  /** In the file. */
  readonly start: number;
  readonly bytes: number;
  /** The index of its first point. */
  readonly first: number;
  readonly points: number;
}

interface Input {
  readonly data: Blob;
  readonly compression: Compression;
  readonly runs: readonly (readonly Chunk[])[];
}

/** A range is one run of chunks. Every worker knows the step, and loads the decoder when it first gets one. */
export const decodeLazStep = defineStep("decodeLaz", async ({ data, compression, runs }: Input, run) =>
  (await import("./decode.ts")).decodeChunks(data, compression, runs[run]),
);
