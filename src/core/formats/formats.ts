import type { Cloud } from "../cloud/cloud.ts";
import { type Context, serialContext } from "../context.ts";
import { InputError, UsageError } from "../errors.ts";

import { CLOUD_KINDS, type CloudKind, kindOfFile, WRITTEN_KINDS } from "./file-kinds.ts";
import { writeLas } from "./las/write.ts";
import { ENCODINGS, type Encoding } from "./pcd/header.ts";
import { writePcd } from "./pcd/write.ts";
import { checkFileSize, listed } from "./reading.ts";
import { identify } from "./signatures.ts";

export { ENCODINGS, type Encoding } from "./pcd/header.ts";

/** Throws an `InputError` that gives the cause; `readCloud` adds the file's name. */
type Reader = (name: string, data: Blob, onProgress: (fraction: number) => void) => Promise<Cloud>;

interface Writer {
  /** The first is the default. */
  readonly encodings: readonly Encoding[];
  write(cloud: Cloud, encoding: Encoding): Blob;
}

const READERS: Partial<Record<CloudKind, () => Promise<Reader>>> = {
  PCD: async () => (await import("./pcd/read.ts")).readPcd,
  LAS: async () => (await import("./las/read.ts")).readLas,
  LAZ: async () => (await import("./las/read.ts")).readLas,
  E57: async () => (await import("./e57.ts")).readE57,
};

const WRITERS: Partial<Record<CloudKind, Writer>> = {
  PCD: { encodings: ["binary", ...ENCODINGS.filter((name) => name !== "binary")], write: writePcd },
  LAS: { encodings: ["binary"], write: (cloud) => writeLas(cloud) },
};

/** Whether a name is one that only a cloud would be given, as `scan.ply` is and `pose.txt` is not. */
export function isCloudFile(name: string): boolean {
  return kindOfFile(name) !== undefined && !/\.(txt|asc|tsv|bin|npy)$/i.test(name);
}

export interface ReadOptions {
  /** What a mesh gives: samples of its surface, for analysis, or its own vertices. */
  readonly mesh?: "surface" | "vertices";
}

/** Reads a cloud in the format that its first bytes give or, where they give none, its name's extension. */
export async function readCloud(
  name: string,
  data: Blob,
  context: Context = serialContext(),
  _options: ReadOptions = {},
): Promise<Cloud> {
  try {
    if (data.size === 0) throw new InputError("The file is empty.");
    checkFileSize(data.size);
    const kind = await identify(name, data);
    const read = await READERS[kind]?.();
    if (!read) throw new InputError(`${kind} is not supported; ${listed(Object.keys(CLOUD_KINDS))} are.`);
    return await read(name, data, (fraction) => context.progress(`Reading ${name}`, fraction));
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${name}: ${error.message}`) : error;
  }
}

export interface WriteOptions {
  readonly encoding?: Encoding;
}

/** Checks that a file of this name can be written with these options, and gives the function that writes it. */
export function cloudWriter(name: string, { encoding }: WriteOptions = {}): (cloud: Cloud) => Blob {
  const kind = WRITTEN_KINDS.find((written) => written === kindOfFile(name));
  const writer = kind && WRITERS[kind];
  if (!writer) {
    const extensions = WRITTEN_KINDS.map((written) => CLOUD_KINDS[written][0]);
    throw new UsageError(`${name}: A cloud's name must end in ${listed(extensions, "or")} to be written.`);
  }
  if (encoding && !writer.encodings.includes(encoding)) {
    throw new UsageError(`${name}: The encoding of ${kind} is ${listed(writer.encodings, "or")}, not ${encoding}.`);
  }
  return (cloud) => writer.write(cloud, encoding ?? writer.encodings[0]);
}

/** Writes a cloud, with all its fields, in the format that the name's extension gives. */
export function writeCloud(name: string, cloud: Cloud, options?: WriteOptions): Blob {
  return cloudWriter(name, options)(cloud);
}
