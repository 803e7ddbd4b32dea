import type { Cloud } from "../cloud/cloud.ts";
import { type Context, serialContext } from "../context.ts";
import { InputError, UsageError } from "../errors.ts";
import type { Encoding } from "./pcd/header.ts";
import { readPcd } from "./pcd/read.ts";
import { writePcd } from "./pcd/write.ts";
import { readBytes } from "./reading.ts";

export { ENCODINGS, type Encoding } from "./pcd/header.ts";

export interface Format {
  readonly name: string;
  /** In lower case, with the dot. */
  readonly extension: string;
  /** Throws an `InputError` that gives the cause; `readCloud` adds the file's name. */
  read(name: string, data: Blob, onProgress: (fraction: number) => void): Promise<Cloud>;
  write(cloud: Cloud, encoding: Encoding): Blob;
}

export const FORMATS: readonly Format[] = [{ name: "PCD", extension: ".pcd", read: readPcd, write: writePcd }];

const SUPPORTED = FORMATS.map((format) => format.name).join(", ");

/** How files that get mistaken for a supported cloud begin. */
const FOREIGN_SIGNATURES: readonly [kind: string, signature: RegExp][] = [
  ["PLY", /^ply\s/],
  ["LAS or LAZ", /^LASF/],
  ["E57", /^ASTM-E57/],
  ["OFF", /^C?N?OFF[\s\d]/],
  ["STL", /^solid\s/],
  ["HTML", /^\s*<(!doctype )?html/i],
  ["A Git LFS pointer", /^version https:\/\/git-lfs/],
];

function findFormat(name: string): Format | undefined {
  return FORMATS.find((format) => name.toLowerCase().endsWith(format.extension));
}

/** Whether a file's name has the extension of a supported format. */
export function isCloudFile(name: string): boolean {
  return findFormat(name) !== undefined;
}

function describeExtension(name: string): string {
  const extension = /\.(\w+)$/.exec(name)?.[1];
  return extension ? extension.toUpperCase() : "A name without an extension";
}

export interface ReadOptions {
  /** What a mesh gives: samples of its surface, for analysis, or its own vertices. */
  readonly mesh?: "surface" | "vertices";
}

/** Reads a cloud in the format that the name's extension gives. */
export async function readCloud(
  name: string,
  data: Blob,
  context: Context = serialContext(),
  _options: ReadOptions = {},
): Promise<Cloud> {
  try {
    const format = findFormat(name);
    const start = new TextDecoder().decode(await readBytes(data, 0, 64));
    const foreignKind = FOREIGN_SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
    if (!format || foreignKind) {
      throw new InputError(`${foreignKind ?? describeExtension(name)} is not supported, ${SUPPORTED} is.`);
    }
    if (data.size === 0) throw new InputError("The file is empty.");
    return await format.read(name, data, (fraction) => context.progress(`Reading ${name}`, fraction));
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${name}: ${error.message}`) : error;
  }
}

/** The format that a file of this name is written in. */
export function outputFormat(name: string): Format {
  const format = findFormat(name);
  if (!format) throw new UsageError(`${name}: ${describeExtension(name)} cannot be written, ${SUPPORTED} can.`);
  return format;
}

/** Writes a cloud, with all its fields, in the format that the name's extension gives. */
export function writeCloud(name: string, cloud: Cloud, { encoding = "binary" }: { encoding?: Encoding } = {}): Blob {
  return outputFormat(name).write(cloud, encoding);
}
