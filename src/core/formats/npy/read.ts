import type { Cloud } from "../../cloud/cloud.ts";
import { ByteWindow, readChunks } from "../byte-window.ts";
import { cloudFromTable } from "../columns.ts";
import { bytesPerPoint } from "../declared-fields.ts";
import { withKnownNames } from "../field-names.ts";
import { checkCloudSize, type OnProgress } from "../reading.ts";
import { checkRecordsFit, readBlocks, readRecords } from "../records.ts";
import { allocateTable } from "../slots.ts";
import { nameColumns } from "../unnamed-columns.ts";
import { readNpyHeader } from "./header.ts";

export async function readNpy(name: string, data: Blob, onProgress: OnProgress): Promise<Cloud> {
  const { fields, axes, rows, isByColumn, isStructured, byteLength } = await readNpyHeader(data);
  checkCloudSize(rows, bytesPerPoint(fields));
  checkRecordsFit(data.size - byteLength, fields, rows);
  const table = allocateTable(fields, axes, rows);
  const body = new ByteWindow(readChunks(data, onProgress, byteLength));
  await (isByColumn ? readBlocks : readRecords)(body, table.slots, rows);
  return cloudFromTable(
    name,
    isStructured ? { ...table, fields: withKnownNames(table.fields) } : nameColumns(table, name),
  );
}
