import type { FieldValues } from "../../cloud/cloud.ts";
import { InputError } from "../../errors.ts";
import { counted } from "../../text.ts";
import { ARRAY_TYPES, type ArrayType, type DeclaredField, type Header, PADDING_NAME } from "./header.ts";

/** What the reader of each encoding is given. */
export interface Body {
  readonly header: Header;
  /** The whole file. */
  readonly data: Blob;
  /** The x, y and z among the header's fields. */
  readonly axes: readonly DeclaredField[];
  onProgress(fraction: number): void;
}

export interface BodyValues {
  /** Every field but padding. */
  readonly columns: ReadonlyMap<DeclaredField, FieldValues>;
  /** Set when coordinates that are declared float32 are printed with more digits than float32 holds. */
  readonly exceedsFloat32?: boolean;
}

export function isPackedColour({ name, type }: DeclaredField): boolean {
  return /^rgba?$/i.test(name) && type.endsWith("4");
}

/** Colour is held as integers whatever its declaration: many colours are NaN as floats, whose bits get lost. */
export function arrayTypeOf(field: DeclaredField): ArrayType {
  return isPackedColour(field) ? Uint32Array : ARRAY_TYPES[field.type];
}

export function allocateColumns(
  { fields, points }: Header,
  typeOf: (field: DeclaredField) => ArrayType = arrayTypeOf,
): Map<DeclaredField, FieldValues> {
  const stored = fields.filter(({ name }) => name !== PADDING_NAME);
  return new Map(stored.map((field) => [field, new (typeOf(field))(points * field.width)]));
}

/** `held` completes "but the file ...". */
export function truncated({ points }: Header, held: string): InputError {
  return new InputError(`Truncated: the header promises ${counted(points, "point")}, but the file ${held}.`);
}
