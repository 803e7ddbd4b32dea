import { bytesOf } from "../arrays.ts";
import { InputError } from "../errors.ts";
import { emptyModel, headerOf, isConsistent, LATEST_VERSION, tablesOf } from "./model-layout.ts";
import type { Model } from "./types.ts";

// A model file is two lines of text, the signature with the version and a JSON header, and then its arrays as one gzip
// stream. That stream starts with a copy of the header, so that gzip's checksum covers both.
const SIGNATURE = "pointsight-model ";
const MOST_HEADER_BYTES = 2 ** 21;

export const MODEL_EXTENSION = ".psmodel";

function arraysOf(model: Model): Uint8Array<ArrayBuffer>[] {
  return tablesOf(model).map((values) => bytesOf(values) as Uint8Array<ArrayBuffer>);
}

export async function encodeModel(model: Model): Promise<Blob> {
  const { version, header } = headerOf(model);
  const headerLine = JSON.stringify(header);
  const body = new Blob([headerLine, ...arraysOf(model)]).stream().pipeThrough(new CompressionStream("gzip"));
  return new Blob([`${SIGNATURE}${version}\n${headerLine}\n`, await new Response(body).arrayBuffer()]);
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
