// What JSON lacks is written as an object with one tag: {"$array": 3}, {"$shared": 0}, {"$number": "NaN"},
// {"$bigint": "12"} or {"$undefined": true}. A key of the data that starts with "$" gets a second one.
import type { FieldValues } from "../cloud/cloud.ts";
import { InputError } from "../errors.ts";
import { isPlainObject } from "./plain-data.ts";

export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

export interface TaggedJson {
  readonly json: Json;
  /** The lists and objects that occur more than once. Each refers only to those before it. */
  readonly shared: readonly Json[];
  readonly arrays: readonly FieldValues[];
}

/** Counting a shared value wherever it occurs. A few lines could otherwise stand for more than any check gets through. */
const MOST_VALUES = 20_000_000;

function findShared(value: unknown, isShared: Map<unknown, boolean>): Map<unknown, boolean> {
  if (!Array.isArray(value) && !isPlainObject(value)) return isShared;
  const isKnown = isShared.has(value);
  isShared.set(value, isKnown);
  if (!isKnown) for (const member of Object.values(value)) findShared(member, isShared);
  return isShared;
}

function encodeLeaf(value: unknown): Json {
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  if (value === undefined) return { $undefined: true };
  if (typeof value === "bigint") return { $bigint: String(value) };
  if (Object.is(value, -0)) return { $number: "-0" };
  if (typeof value === "number") return Number.isFinite(value) ? value : { $number: String(value) };
  throw new Error(`${Object.prototype.toString.call(value)} is not plain data, and cannot be stored.`);
}

export function toTaggedJson(root: unknown): TaggedJson {
  const isShared = findShared(root, new Map());
  const references = new Map<unknown, Json>();
  const shared: Json[] = [];
  const arrays: FieldValues[] = [];
  const refer = (value: unknown, reference: Json): Json => {
    references.set(value, reference);
    return reference;
  };
  const encode = (value: unknown): Json => {
    const known = references.get(value);
    if (known) return known;
    if (ArrayBuffer.isView(value)) return refer(value, { $array: arrays.push(value as FieldValues) - 1 });
    if (!isShared.has(value)) return encodeLeaf(value);
    const json = Array.isArray(value)
      ? Array.from(value, encode)
      : Object.fromEntries(
          Object.entries(value as object).map(([key, item]) => [key.replace(/^\$/, "$$$$"), encode(item)]),
        );
    return isShared.get(value) ? refer(value, { $shared: shared.push(json) - 1 }) : json;
  };
  return { json: encode(root), shared, arrays };
}

export function fromTaggedJson({ json: root, shared, arrays }: TaggedJson): unknown {
  const decoded: { readonly value: unknown; readonly values: number }[] = [];
  let values = 0;
  const decodeTag = (tag: string, item: Json): unknown => {
    if (tag === "$undefined") return undefined;
    if (tag === "$number" && typeof item === "string") return Number(item);
    if (tag === "$bigint" && typeof item === "string" && /^-?\d+$/.test(item)) return BigInt(item);
    if (tag === "$array" && typeof item === "number" && arrays[item]) return arrays[item];
    if (tag !== "$shared" || typeof item !== "number" || !decoded[item]) {
      throw new InputError("its manifest refers to something that is not there");
    }
    values += decoded[item].values;
    return decoded[item].value;
  };
  const decode = (json: Json): unknown => {
    if (++values > MOST_VALUES) throw new InputError("its manifest holds too many values");
    if (typeof json !== "object" || json === null) return json;
    if (Array.isArray(json)) return json.map(decode);
    const entries = Object.entries(json);
    if (entries.length === 1 && /^\$[^$]/.test(entries[0][0])) return decodeTag(...entries[0]);
    return Object.fromEntries(entries.map(([key, item]) => [key.replace(/^\$/, ""), decode(item)]));
  };
  for (const json of shared) {
    values = 0;
    decoded.push({ value: decode(json), values });
  }
  values = 0;
  return decode(root);
}
