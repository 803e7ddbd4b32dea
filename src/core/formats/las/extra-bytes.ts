import { concatenate } from "../../arrays.ts";
import type { Field } from "../../cloud/cloud.ts";
import type { LasRecord } from "../../cloud/las-facts.ts";
import { InputError } from "../../errors.ts";
import type { ArrayType } from "../declared-fields.ts";
import { viewOf } from "../reading.ts";
import { type Attribute, bytesOfAttribute, type Scaling } from "./attributes.ts";
import { damaged } from "./header.ts";
import { readText, writeText } from "./records.ts";

const DESCRIPTOR_BYTES = 192;
const MAX_DESCRIPTORS = 4096;
const AT = { type: 2, options: 3, name: 4, scale: 112, offset: 136, description: 160 };
const TEXT_BYTES = 32;
const OPTIONS = { hasLimits: 2 | 4, hasScale: 8, hasOffset: 16 };
/** Types 1 to 10. Types 11 to 30 are pairs and triples of them, and type 0 is plain bytes. */
const TYPES: readonly ArrayType[] = [
  Uint8Array,
  Int8Array,
  Uint16Array,
  Int16Array,
  Uint32Array,
  Int32Array,
  BigUint64Array,
  BigInt64Array,
  Float32Array,
  Float64Array,
];
/** Marks the field whose values a standard attribute could only approximate. Readers refuse a name used twice. */
const EXACT = { suffix: "_exact", description: "Exact values of the attribute" };

export interface ExtraAttribute extends Attribute {
  /** Its part of the extra bytes record. */
  readonly descriptors: Uint8Array;
  /** It is read in place of the standard attribute of its name. */
  readonly isReplacement?: boolean;
}

export function isExtraBytesRecord({ owner, id }: LasRecord): boolean {
  return owner === "LASF_Spec" && id === 4;
}

function checkDescriptors({ length }: Uint8Array): void {
  const count = Math.floor(length / DESCRIPTOR_BYTES);
  if (count > MAX_DESCRIPTORS)
    throw new InputError(`A point has ${count} extra values; the limit in LAS is ${MAX_DESCRIPTORS}.`);
}

export function extraBytesRecord(attributes: readonly ExtraAttribute[]): LasRecord {
  const content = concatenate(attributes.map(({ descriptors }) => descriptors));
  checkDescriptors(content);
  return { owner: "LASF_Spec", id: 4, description: "Extra Bytes Record", content };
}

/** The attributes that follow the standard ones, from byte `start` on. Their names differ from each other and from those. */
export function readExtraAttributes(
  records: readonly LasRecord[],
  { attributes: standard, bytes: start }: { attributes: readonly Attribute[]; bytes: number },
): ExtraAttribute[] {
  const content = concatenate([new Uint8Array(), ...records.filter(isExtraBytesRecord).map(({ content }) => content)]);
  checkDescriptors(content);
  const attributes: ExtraAttribute[] = [];
  for (let from = 0, at = start; from + DESCRIPTOR_BYTES <= content.length; from += DESCRIPTOR_BYTES) {
    const attribute = readDescriptor(content.slice(from, from + DESCRIPTOR_BYTES), at);
    at += bytesOfAttribute(attribute);
    const wider = appendColumn(attributes.at(-1), attribute);
    if (wider) attributes[attributes.length - 1] = wider;
    else if (attribute.width > 0) attributes.push(attribute);
  }
  const taken = new Set(standard.map(({ name }) => name));
  return attributes.map((attribute) => {
    const stem = attribute.width > 1 ? attribute.name.replace(/ ?\[0\]$/, "") : attribute.name;
    return attribute.isReplacement ? attribute : { ...attribute, name: claimName(stem, taken) };
  });
}

function readDescriptor(descriptor: Uint8Array, at: number): ExtraAttribute {
  const [type, options] = [descriptor[AT.type], descriptor[AT.options]];
  const name = readText(descriptor, AT.name, TEXT_BYTES) || "extra_bytes";
  if (type === 0) return { name, at, Stored: Uint8Array, width: options, descriptors: descriptor };
  if (type > 3 * TYPES.length) throw damaged(`its extra bytes have the unknown type ${type}`);
  const width = Math.ceil(type / TYPES.length);
  const scalings = Array.from({ length: width }, (_, column): Scaling => {
    const [scale, offset] = [AT.scale, AT.offset].map((first) =>
      viewOf(descriptor).getFloat64(first + 8 * column, true),
    );
    return { scale: (options & OPTIONS.hasScale && scale) || 1, offset: options & OPTIONS.hasOffset && offset };
  });
  const isReplacement = readText(descriptor, AT.description) === EXACT.description && name.endsWith(EXACT.suffix);
  // The least and the greatest value do not hold for a changed cloud.
  descriptor[AT.options] &= ~OPTIONS.hasLimits;
  return {
    name: isReplacement ? name.slice(0, -EXACT.suffix.length) : name,
    at,
    Stored: TYPES[(type - 1) % TYPES.length],
    width,
    ...(scalings.some(({ scale, offset }) => scale !== 1 || offset !== 0) && { scalings }),
    descriptors: descriptor,
    isReplacement,
  };
}

/** LAS 1.4 spells a field of several numbers as `name[0]`, `name[1]` and so on. */
function appendColumn(before: ExtraAttribute | undefined, next: ExtraAttribute): ExtraAttribute | undefined {
  if (!before?.name.endsWith("[0]") || next.name !== `${before.name.slice(0, -3)}[${before.width}]`) return undefined;
  if (next.width !== 1 || next.Stored !== before.Stored || !next.scalings !== !before.scalings) return undefined;
  return {
    ...before,
    width: before.width + 1,
    scalings: before.scalings?.concat(next.scalings ?? []),
    descriptors: concatenate([before.descriptors, next.descriptors]),
  };
}

/** Stores a field as it is. Its name is cut to the 32 bytes that LAS allows, and numbered if it is among `taken`. */
export function describeField(field: Field, taken: Set<string>, isReplacement: boolean): ExtraAttribute {
  const { width, values } = field;
  const type = TYPES.findIndex((Values) => values instanceof Values);
  const room = TEXT_BYTES - (width > 1 ? `[${width - 1}]`.length : 0);
  const name = claimName(isReplacement ? field.name + EXACT.suffix : field.name || "field", taken, room);
  const descriptors = new Uint8Array(width * DESCRIPTOR_BYTES);
  for (let column = 0, at = 0; column < width; column++, at += DESCRIPTOR_BYTES) {
    descriptors[at + AT.type] = type + 1;
    writeText(descriptors, at + AT.name, TEXT_BYTES, width > 1 ? `${name}[${column}]` : name);
    if (isReplacement) writeText(descriptors, at + AT.description, TEXT_BYTES, EXACT.description);
  }
  return { name, at: 0, Stored: TYPES[type], width, descriptors };
}

export function claimName(wanted: string, taken: Set<string>, maxBytes = 4 * wanted.length + 8): string {
  for (let copy = 1; ; copy++) {
    const suffix = copy > 1 ? `_${copy}` : "";
    const { read } = new TextEncoder().encodeInto(wanted, new Uint8Array(maxBytes - suffix.length));
    const name = wanted.slice(0, read) + suffix;
    if (taken.has(name)) continue;
    taken.add(name);
    return name;
  }
}
