import { AXES, type Cloud, type Field, type FieldValues, type Viewpoint } from "../cloud/cloud.ts";
import { formatFloat32, formatFloat64 } from "./decimal.ts";
import { valuesPerRow } from "./declared-fields.ts";
import { CHUNK_BYTES, viewOf } from "./reading.ts";
import { copyValues } from "./strided.ts";

/** A few megabytes at most, as records or as text. */
const VALUES_PER_CHUNK = CHUNK_BYTES / 8;

/** The fields of the points from `start` to `end`, x, y and z first. */
export type Slicer = (start: number, end: number) => Field[];

/** x, y and z are float32, which is all that most PCL programs read, unless that would lose digits. */
export function slicerOf(cloud: Cloud): Slicer {
  const source = cloud.exactPositions ?? cloud.positions;
  // Adding negative zero changes no number, not even negative zero.
  const shifts = cloud.origin.map((shift) => (cloud.exactPositions || shift === 0 ? -0 : shift));
  const Precision = fitsFloat32(source, shifts) ? Float32Array : Float64Array;
  return (start, end) => [
    ...AXES.map((name, axis) => {
      const values = new Precision(end - start);
      const shift = shifts[axis];
      for (let row = 0; row < values.length; row++) values[row] = source[3 * (start + row) + axis] + shift;
      return { name, width: 1, values };
    }),
    ...cloud.fields.map((field) => ({
      ...field,
      values: field.values.subarray(start * field.width, end * field.width),
    })),
  ];
}

function fitsFloat32(source: Float32Array | Float64Array, shifts: readonly number[]): boolean {
  if (source instanceof Float32Array && shifts.every((shift) => shift === 0)) return true;
  for (let at = 0; at < source.length; at++) {
    const value = source[at] + shifts[at % 3];
    if (Math.fround(value) !== value) return false;
  }
  return true;
}

export function* chunksOf(slice: Slicer, count: number): Generator<Field[]> {
  const rows = Math.ceil(VALUES_PER_CHUNK / valuesPerRow(slice(0, 0)));
  for (let start = 0; start < count; start += rows) yield slice(start, Math.min(start + rows, count));
}

/** Each chunk becomes a blob at once, so that no second copy of the file builds up. */
export function encodeChunks(slice: Slicer, count: number, encode: (fields: Field[], rows: number) => BlobPart): Blob {
  return new Blob(Array.from(chunksOf(slice, count), (fields) => new Blob([encode(fields, fields[0].values.length)])));
}

export function recordBytesOf(fields: readonly Field[]): number {
  return fields.reduce((sum, { width, values }) => sum + width * values.BYTES_PER_ELEMENT, 0);
}

/** Packed little-endian records, row after row. */
export function encodeRecords(fields: readonly Field[], rows: number): Uint8Array<ArrayBuffer> {
  const stride = recordBytesOf(fields);
  const records = new Uint8Array(rows * stride);
  const view = viewOf(records);
  let offset = 0;
  for (const { width, values } of fields) {
    const size = values.BYTES_PER_ELEMENT;
    for (let column = 0; column < width; column++, offset += size) {
      const from = { view: viewOf(values), offset: column * size, stride: width * size };
      copyValues(from, { view, offset, stride }, rows, size);
    }
  }
  return records;
}

export interface TextStyle {
  readonly separator: string;
  readonly lineEnd: string;
  formatterOf(values: FieldValues): (value: number) => string;
}

/** For a format whose header gives the types. */
const TYPED_TEXT: TextStyle = {
  separator: " ",
  lineEnd: "\n",
  formatterOf: (values) =>
    values instanceof Float32Array ? formatFloat32 : values instanceof Float64Array ? formatFloat64 : String,
};

/** A line a row. */
export function encodeLines(fields: readonly Field[], rows: number, style = TYPED_TEXT): string {
  const formatters = fields.map(({ values }) => style.formatterOf(values));
  let text = "";
  for (let row = 0; row < rows; row++) {
    let separator = "";
    for (let index = 0; index < fields.length; index++) {
      const { width, values } = fields[index];
      for (let at = row * width; at < (row + 1) * width; at++) {
        text += separator + formatters[index](values[at] as number);
        separator = style.separator;
      }
    }
    text += style.lineEnd;
  }
  return text;
}

export function formatViewpoint({ position, orientation }: Viewpoint): string {
  return [...position, ...orientation].map(formatFloat64).join(" ");
}

/** The names, with `_2`, `_3` and so on after each that is taken. */
export function uniqueNames(names: readonly string[], reserved: readonly string[] = []): string[] {
  const taken = new Set(reserved);
  return names.map((name) => {
    let unique = name;
    for (let copy = 2; taken.has(unique); copy++) unique = `${name}_${copy}`;
    taken.add(unique);
    return unique;
  });
}

/** A name as one word of a header, and no comment. */
export function headerWord(name: string): string {
  return name.replace(/^#|[\s\p{Cc}]/gu, "_") || "field";
}
