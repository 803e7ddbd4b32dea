import { AXES } from "../../cloud/cloud.ts";
import { InputError } from "../../errors.ts";
import { ARRAY_TYPES, type DeclaredField, declareField, PADDING_NAME } from "../declared-fields.ts";
import { MAX_HEADER_BYTES } from "../header-lines.ts";
import { quote, readBytes, viewOf } from "../reading.ts";
import { findAxes } from "../slots.ts";
import { MOST_TRANSPOSED_ROWS, MOST_USUAL_COLUMNS } from "../unnamed-columns.ts";

const EXPECTED = "A cloud has the shape N×3 or wider, or H×W×3, or fields named x, y and z.";
/** One field of a structured type: `('name', '<f4')` or `('name', '<f4', (3,))`. */
const MEMBER = /\(u?(['"])(.*?)\1,\s*'([^']*)'(?:,\s*\(([\d,\sL]*)\))?\)/g;

export interface Member extends DeclaredField {
  /** Such a field is declared as its bits, since no typed array holds it. */
  readonly isFloat16?: boolean;
}

export interface Header {
  readonly fields: readonly Member[];
  readonly axes: readonly DeclaredField[];
  readonly rows: number;
  /** Whether all values of one field come before the next field's. */
  readonly isByColumn: boolean;
  /** Whether the file names its fields. */
  readonly isStructured: boolean;
  readonly byteLength: number;
}

export async function readNpyHeader(data: Blob): Promise<Header> {
  const start = await readBytes(data, 0, 12);
  if (String.fromCharCode(...start.subarray(0, 6)) !== "\x93NUMPY") {
    throw new InputError("Not a NumPy file: it lacks the signature that numpy.save writes.");
  }
  const isShort = start[6] === 1;
  const textStart = isShort ? 10 : 12;
  const length = start.length < 12 ? Infinity : viewOf(start).getUint32(8, true) % (isShort ? 2 ** 16 : 2 ** 32);
  const byteLength = textStart + length;
  if (byteLength > data.size) throw new InputError("Truncated: the file ends within its header.");
  const text = new TextDecoder().decode(await readBytes(data, textStart, Math.min(length, MAX_HEADER_BYTES)));
  const type = /'descr':\s*('[^']*'|\[.*\])/s.exec(text)?.[1];
  const order = /'fortran_order':\s*(True|False)/.exec(text)?.[1];
  const shapeText = /'shape':\s*\(([\d,\sL]*)\)/.exec(text)?.[1];
  if (!type || !order || shapeText === undefined) throw new InputError(`The header is damaged: ${quote(text.trim())}.`);
  const shape = sizesIn(shapeText);
  const layout = type.startsWith("[")
    ? structuredLayout(type, shape)
    : plainLayout(type.slice(1, -1), shape, order === "True");
  return { ...layout, byteLength };
}

function sizesIn(text = ""): number[] {
  return (text.match(/\d+/g) ?? []).map(Number);
}

function product(sizes: readonly number[]): number {
  return sizes.reduce((result, size) => result * size, 1);
}

/** From a type such as `<f4`: the byte order, the kind and the size. */
function declare(name: string, spelling: string, width = 1): Member {
  const type = spelling.replace(/^[<>|=]/, "");
  if (type === "f2") return { ...declare(name, spelling.replace("f", "u"), width), isFloat16: true };
  if (!/^[fiub]\d$/.test(type) || !(type.toUpperCase() in ARRAY_TYPES)) {
    const cause = type === "O" ? "pickled Python objects" : `values of type ${quote(spelling)}`;
    throw new InputError(`The array holds ${cause}. Save it as float32, float64 or integers.`);
  }
  return declareField(name, type.toUpperCase(), width, spelling.startsWith(">"));
}

function plainLayout(type: string, shape: readonly number[], isFortran: boolean): Omit<Header, "byteLength"> {
  const last = shape.at(-1) ?? 0;
  const isTransposed =
    shape.length === 2 &&
    shape[0] >= 3 &&
    (shape[0] === 3
      ? last > 3 * MOST_TRANSPOSED_ROWS
      : shape[0] <= MOST_TRANSPOSED_ROWS && last > 4 * MOST_USUAL_COLUMNS);
  const [columns, rows] = isTransposed ? shape : [last, product(shape.slice(0, -1))];
  const first = declare("x", type);
  const isImage = shape.length > 2 ? first.type === "U1" : columns > MOST_USUAL_COLUMNS && rows < 4 * columns;
  if (shape.length < 2 || columns < 3 || isImage || columns > (shape.length > 2 ? MOST_TRANSPOSED_ROWS : 1 << 14)) {
    throw new InputError(
      `The array has the shape ${shape.join("×") || "of one number"}${isImage ? ", as an image has" : ""}. ${EXPECTED}`,
    );
  }
  const fields = Array.from({ length: columns }, (_, column) => ({
    ...first,
    name: AXES[column] ?? `column_${column + 1}`,
  }));
  return { fields, axes: fields.slice(0, 3), rows, isByColumn: isFortran !== isTransposed, isStructured: false };
}

function structuredLayout(type: string, shape: readonly number[]): Omit<Header, "byteLength"> {
  if (!/^\[[\s,]*\]$/.test(type.replace(MEMBER, ""))) {
    throw new InputError(`The array's type is nested or damaged: ${quote(type)}.`);
  }
  const fields = [...type.matchAll(MEMBER)]
    .flatMap(([, , name, spelling, inner]) => {
      const width = product(sizesIn(inner));
      // Gaps and text, in which a character of Unicode takes four bytes.
      const [, kind, size] = /^[<>|=]?([VSU])(\d+)$/.exec(spelling) ?? [];
      if (kind) return declareField(PADDING_NAME, "U1", width * Number(size) * (kind === "U" ? 4 : 1));
      const isPosition = width === 3 && /^(xyz|pos(itions?)?|points?|coord(inate)?s?)$/i.test(name);
      // Times and durations are 64-bit integers.
      const plain = spelling.replace(/[mM]8(\[\w+\])?$/, "i8");
      return isPosition ? AXES.map((axis) => declare(axis, plain)) : declare(name, plain, width);
    })
    .filter(({ width }) => width > 0);
  return { fields, axes: findAxes(fields), rows: product(shape), isByColumn: false, isStructured: true };
}
