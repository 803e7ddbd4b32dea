import type { Cloud } from "../cloud/cloud.ts";
import type { MeshOptions } from "../cloud/mesh.ts";
import { type Context, serialContext } from "../context.ts";
import { InputError, UsageError } from "../errors.ts";
import {
  CLOUD_KINDS,
  type CloudKind,
  type Encoding,
  hasSharedExtension,
  kindOfFile,
  WRITTEN_KINDS,
} from "./file-kinds.ts";
import { writeLas } from "./las/write.ts";
import { writePcd } from "./pcd/write.ts";
import { writePly } from "./ply/write.ts";
import { checkFileSize, listed, type Reader } from "./reading.ts";
import { identify } from "./signatures.ts";
import { writeCsv } from "./text/write.ts";

export { ENCODINGS, type Encoding } from "./file-kinds.ts";

interface Writer {
  /** The first is the default. */
  readonly encodings: readonly Encoding[];
  write(cloud: Cloud, encoding: Encoding): Blob;
}

async function loadLas(): Promise<Reader> {
  const { readLas } = await import("./las/read.ts");
  return (name, data, onProgress, _, context) => readLas(name, data, onProgress, context.map);
}

const READERS: Record<CloudKind, () => Promise<Reader>> = {
  PCD: async () => (await import("./pcd/read.ts")).readPcd,
  PLY: async () => (await import("./ply/read.ts")).readPly,
  LAS: loadLas,
  LAZ: loadLas,
  E57: async () => (await import("./e57.ts")).readE57,
  XYZ: async () => (await import("./text/read.ts")).readText,
  CSV: async () => (await import("./text/read.ts")).readText,
  PTS: async () => (await import("./text/read.ts")).readText,
  PTX: async () => (await import("./text/ptx.ts")).readPtx,
  KITTI: async () => (await import("./kitti.ts")).readKitti,
  NumPy: async () => (await import("./npy/read.ts")).readNpy,
  OFF: async () => (await import("./mesh/off.ts")).readOff,
  OBJ: async () => (await import("./mesh/obj.ts")).readObj,
  STL: async () => (await import("./mesh/stl.ts")).readStl,
};

const WRITERS: Record<(typeof WRITTEN_KINDS)[number], Writer> = {
  PCD: { encodings: ["binary", "ascii", "binary_compressed"], write: writePcd },
  PLY: { encodings: ["binary", "ascii"], write: writePly },
  CSV: { encodings: ["ascii"], write: writeCsv },
  LAS: { encodings: ["binary"], write: (cloud) => writeLas(cloud) },
};

/** Whether an output of this name would be taken for a cloud, as `scan.ply` would and `pose.txt` would not. */
export function isCloudName(name: string): boolean {
  const kind = kindOfFile(name);
  return kind !== undefined && (kind in WRITERS || !hasSharedExtension(name));
}

export type ReadOptions = MeshOptions;

/** Reads a cloud in the format that its first bytes give or, where they give none, its name's extension. */
export async function readCloud(
  name: string,
  data: Blob,
  context: Context = serialContext(),
  options: ReadOptions = {},
): Promise<Cloud> {
  try {
    if (data.size === 0) throw new InputError("The file is empty.");
    checkFileSize(data.size);
    const read = await READERS[await identify(name, data)]();
    return await read(name, data, (fraction) => context.progress(`Reading ${name}`, fraction), options, context);
  } catch (error) {
    if (error instanceof RangeError)
      throw new InputError(`${name}: There is not enough memory to read it.`, { cause: error });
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
