import type { Cloud } from "../../cloud/cloud.ts";
import { ByteWindow, readChunks } from "../byte-window.ts";
import { cloudFromTable, type PointTable } from "../columns.ts";
import { bytesPerPoint } from "../declared-fields.ts";
import { withKnownNames } from "../field-names.ts";
import { checkCloudSize, type OnProgress } from "../reading.ts";
import { checkRecordsFit, readBlocks, readRecords } from "../records.ts";
import { allocateTable, type SlottedTable } from "../slots.ts";
import { nameColumns } from "../unnamed-columns.ts";
import { type Member, readNpyHeader } from "./header.ts";

export async function readNpy(name: string, data: Blob, onProgress: OnProgress): Promise<Cloud> {
  const { fields, axes, rows, isByColumn, isStructured, byteLength } = await readNpyHeader(data);
  checkCloudSize(rows, bytesPerPoint(fields));
  checkRecordsFit(data.size - byteLength, fields, rows);
  const raw = allocateTable(fields, axes, rows);
  const body = new ByteWindow(readChunks(data, onProgress, byteLength));
  await (isByColumn ? readBlocks : readRecords)(body, raw.slots, rows);
  const table = decodeFloat16(raw, fields);
  return cloudFromTable(
    name,
    isStructured ? { ...table, fields: withKnownNames(table.fields) } : nameColumns(table, name),
  );
}

function decodeFloat16({ coordinates, fields, slots }: SlottedTable, members: readonly Member[]): PointTable {
  const halves = slots.filter((_, index) => members[index].isFloat16);
  for (const { offset } of halves.filter(({ isAxis }) => isAxis)) {
    for (let at = offset; at < coordinates.length; at += 3) coordinates[at] = float16Of(coordinates[at]);
  }
  return {
    coordinates,
    fields: fields.map((field) =>
      halves.some(({ values }) => values === field.values)
        ? { ...field, values: new Float32Array(field.values as Uint16Array).map(float16Of) }
        : field,
    ),
  };
}

/** A sign, five bits of exponent and ten of fraction. */
function float16Of(bits: number): number {
  const sign = bits >> 15 ? -1 : 1;
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  if (exponent === 31) return fraction === 0 ? sign * Infinity : NaN;
  return sign * (exponent === 0 ? fraction * 2 ** -24 : (1024 + fraction) * 2 ** (exponent - 25));
}
