import type { Field, Viewpoint } from "../../cloud/cloud.ts";
import { asBytes } from "../../cloud/colour-depth.ts";
import { CHANNEL_NAMES, findChannels, findPackedColour } from "../../cloud/colours.ts";
import { typeOf } from "../declared-fields.ts";
import { findTriple, interleave, joinWide, withKnownNames } from "../field-names.ts";
import { COMMENT_MARK } from "./types.ts";

/** The spherical harmonic of degree zero, 1 / (2√π). A splat's colour is ½ plus this times its coefficient. */
const CONSTANT_HARMONIC = 0.5 / Math.sqrt(Math.PI);

/** The words after a keyword, in each of our own comments that has it. */
function remarks(comments: readonly string[], keyword: string): string[][] {
  const lines = comments.map((comment) => comment.split(" "));
  return lines.filter(([mark, first]) => mark === COMMENT_MARK && first === keyword).map((words) => words.slice(2));
}

/** Makes fields of properties, undoing what the writer did for the sake of other programs. */
export function restoreFields(properties: readonly Field[], comments: readonly string[]): Field[] {
  const haveOneType = (parts: Field[]): Field[] | undefined =>
    parts.every(({ values }) => values.constructor === parts[0].values.constructor) ? parts : undefined;
  let fields = withKnownNames(joinWide(joinHalves(properties), haveOneType));
  const [packed] = remarks(comments, "packed");
  if (packed) fields = pack(fields, packed[0], packed[1]);
  if (remarks(comments, "preview").length > 0 && fields.some(({ name }) => name.startsWith("red_"))) {
    fields = fields.filter(({ name }) => !CHANNEL_NAMES.some((channel) => channel === name));
  }
  const names = new Map(remarks(comments, "name").map(([word, encoded = ""]) => [word, decodeName(encoded)]));
  return withSplatColours(fields.map((field) => ({ ...field, name: names.get(field.name) ?? field.name })));
}

function decodeName(encoded: string): string | undefined {
  try {
    return decodeURIComponent(encoded);
  } catch {
    return undefined;
  }
}

/** `name[low]` and `name[high]` are the halves of a 64-bit integer. */
function joinHalves(fields: readonly Field[]): Field[] {
  const isPair = (low?: Field, high?: Field): boolean =>
    low?.values instanceof Uint32Array &&
    low.name.endsWith("[low]") &&
    high?.name === low.name.replace(/low]$/, "high]") &&
    /[IU]4/.test(typeOf(high.values)) &&
    low.width * high.width === 1;
  return fields.flatMap((field, index) => {
    if (isPair(fields[index - 1], field)) return [];
    const high = fields[index + 1];
    if (!isPair(field, high)) return field;
    const values = interleave([field, high], high.values instanceof Int32Array ? BigInt64Array : BigUint64Array);
    return { name: field.name.slice(0, -"[low]".length), width: 1, values };
  });
}

/** The top byte is the one given or, without one, the property after blue. */
function pack(fields: Field[], name = "", top?: string): Field[] {
  const first = fields.findIndex((field) => field.name === "red");
  const parts = fields.slice(first, first + (top === undefined ? 4 : 3));
  const names = parts.map((part) => (part.values instanceof Uint8Array && part.width === 1 ? part.name : "")).join();
  if (!/^rgba?$/i.test(name) || names !== `red,green,blue${top === undefined ? ",alpha" : ""}`) return fields;
  const [red, green, blue, alpha = { ...red, values: new Uint8Array(red.values.length).fill(Number(top)) }] = parts;
  const values = interleave([blue, green, red, alpha], Uint32Array);
  return fields.toSpliced(first, parts.length, { name, width: 1, values });
}

function withSplatColours(fields: Field[]): Field[] {
  const coefficients = findTriple(fields, ["f_dc_0", "f_dc_1", "f_dc_2"]);
  if (!coefficients || findChannels(fields) || findPackedColour(fields)) return fields;
  const colours = coefficients.map(({ values }) => asBytes(values, 255 * CONSTANT_HARMONIC, 255 / 2));
  return [...fields, ...CHANNEL_NAMES.map((name, channel) => ({ name, width: 1, values: colours[channel] }))];
}

export function restoreViewpoint(comments: readonly string[]): Viewpoint | undefined {
  const numbers = remarks(comments, "viewpoint")[0]?.map(Number) ?? [];
  if (numbers.length !== 7 || !numbers.every(Number.isFinite)) return undefined;
  const [x, y, z, qw, qx, qy, qz] = numbers;
  return { position: [x, y, z], orientation: [qw, qx, qy, qz] };
}
