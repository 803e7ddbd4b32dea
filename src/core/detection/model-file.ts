import * as z from "zod";
import { bytesOf, type NumberArray } from "../arrays.ts";
import { InputError } from "../errors.ts";
import { FPFH_LENGTH } from "../features/fpfh.ts";
import { DESCRIPTOR_LENGTH } from "./descriptor.ts";
import { buildInstances, INSTANCE_WIDTHS } from "./instances.ts";
import { MOST_CLASSES, MOST_WORDS } from "./train.ts";
import { isPclModel, type Model, type PclModel } from "./types.ts";

// A model file is two lines of text, the signature with the version and a JSON header, and then its arrays as one gzip
// stream. That stream starts with a copy of the header, so that gzip's checksum covers both.
const SIGNATURE = "pointsight-model ";
/** Each kind of model is written in the oldest version of the format that holds it. */
const VERSIONS = { ism: 1, pcl: 2 };
const LATEST_VERSION = Math.max(...Object.values(VERSIONS));
const MOST_HEADER_BYTES = 2 ** 20;
export const MOST_INSTANCES = 5_000_000;

export const MODEL_EXTENSION = ".psmodel";

const length = z.number().positive();
const commonSettings = z.strictObject({
  voxel: length,
  normalRadius: length,
  featureRadius: length,
  words: z.int().min(1).max(MOST_WORDS),
});
const commonClass = z.strictObject({ name: z.string(), size: length });
const instanceCount = z.int().min(1).max(MOST_INSTANCES);

const trainedHeader = z.strictObject({
  settings: commonSettings.extend({ method: z.literal("ism"), up: z.enum(["x", "y", "z"]).nullable(), seed: z.int() }),
  classes: z
    .array(commonClass.extend({ examples: z.int().min(1), roughness: z.number().min(0) }))
    .min(1)
    .max(MOST_CLASSES),
  instances: instanceCount,
});

const pclHeader = z.strictObject({
  settings: commonSettings.extend({ method: z.literal("pcl") }),
  classes: z
    .array(commonClass.extend({ sigma: length }))
    .min(1)
    .max(MOST_CLASSES),
  instances: instanceCount,
});

const INSTANCE_TYPES = {
  descriptors: Uint8Array,
  directions: Float32Array,
  positions: Float32Array,
  areas: Float32Array,
  classes: Uint16Array,
  examples: Uint32Array,
};

/** A model's arrays in the order of the file. They are little-endian, as on every machine that runs WebAssembly. */
function tablesOf(model: Model): NumberArray[] {
  const common = [model.vocabulary, model.wordStarts, model.statisticalWeights, model.learnedWeights];
  if (isPclModel(model)) return [...common, model.instances.directions, model.instances.classes];
  const { descriptors, directions, positions, areas, classes, examples } = model.instances;
  return [...common, descriptors, directions, positions, areas, classes, examples];
}

function arraysOf(model: Model): Uint8Array<ArrayBuffer>[] {
  return tablesOf(model).map((values) => bytesOf(values) as Uint8Array<ArrayBuffer>);
}

function emptyTables(
  classes: number,
  words: number,
  instances: number,
): Pick<PclModel, "wordStarts" | "statisticalWeights" | "learnedWeights"> {
  return {
    wordStarts: new Uint32Array(words + 1),
    statisticalWeights: new Float32Array(classes * words),
    learnedWeights: new Float32Array(instances),
  };
}

/** A model with tables of the sizes that its header states. Throws when the header is not one of that version. */
function emptyModel(version: number, header: unknown): Model {
  if (version === VERSIONS.pcl) {
    const { settings, classes, instances } = pclHeader.parse(header);
    return {
      settings,
      classes,
      vocabulary: new Float32Array(settings.words * FPFH_LENGTH),
      ...emptyTables(classes.length, settings.words, instances),
      instances: { directions: new Float32Array(3 * instances), classes: new Uint16Array(instances) },
    };
  }
  z.literal(VERSIONS.ism).parse(version);
  const { settings, classes, instances } = trainedHeader.parse(header);
  return {
    settings,
    classes,
    vocabulary: new Uint8Array(settings.words * DESCRIPTOR_LENGTH),
    ...emptyTables(classes.length, settings.words, instances),
    instances: buildInstances((key) => new INSTANCE_TYPES[key](instances * INSTANCE_WIDTHS[key])),
  };
}

export async function encodeModel(model: Model): Promise<Blob> {
  const header = JSON.stringify({
    settings: model.settings,
    classes: model.classes,
    instances: model.learnedWeights.length,
  });
  const body = new Blob([header, ...arraysOf(model)]).stream().pipeThrough(new CompressionStream("gzip"));
  return new Blob([
    `${SIGNATURE}${VERSIONS[model.settings.method]}\n${header}\n`,
    await new Response(body).arrayBuffer(),
  ]);
}

export async function isModelFile(data: Blob): Promise<boolean> {
  return (await data.slice(0, SIGNATURE.length).text()) === SIGNATURE;
}

export async function decodeModel(name: string, data: Blob): Promise<Model> {
  const damaged = (cause: string): InputError => new InputError(`${name}: the model is damaged: ${cause}.`);
  if (!(await isModelFile(data))) throw new InputError(`${name}: this is not a Pointsight model file.`);
  const [firstLine, headerLine = ""] = (await data.slice(0, MOST_HEADER_BYTES).text()).split("\n", 2);
  const version = Number(firstLine.slice(SIGNATURE.length));
  if (version > LATEST_VERSION) {
    throw new InputError(
      `${name}: the model has format version ${version}, and this release reads up to ${LATEST_VERSION}. Update Pointsight.`,
    );
  }
  let model: Model;
  try {
    model = emptyModel(version, JSON.parse(headerLine));
  } catch {
    throw damaged("its header cannot be read");
  }
  const header = new TextEncoder().encode(headerLine);
  const headerCopy = new Uint8Array(header.length);
  const body = data
    .slice(firstLine.length + header.length + 2)
    .stream()
    .pipeThrough(new DecompressionStream("gzip"));
  const isWhole = await fillExactly([headerCopy, ...arraysOf(model)], body).catch(() => false);
  if (!isWhole || headerCopy.some((byte, index) => byte !== header[index]))
    throw damaged("it is cut short, or fails its checksum");
  if (!isConsistent(model)) throw damaged("its tables do not fit together");
  return model;
}

/** Whether the stream held just enough bytes to fill the targets. Reading stops at the first byte too many. */
async function fillExactly(targets: Uint8Array[], stream: ReadableStream<Uint8Array>): Promise<boolean> {
  const reader = stream.getReader();
  let chunk: Uint8Array | undefined = new Uint8Array(0);
  for (const target of targets) {
    for (let filled = 0; filled < target.length; ) {
      if (chunk.length === 0) chunk = (await reader.read()).value;
      if (!chunk) return false;
      const part = chunk.subarray(0, target.length - filled);
      target.set(part, filled);
      filled += part.length;
      chunk = chunk.subarray(part.length);
    }
  }
  return chunk.length === 0 && (await reader.read()).done;
}

function isConsistent(model: Model): boolean {
  const { classes, wordStarts, learnedWeights, instances } = model;
  return (
    wordStarts.every((start, word) => (word === 0 ? start === 0 : start >= wordStarts[word - 1])) &&
    wordStarts.at(-1) === learnedWeights.length &&
    instances.classes.every((classIndex) => classIndex < classes.length) &&
    tablesOf(model).every((values) => !(values instanceof Float32Array) || values.every(Number.isFinite))
  );
}
