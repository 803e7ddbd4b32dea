import type { Cloud, Field } from "../../cloud/cloud.ts";
import { NORMAL_FIELDS } from "../../cloud/pose.ts";
import { counted } from "../../text.ts";
import { ByteWindow, readTextChunks } from "../byte-window.ts";
import { Cells, NUMBER } from "../cells.ts";
import { cloudFromTable, type PointTable } from "../columns.ts";
import { findTriple, joinWide, withKnownNames } from "../field-names.ts";
import { checkCloudSize, type OnProgress, truncated } from "../reading.ts";
import { isFloats, nameColumns } from "../unnamed-columns.ts";
import { findLayout } from "./layout.ts";
import { Rows } from "./rows.ts";
import { withScanNumbers } from "./scans.ts";

/** Reads XYZ, CSV and PTS, which differ only in what the start of each file shows. */
export async function readText(name: string, data: Blob, onProgress: OnProgress): Promise<Cloud> {
  const window = new ByteWindow(readTextChunks(data, onProgress));
  // A small file is then seen whole, even without its last line end.
  await window.require(1 << 16);
  const layout = findLayout(await window.lines());
  const cells = new Cells(layout.dialect);
  const rows = new Rows(cells, layout);
  // A number alone on its line counts the points of a scan. It can come first, or where the scan before is complete.
  const scanStarts: number[] = [];
  let promised = 0;
  await cells.read(window, () => {
    if (cells.line < layout.firstLine) return;
    if (cells.filled > 1 || cells.kinds[0] !== NUMBER || rows.count !== promised) return rows.take();
    scanStarts.push(promised);
    promised += cells.wholeNumber(0);
    if (promised > 0) checkCloudSize(promised, 0);
  });
  if (rows.count < promised) throw truncated(counted(promised, "point"), `holds ${counted(rows.count, "point")}`);
  const table = rows.finish();
  const named = layout.header ? { ...table, fields: tidyFields(table.fields) } : nameAfterId(table, name);
  return cloudFromTable(name, withScanNumbers(named, scanStarts));
}

function nameAfterId(table: PointTable, fileName: string): PointTable {
  const ids = table.fields.filter(({ name }) => name === "id");
  const named = nameColumns({ ...table, fields: table.fields.slice(ids.length) }, fileName);
  return { ...named, fields: [...ids, ...named.fields] };
}

/** Gives the fields that mean something here the names and types that they have in other formats. */
function tidyFields(columns: readonly Field[]): Field[] {
  const fields = withKnownNames(joinWide(columns, withOneType));
  const normals = findTriple(fields, NORMAL_FIELDS) ?? [];
  return fields.map((field) => {
    if (normals.includes(field) && !isFloats(field)) return withType(field, Float32Array);
    if (!/^rgba?$/i.test(field.name) || field.width > 1) return field;
    // PCL packs a colour into the bits of a float.
    const packed = isFloats(field) ? new Uint32Array(withType(field, Float32Array).values.buffer) : undefined;
    return packed ? { ...field, values: packed } : withType(field, Uint32Array);
  });
}

function withType(
  field: Field,
  Type: Float32ArrayConstructor | Float64ArrayConstructor | Uint32ArrayConstructor,
): Field {
  const values = new Type(field.values.length);
  for (let at = 0; at < values.length; at++) values[at] = Number(field.values[at]);
  return { ...field, values };
}

/** Columns that hold 64-bit integers fit no one type with the others. */
function withOneType(parts: Field[]): Field[] | undefined {
  if (parts.every(({ values }) => values.constructor === parts[0].values.constructor)) return parts;
  if (parts.some(({ values }) => typeof values[0] === "bigint")) return undefined;
  const isNarrow = parts.every(({ values }) => values instanceof Float32Array || values.BYTES_PER_ELEMENT < 4);
  return parts.map((part) => withType(part, isNarrow ? Float32Array : Float64Array));
}
