import type { FieldValues } from "../../cloud/cloud.ts";
import type { Grid } from "../../cloud/las-facts.ts";
import { viewOf } from "../reading.ts";
import { copyValues, type Strided } from "../strided.ts";
import type { Attribute } from "./attributes.ts";
import { Scaler } from "./scaling.ts";

/** Consecutive points as a file holds them. */
export interface Block {
  readonly bytes: Uint8Array;
  readonly pointBytes: number;
  /** The index of its first point in the cloud. */
  readonly first: number;
}

/** An attribute's stored numbers for all points. */
export interface Column {
  readonly attribute: Attribute;
  readonly stored: FieldValues;
}

export function scalersOf({ scale, offset }: Grid): Scaler[] {
  return scale.map((step, axis) => new Scaler({ scale: step, offset: offset[axis] }));
}

export function readCoordinates({ bytes, pointBytes, first }: Block, scalers: Scaler[], target: Float64Array): void {
  const view = viewOf(bytes);
  const [x, y, z] = scalers;
  for (let at = 0, to = 3 * first; at < bytes.length; at += pointBytes, to += 3) {
    target[to] = x.valueFor(view.getInt32(at, true));
    target[to + 1] = y.valueFor(view.getInt32(at + 4, true));
    target[to + 2] = z.valueFor(view.getInt32(at + 8, true));
  }
}

export function writeCoordinates(
  { bytes, pointBytes, first }: Block,
  scalers: Scaler[],
  source: Float32Array | Float64Array,
): void {
  const view = viewOf(bytes);
  const [x, y, z] = scalers;
  for (let at = 0, from = 3 * first; at < bytes.length; at += pointBytes, from += 3) {
    view.setInt32(at, Math.round(x.storedFor(source[from])), true);
    view.setInt32(at + 4, Math.round(y.storedFor(source[from + 1])), true);
    view.setInt32(at + 8, Math.round(z.storedFor(source[from + 2])), true);
  }
}

export function readColumn(block: Block, column: Column): void {
  const { bytes, pointBytes, first } = block;
  const { at, bits, Stored } = column.attribute;
  const rows = bytes.length / pointBytes;
  if (!bits) {
    for (const [inBlock, inColumn] of placesOf(block, column))
      copyValues(inBlock, inColumn, rows, Stored.BYTES_PER_ELEMENT);
    return;
  }
  const target = column.stored as Uint8Array;
  const shift = bits[0];
  const mask = (1 << bits[1]) - 1;
  for (let row = 0; row < rows; row++) target[first + row] = (bytes[at + row * pointBytes] >> shift) & mask;
}

export function writeColumn(block: Block, column: Column): void {
  const { bytes, pointBytes, first } = block;
  const { at, bits, Stored } = column.attribute;
  const rows = bytes.length / pointBytes;
  if (!bits) {
    for (const [inBlock, inColumn] of placesOf(block, column))
      copyValues(inColumn, inBlock, rows, Stored.BYTES_PER_ELEMENT);
    return;
  }
  const source = column.stored as Uint8Array;
  const shift = bits[0];
  for (let row = 0; row < rows; row++) bytes[at + row * pointBytes] |= source[first + row] << shift;
}

/** Where each of an attribute's numbers lies in a block, and in its column from the block's first point on. */
function placesOf({ bytes, pointBytes, first }: Block, { attribute, stored }: Column): [Strided, Strided][] {
  const { at, width } = attribute;
  const size = stored.BYTES_PER_ELEMENT;
  const [blockView, columnView] = [viewOf(bytes), viewOf(stored.subarray(first * width))];
  return Array.from({ length: width }, (_, index) => [
    { view: blockView, offset: at + index * size, stride: pointBytes },
    { view: columnView, offset: index * size, stride: width * size },
  ]);
}
