import type { Cloud } from "../../cloud/cloud.ts";
import { counted } from "../../text.ts";
import { checkRowsFit, checkTextEnds, readAsciiRows, readWithoutStripes } from "../ascii-rows.ts";
import { ByteWindow, readChunks } from "../byte-window.ts";
import { cloudFromTable, type PointTable } from "../columns.ts";
import { bytesPerPoint } from "../declared-fields.ts";
import { MAX_HEADER_BYTES } from "../header-lines.ts";
import { checkCloudSize, type OnProgress, readBytes } from "../reading.ts";
import { checkRecordsFit, readRecords } from "../records.ts";
import { allocateTable, findAxes } from "../slots.ts";
import { readCompressed } from "./compressed.ts";
import { parseHeader } from "./header.ts";

export async function readPcd(name: string, data: Blob, onProgress: OnProgress): Promise<Cloud> {
  const header = parseHeader(await readBytes(data, 0, MAX_HEADER_BYTES));
  const { fields, points, viewpoint, encoding, byteLength } = header;
  const axes = findAxes(fields);
  checkCloudSize(points, bytesPerPoint(fields));
  const openBody = (): ByteWindow => new ByteWindow(readChunks(data, onProgress, byteLength), header.lineCount + 1);
  const assemble = (table: PointTable): Cloud => cloudFromTable(name, { ...table, viewpoint });

  if (encoding === "binary_compressed") return assemble(await readCompressed(header, axes, data, onProgress));
  if (encoding === "binary") {
    // Bytes after the last record are ignored: PCL pads its files.
    checkRecordsFit(data.size - byteLength, fields, points);
    const table = allocateTable(fields, axes, points);
    await readRecords(openBody(), table.slots, points);
    return assemble(table);
  }
  checkRowsFit(data.size - byteLength, fields, points);
  return readWithoutStripes(async (keepsDigits) => {
    const table = allocateTable(fields, axes, points, keepsDigits);
    const body = openBody();
    const lostDigits = await readAsciiRows(body, table.slots, points);
    await checkTextEnds(body, () => counted(points, "point"));
    return { cloud: assemble(table), lostDigits };
  });
}
