import type { FieldValues } from "../cloud/cloud.ts";
import { InputError } from "../errors.ts";
import { isPlainObject } from "./plain-data.ts";
import { fromTaggedJson, type Json, toTaggedJson } from "./tagged-json.ts";

/**
 * Rises only when stored content changes its meaning. A new optional member needs no new version: content that lacks it
 * gets its initial value.
 */
export const PROJECT_VERSION = 1;
const FORMAT = "pointsight-project";

const ARRAY_TYPES = {
  Int8Array,
  Uint8Array,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  BigInt64Array,
  BigUint64Array,
  Float32Array,
  Float64Array,
};

export type StoredArray = FieldValues;

export interface ArrayShape {
  readonly type: keyof typeof ARRAY_TYPES;
  readonly length: number;
}

/** What autosaves and projects are made of: JSON text, and the typed arrays that it refers to, each once. */
export interface StoredForm {
  readonly manifest: string;
  readonly arrays: readonly StoredArray[];
}

export interface Manifest {
  readonly format: typeof FORMAT;
  readonly version: number;
  readonly arrays: readonly ArrayShape[];
  readonly shared: readonly Json[];
  readonly content: Json;
}

export function damaged(cause: string): InputError {
  return new InputError(`The project is damaged: ${cause}.`);
}

/** Takes plain data and typed arrays. The arrays are not copied. */
export function toStoredForm(content: unknown): StoredForm {
  const { json, shared, arrays } = toTaggedJson(content);
  const shapes = arrays.map((array) => ({ type: array[Symbol.toStringTag], length: array.length }));
  const manifest: Manifest = { format: FORMAT, version: PROJECT_VERSION, arrays: shapes, shared, content: json };
  if (!shapes.every(isArrayShape)) throw new Error("The workspace holds a kind of array that cannot be stored.");
  return { manifest: JSON.stringify(manifest), arrays };
}

/** Reads a manifest of this or any earlier version. Nothing has been allocated for its arrays yet. */
export function parseManifest(text: string): Manifest {
  let manifest: unknown;
  try {
    manifest = JSON.parse(text);
  } catch {
    throw damaged("its manifest is not JSON");
  }
  if (!isPlainObject(manifest) || manifest.format !== FORMAT) throw new InputError("This is not a Pointsight project.");
  const { version, arrays, shared } = manifest;
  if (!isCount(version) || version < 1) throw damaged("its manifest has no version");
  if (version > PROJECT_VERSION) {
    throw new InputError(
      `It was saved in format version ${version}, and this release reads up to ${PROJECT_VERSION}. Update Pointsight.`,
    );
  }
  if (!Array.isArray(arrays) || !arrays.every(isArrayShape) || !Array.isArray(shared)) {
    throw damaged("its manifest does not list its arrays");
  }
  return manifest as unknown as Manifest;
}

/** Migrations go here: each takes the content of one `manifest.version` to that of the next. */
export function fromStoredForm(manifest: Manifest, arrays: readonly StoredArray[]): unknown {
  try {
    return fromTaggedJson({ json: manifest.content, shared: manifest.shared, arrays });
  } catch (error) {
    throw damaged(error instanceof InputError ? error.message : "its manifest is nested too deeply");
  }
}

export function byteLengthOf(shapes: readonly ArrayShape[]): number {
  return shapes.reduce((sum, { type, length }) => sum + length * ARRAY_TYPES[type].BYTES_PER_ELEMENT, 0);
}

export function totalBytes(arrays: readonly ArrayBufferView[]): number {
  return arrays.reduce((sum, { byteLength }) => sum + byteLength, 0);
}

export function allocateArray({ type, length }: ArrayShape): StoredArray {
  return new ARRAY_TYPES[type](length);
}

function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}

function isArrayShape(shape: unknown): shape is ArrayShape {
  return (
    isPlainObject(shape) &&
    typeof shape.type === "string" &&
    Object.hasOwn(ARRAY_TYPES, shape.type) &&
    isCount(shape.length)
  );
}
