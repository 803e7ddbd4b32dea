import type { FieldValues } from "../cloud/cloud.ts";

export interface ArrayType {
  new (length: number): FieldValues;
  readonly BYTES_PER_ELEMENT: number;
  readonly name: string;
}

/** By kind (float, signed, unsigned or boolean) and size in bytes, as PCD and NumPy spell them. */
export const ARRAY_TYPES: Readonly<Record<string, ArrayType>> = {
  F4: Float32Array,
  F8: Float64Array,
  I1: Int8Array,
  I2: Int16Array,
  I4: Int32Array,
  I8: BigInt64Array,
  U1: Uint8Array,
  U2: Uint16Array,
  U4: Uint32Array,
  U8: BigUint64Array,
  B1: Uint8Array,
};

/** The name of bytes that are skipped. */
export const PADDING_NAME = "_";

/** A field as a file's header describes it. */
export interface DeclaredField {
  readonly name: string;
  /** A key of `ARRAY_TYPES`. */
  readonly type: string;
  /** Values a point. */
  readonly width: number;
  readonly bytesPerPoint: number;
  readonly isBigEndian?: boolean;
}

export function declareField(name: string, type: string, width = 1, isBigEndian = false): DeclaredField {
  return { name, type, width, bytesPerPoint: width * Number(type.slice(1)), isBigEndian };
}

export function bytesPerPoint(fields: readonly DeclaredField[]): number {
  return fields.reduce((sum, field) => sum + field.bytesPerPoint, 0);
}

export function valuesPerRow(fields: readonly { width: number }[]): number {
  return fields.reduce((sum, { width }) => sum + width, 0);
}

/** The key of an array's type in `ARRAY_TYPES`. */
export function typeOf(values: FieldValues): string {
  return Object.keys(ARRAY_TYPES).filter((type) => values instanceof ARRAY_TYPES[type])[0];
}

export function isPackedColour({ name, type }: Pick<DeclaredField, "name" | "type">): boolean {
  return /^rgba?$/i.test(name) && type.endsWith("4");
}

/** Colour is held as integers whatever its declaration: many colours are NaN as floats, whose bits get lost. */
export function arrayTypeOf(field: DeclaredField): ArrayType {
  return isPackedColour(field) ? Uint32Array : ARRAY_TYPES[field.type];
}
