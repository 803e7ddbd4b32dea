import * as z from "zod";
import { bytesOf } from "../arrays.ts";
import { InputError } from "../errors.ts";
import { DESCRIPTOR_LENGTH } from "./descriptor.ts";
import { buildInstances, INSTANCE_WIDTHS } from "./instances.ts";
import { MOST_CLASSES, MOST_WORDS } from "./train.ts";
import type { Model } from "./types.ts";

// A model file is two lines of text, the signature with the version and a JSON header, and then its arrays as one gzip
// stream. That stream starts with a copy of the header, so that gzip's checksum covers both.
const SIGNATURE = "pointsight-model ";
const VERSION = 1;
const MOST_HEADER_BYTES = 2 ** 20;
const MOST_INSTANCES = 5_000_000;

export const MODEL_EXTENSION = ".psmodel";

const length = z.number().positive();
const headerSchema = z.strictObject({
  settings: z.strictObject({
    method: z.literal("ism"),
    voxel: length,
    normalRadius: length,
    featureRadius: length,
    up: z.enum(["x", "y", "z"]).nullable(),
    words: z.int().min(1).max(MOST_WORDS),
    seed: z.int(),
  }),
  classes: z
    .array(z.strictObject({ name: z.string(), examples: z.int().min(1), size: length, roughness: z.number().min(0) }))
    .min(1)
    .max(MOST_CLASSES),
  instances: z.int().min(1).max(MOST_INSTANCES),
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
function arraysOf({
  vocabulary,
  wordStarts,
  statisticalWeights,
  learnedWeights,
  instances,
}: Model): Uint8Array<ArrayBuffer>[] {
  const { descriptors, directions, positions, areas, classes, examples } = instances;
  return [
    vocabulary,
    wordStarts,
    statisticalWeights,
    learnedWeights,
    descriptors,
    directions,
    positions,
    areas,
    classes,
    examples,
  ].map((values) => bytesOf(values) as Uint8Array<ArrayBuffer>);
}

function emptyModel({ settings, classes, instances: count }: z.infer<typeof headerSchema>): Model {
  return {
    settings,
    classes,
    vocabulary: new Uint8Array(settings.words * DESCRIPTOR_LENGTH),
    wordStarts: new Uint32Array(settings.words + 1),
    statisticalWeights: new Float32Array(classes.length * settings.words),
    instances: buildInstances((key) => new INSTANCE_TYPES[key](count * INSTANCE_WIDTHS[key])),
    learnedWeights: new Float32Array(count),
  };
}

export async function encodeModel(model: Model): Promise<Blob> {
  const header = JSON.stringify({
    settings: model.settings,
    classes: model.classes,
    instances: model.learnedWeights.length,
  });
  const body = new Blob([header, ...arraysOf(model)]).stream().pipeThrough(new CompressionStream("gzip"));
  return new Blob([`${SIGNATURE}${VERSION}\n${header}\n`, await new Response(body).arrayBuffer()]);
}

export async function isModelFile(data: Blob): Promise<boolean> {
  return (await data.slice(0, SIGNATURE.length).text()) === SIGNATURE;
}

export async function decodeModel(name: string, data: Blob): Promise<Model> {
  const damaged = (cause: string): InputError => new InputError(`${name}: the model is damaged: ${cause}.`);
  if (!(await isModelFile(data))) throw new InputError(`${name}: this is not a Pointsight model file.`);
  const [firstLine, headerLine = ""] = (await data.slice(0, MOST_HEADER_BYTES).text()).split("\n", 2);
  const version = Number(firstLine.slice(SIGNATURE.length));
  if (version > VERSION) {
    throw new InputError(
      `${name}: the model has format version ${version}, and this release reads up to ${VERSION}. Update Pointsight.`,
    );
  }
  let model: Model;
  try {
    z.literal(VERSION).parse(version);
    model = emptyModel(headerSchema.parse(JSON.parse(headerLine)));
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

function isConsistent({ classes, wordStarts, statisticalWeights, learnedWeights, instances }: Model): boolean {
  return (
    wordStarts.every((start, word) => (word === 0 ? start === 0 : start >= wordStarts[word - 1])) &&
    wordStarts.at(-1) === learnedWeights.length &&
    instances.classes.every((classIndex) => classIndex < classes.length) &&
    [statisticalWeights, learnedWeights, instances.areas, instances.directions, instances.positions].every((values) =>
      values.every(Number.isFinite),
    )
  );
}
