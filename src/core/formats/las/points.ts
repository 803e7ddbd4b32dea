import { bytesOf } from "../../arrays.ts";
import type { FieldValues } from "../../cloud/cloud.ts";
import type { Grid } from "../../cloud/las-facts.ts";
import { viewOf } from "../views.ts";
import { type Attribute, bytesOfAttribute } from "./attributes.ts";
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
  const { bytes, pointBytes } = block;
  const { at, bits } = column.attribute;
  const [target, length] = partOf(column, block);
  if (!bits) {
    copyStrided(bytes.subarray(at), pointBytes, target, length, length, bytes.length / pointBytes);
    return;
  }
  const [shift, mask] = [bits[0], (1 << bits[1]) - 1];
  for (let from = at, to = 0; from < bytes.length; from += pointBytes) target[to++] = (bytes[from] >> shift) & mask;
}

export function writeColumn(block: Block, column: Column): void {
  const { bytes, pointBytes } = block;
  const { at, bits } = column.attribute;
  const [source, length] = partOf(column, block);
  if (!bits) {
    copyStrided(source, length, bytes.subarray(at), pointBytes, length, bytes.length / pointBytes);
    return;
  }
  const [shift] = bits;
  for (let from = 0, to = at; to < bytes.length; to += pointBytes) bytes[to] |= source[from++] << shift;
}

/** A column's bytes from a block's first point on, and how many of them a point has. */
function partOf({ attribute, stored }: Column, { first }: Block): [bytes: Uint8Array, length: number] {
  const length = bytesOfAttribute(attribute);
  return [bytesOf(stored).subarray(first * length), length];
}

/** Copies `length` bytes of each row, four, two or one at a time. */
function copyStrided(
  from: Uint8Array,
  fromStep: number,
  to: Uint8Array,
  toStep: number,
  length: number,
  rows: number,
): void {
  const [source, target] = [viewOf(from), viewOf(to)];
  for (let done = 0; done < length; ) {
    const size = [4, 2, 1].find((fitting) => fitting <= length - done) as number;
    for (let row = 0, read = done, write = done; row < rows; row++, read += fromStep, write += toStep) {
      if (size === 4) target.setInt32(write, source.getInt32(read, true), true);
      else if (size === 2) target.setInt16(write, source.getInt16(read, true), true);
      else to[write] = from[read];
    }
    done += size;
  }
}
