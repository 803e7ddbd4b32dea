import type { Field } from "../../cloud/cloud.ts";
import { InputError } from "../../errors.ts";
import { counted } from "../../text.ts";
import { formatFloat32, formatFloat64 } from "../decimal.ts";
import { CARRIAGE_RETURN, CHUNK_BYTES, LINE_FEED, readBytes } from "../reading.ts";
import { RowParser } from "./ascii-rows.ts";
import { type Body, type BodyValues, truncated } from "./body.ts";
import { valuesPerRow } from "./header.ts";

/** More than any number takes, with the blanks around it. */
const MAX_BYTES_PER_VALUE = 64;

/** A line a point. */
export async function readAscii({ header, data, axes, onProgress }: Body): Promise<BodyValues> {
  const rowValues = valuesPerRow(header.fields);
  // The shortest value is a digit and a separator.
  if (data.size - header.byteLength < 2 * rowValues * header.points - 1) {
    throw truncated(header, `is too short for that many rows of ${counted(rowValues, "value")}`);
  }
  const parser = new RowParser(header, axes);
  const chunkBytes = CHUNK_BYTES + rowValues * MAX_BYTES_PER_VALUE;
  for (let position = header.byteLength; position < data.size; ) {
    const chunk = await readBytes(data, position, chunkBytes);
    const lines = position + chunkBytes >= data.size ? withLineEnd(chunk) : wholeLines(chunk);
    if (lines.length === 0) throw new InputError(`Line ${parser.line} is too long to be a point.`);
    parser.parse(lines);
    position += lines.length;
    onProgress(Math.min(position / data.size, 1));
  }
  if (parser.rows < header.points) throw truncated(header, `holds ${counted(parser.rows, "point")}`);
  return parser;
}

function wholeLines(chunk: Uint8Array): Uint8Array {
  // A carriage return in the last place may have its line feed in the next chunk.
  const lastEnd = chunk.findLastIndex(
    (byte, index) => byte === LINE_FEED || (byte === CARRIAGE_RETURN && index < chunk.length - 1),
  );
  return chunk.subarray(0, lastEnd + 1);
}

/** Ends the last line, in place of any zeros that pad the file. */
function withLineEnd(chunk: Uint8Array): Uint8Array {
  const textLength = chunk.findLastIndex((byte) => byte !== 0) + 1;
  const lines = new Uint8Array(chunk.length + 1).fill(LINE_FEED, textLength);
  lines.set(chunk.subarray(0, textLength));
  return lines;
}

export function* writeAscii(fields: readonly Field[], points: number): Generator<BlobPart> {
  const formatters = fields.map(({ values }) =>
    values instanceof Float32Array ? formatFloat32 : values instanceof Float64Array ? formatFloat64 : String,
  );
  const rowsPerChunk = Math.ceil(CHUNK_BYTES / MAX_BYTES_PER_VALUE / valuesPerRow(fields));
  for (let firstRow = 0; firstRow < points; firstRow += rowsPerChunk) {
    let text = "";
    for (let row = firstRow; row < Math.min(firstRow + rowsPerChunk, points); row++) {
      let separator = "";
      for (let index = 0; index < fields.length; index++) {
        const { width, values } = fields[index];
        for (let at = row * width; at < (row + 1) * width; at++) {
          text += separator + formatters[index](values[at] as number);
          separator = " ";
        }
      }
      text += "\n";
    }
    yield text;
  }
}
