import type { Cloud, Field } from "../../cloud/cloud.ts";
import { formatFloat64 } from "../decimal.ts";
import { splitWide } from "../field-names.ts";
import { planUnpacking, unpackColour } from "../unpack-colour.ts";
import { encodeChunks, encodeLines, slicerOf, type TextStyle, uniqueNames } from "../writing.ts";
import { csvCell } from "./csv-cell.ts";

/**
 * CSV has no types, and readers take its numbers for doubles. So a float32 is printed with the digits of its double,
 * and a double too large to be a whole number exactly gets an exponent, which tells it from a 64-bit integer.
 */
function formatFloat(value: number): string {
  return Math.abs(value) > Number.MAX_SAFE_INTEGER && Number.isFinite(value)
    ? value.toExponential()
    : formatFloat64(value);
}

const CSV: TextStyle = {
  separator: ",",
  lineEnd: "\n",
  formatterOf: (values) => (values instanceof Float32Array || values instanceof Float64Array ? formatFloat : String),
};

export function writeCsv(cloud: Cloud): Blob {
  const unpacking = planUnpacking(cloud.fields);
  const sliceCloud = slicerOf(cloud);
  const slice = (start: number, end: number): Field[] => {
    const [x, y, z, ...own] = sliceCloud(start, end);
    return [x, y, z, ...unpackColour(own, unpacking)];
  };
  const names = slice(0, 0)
    .flatMap((field) => splitWide(field))
    .map(({ name }) => name.trim() || "field");
  const header = uniqueNames(names).map(csvCell).join(CSV.separator) + CSV.lineEnd;
  return new Blob([header, encodeChunks(slice, cloud.count, (fields, rows) => encodeLines(fields, rows, CSV))]);
}
