import type { FieldValues } from "../../cloud/cloud.ts";
import type { Attribute, Scaling } from "./attributes.ts";

/**
 * Gives `stored * scale + offset`. With a scale such as 0.001 it divides whole numbers instead, which rounds once, so
 * that 5819822.652 comes out as the very number that those digits are read as.
 */
export class Scaler {
  private readonly scale: number;
  private readonly offset: number;
  private readonly divisor: number;
  private readonly shift: number;

  constructor({ scale, offset }: Scaling) {
    const divisor = Math.round(1 / scale);
    const shift = Math.round(offset * divisor);
    const isExact = 1 / divisor === scale && shift / divisor === offset && Math.abs(shift) < 2 ** 52;
    this.scale = scale;
    this.offset = offset;
    this.divisor = isExact ? divisor : 0;
    this.shift = shift;
  }

  valueFor(stored: number): number {
    return this.divisor === 0 ? stored * this.scale + this.offset : (stored + this.shift) / this.divisor;
  }

  /** Not rounded. */
  storedFor(value: number): number {
    return (value - this.offset) / this.scale;
  }
}

/** A field's values from an attribute's stored numbers. */
export function decodeValues({ scalings, Scaled, width }: Attribute, stored: FieldValues): FieldValues {
  if (!scalings) return stored;
  const values = new (Scaled ?? Float64Array)(stored.length);
  for (const [column, scaling] of scalings.entries()) {
    const scaler = new Scaler(scaling);
    for (let at = column; at < stored.length; at += width) values[at] = scaler.valueFor(Number(stored[at]));
  }
  return values;
}

/** The numbers to store for a field's values, or undefined unless each of them would be read back as it is. */
export function encodeValues(attribute: Attribute, values: FieldValues): FieldValues | undefined {
  const { Stored, scalings, bits } = attribute;
  const stored = values.constructor === Stored && !scalings ? values : convert(attribute, values);
  if (bits && !isBelow(stored as Uint8Array, 2 ** bits[1])) return undefined;
  if (stored === values) return stored;
  const decoded = decodeValues(attribute, stored);
  for (let at = 0; at < values.length; at++) {
    // biome-ignore lint/suspicious/noDoubleEquals: it compares a bigint with a number exactly.
    if (decoded[at] != values[at] && !(Number.isNaN(decoded[at]) && Number.isNaN(values[at]))) return undefined;
  }
  return stored;
}

function isBelow(values: Uint8Array, limit: number): boolean {
  for (let at = 0; at < values.length; at++) if (values[at] >= limit) return false;
  return true;
}

function convert({ Stored, scalings, width }: Attribute, values: FieldValues): FieldValues {
  const stored = new Stored(values.length);
  const isFloat = stored instanceof Float32Array || stored instanceof Float64Array;
  const isBig = stored instanceof BigInt64Array || stored instanceof BigUint64Array;
  for (let column = 0; column < width; column++) {
    const scaler = new Scaler(scalings?.[column] ?? { scale: 1, offset: 0 });
    for (let at = column; at < values.length; at += width) {
      const exact = scaler.storedFor(Number(values[at]));
      if (isBig) stored[at] = BigInt(Number.isFinite(exact) ? Math.round(exact) : 0);
      else stored[at] = isFloat ? exact : Math.round(exact);
    }
  }
  return stored;
}
