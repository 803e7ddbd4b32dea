import { bytesOf } from "../arrays.ts";
import { counted } from "../text.ts";
import type { ByteWindow } from "./byte-window.ts";
import { ARRAY_TYPES, bytesPerPoint, type DeclaredField } from "./declared-fields.ts";
import { truncated, viewOf } from "./reading.ts";
import type { Slot } from "./slots.ts";
import { copyValues, type Strided } from "./strided.ts";

/** Refuses, before anything is allocated, a body that is too short for its records. */
export function checkRecordsFit(bodyBytes: number, fields: readonly DeclaredField[], rows: number): void {
  const held = Math.floor(bodyBytes / bytesPerPoint(fields));
  if (held < rows) throw truncated(counted(rows, "point"), `holds ${counted(held, "point")}`);
}

/** Fills slots from packed records, row after row. */
export async function readRecords(window: ByteWindow, slots: readonly Slot[], rows: number): Promise<void> {
  const recordBytes = bytesPerPoint(slots.map(({ field }) => field));
  for (let firstRow = 0; firstRow < rows; ) {
    if (!(await window.require(recordBytes))) {
      throw truncated(counted(rows, "point"), `holds ${counted(firstRow, "point")}`);
    }
    const count = Math.min(Math.floor(window.bytes.length / recordBytes), rows - firstRow);
    const view = viewOf(window.bytes);
    let offset = 0;
    for (const slot of slots) {
      fillSlot(slot, { view, offset, stride: recordBytes }, firstRow, count);
      offset += slot.field.bytesPerPoint;
    }
    window.consume(count * recordBytes);
    firstRow += count;
  }
}

/** Fills slots from all values of the first field, then all of the second, and so on. */
export async function readBlocks(window: ByteWindow, slots: readonly Slot[], rows: number): Promise<void> {
  for (const slot of slots) await readRecords(window, [slot], rows);
}

function fillSlot(
  { field, values, offset, stride, isAxis }: Slot,
  from: Strided,
  firstRow: number,
  rows: number,
): void {
  if (!values) return;
  const size = field.bytesPerPoint / field.width;
  const target = values.subarray(offset + firstRow * stride);
  if (isAxis && !(values instanceof ARRAY_TYPES[field.type])) {
    const declared = new ARRAY_TYPES[field.type](rows);
    copyValues(from, { view: viewOf(declared), offset: 0, stride: size }, rows, size, field.isBigEndian);
    for (let row = 0; row < rows; row++) target[row * stride] = Number(declared[row]);
  } else if (from.stride === field.bytesPerPoint && stride === field.width && !field.isBigEndian) {
    bytesOf(target).set(bytesOf(from.view).subarray(0, rows * from.stride));
  } else {
    const view = viewOf(target);
    for (let at = 0; at < field.bytesPerPoint; at += size) {
      const to = { view, offset: at, stride: stride * size };
      copyValues({ ...from, offset: from.offset + at }, to, rows, size, field.isBigEndian);
    }
  }
}
