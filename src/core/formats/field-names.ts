import type { Field, FieldValues } from "../cloud/cloud.ts";
import { CHANNEL_NAMES } from "../cloud/colours.ts";
import { NORMAL_FIELDS } from "../cloud/pose.ts";
import type { ArrayType } from "./declared-fields.ts";
import { encodeRecords } from "./writing.ts";

/** Other programs' spellings of the fields that mean something here, in lower case without punctuation. */
const SPELLINGS: readonly [known: readonly string[], spelling: string][] = [
  [NORMAL_FIELDS, "nx ny nz"],
  [NORMAL_FIELDS, "normalx normaly normalz"],
  [CHANNEL_NAMES, "r g b"],
  [CHANNEL_NAMES, "rf gf bf"],
  [CHANNEL_NAMES, "diffusered diffusegreen diffuseblue"],
];

/** Gives normals and colours the names that they are shown and moved by. */
export function withKnownNames(fields: readonly Field[]): Field[] {
  const named = [...fields];
  const bareNames = fields.map(({ name, width }) => (width === 1 ? name.toLowerCase().replace(/[\s_.]/g, "") : ""));
  for (const [known, spelling] of SPELLINGS) {
    const places = spelling.split(" ").map((name) => bareNames.indexOf(name));
    if (places.includes(-1) || named.some(({ name }) => known.includes(name.toLowerCase()))) continue;
    for (const [index, place] of places.entries()) named[place] = { ...fields[place], name: known[index] };
  }
  return named;
}

/** A field of several values a point as that many fields: `name[0]`, `name[1]` and so on. */
export function splitWide(field: Field, labels?: readonly string[]): Field[] {
  const { name, width, values } = field;
  if (width === 1) return [field];
  return Array.from({ length: width }, (_, column) => {
    const part = new (values.constructor as ArrayType)(values.length / width);
    for (let row = 0; row < part.length; row++) part[row] = values[row * width + column];
    return { name: `${name}[${labels?.[column] ?? column}]`, width: 1, values: part };
  });
}

/** The bytes of some fields, side by side, as an array of another type. */
export function interleave(parts: readonly Field[], Type: ArrayType): FieldValues {
  const { buffer } = encodeRecords(parts, parts[0].values.length / parts[0].width);
  return new (Type as unknown as new (buffer: ArrayBuffer) => FieldValues)(buffer);
}

/** Undoes `splitWide`. `unify` gives the parts of a field one type, or nothing if they are to stay apart. */
export function joinWide(fields: readonly Field[], unify: (parts: Field[]) => Field[] | undefined): Field[] {
  const joined: Field[] = [];
  for (let first = 0, width = 1; first < fields.length; first += width) {
    const name = fields[first].name.slice(0, -"[0]".length);
    for (width = 0; fields[first + width]?.name === `${name}[${width}]` && fields[first + width].width === 1; ) width++;
    width = Math.max(width, 1);
    const group = fields.slice(first, first + width);
    const parts = width > 1 ? unify(group) : undefined;
    if (parts) joined.push({ name, width, values: interleave(parts, parts[0].values.constructor as ArrayType) });
    else for (const field of group) joined.push(field);
  }
  return joined;
}

/** The fields of three names, in any letter case, if there is one of each with one value a point. */
export function findTriple(fields: readonly Field[], names: readonly string[]): Field[] | undefined {
  const found = names.flatMap(
    (name) => fields.find((field) => field.name.toLowerCase() === name && field.width === 1) ?? [],
  );
  return found.length === 3 ? found : undefined;
}
