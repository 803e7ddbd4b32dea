import { bytesOf } from "../../arrays.ts";
import type { Field } from "../../cloud/cloud.ts";
import { counted } from "../../text.ts";
import { CHUNK_BYTES, readBytes } from "../reading.ts";
import { allocateColumns, type Body, type BodyValues, truncated } from "./body.ts";
import { bytesPerPoint } from "./header.ts";

/** The same bytes of consecutive rows: those of row i begin at `offset + i * stride`. */
interface Strided {
  readonly bytes: Uint8Array;
  readonly offset: number;
  readonly stride: number;
}

/** Copies `length` bytes of each row, as integers so that NaN payloads survive. Rows need not be aligned. */
function copyRows(from: Strided, to: Strided, rows: number, length: number): void {
  const [source, target] = [from, to].map(({ bytes }) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
  const [sourceStride, targetStride] = [from.stride, to.stride];
  for (let done = 0; done < length; ) {
    const isWord = length - done >= 4;
    let read = from.offset + done;
    let write = to.offset + done;
    for (let row = 0; row < rows; row++, read += sourceStride, write += targetStride) {
      if (isWord) target.setInt32(write, source.getInt32(read, true), true);
      else target.setInt8(write, source.getInt8(read));
    }
    done += isWord ? 4 : 1;
  }
}

function rowsPerChunk(recordBytes: number): number {
  return Math.ceil(CHUNK_BYTES / recordBytes);
}

/** Packed records, point after point. Bytes after the last are ignored: PCL pads its files. */
export async function readBinary({ header, data, onProgress }: Body): Promise<BodyValues> {
  const recordBytes = bytesPerPoint(header.fields);
  const heldPoints = Math.floor((data.size - header.byteLength) / recordBytes);
  if (heldPoints < header.points) throw truncated(header, `holds ${counted(heldPoints, "point")}`);
  const columns = allocateColumns(header);
  for (let firstRow = 0; firstRow < header.points; firstRow += rowsPerChunk(recordBytes)) {
    const rows = Math.min(rowsPerChunk(recordBytes), header.points - firstRow);
    const records = await readBytes(data, header.byteLength + firstRow * recordBytes, rows * recordBytes);
    let offset = 0;
    for (const field of header.fields) {
      const values = columns.get(field);
      const length = field.bytesPerPoint;
      if (values) {
        const column = { bytes: bytesOf(values).subarray(firstRow * length), offset: 0, stride: length };
        copyRows({ bytes: records, offset, stride: recordBytes }, column, rows, length);
      }
      offset += length;
    }
    onProgress((firstRow + rows) / header.points);
  }
  return { columns };
}

export function* writeBinary(fields: readonly Field[], points: number): Generator<BlobPart> {
  const lengths = fields.map(({ width, values }) => width * values.BYTES_PER_ELEMENT);
  const recordBytes = lengths.reduce((sum, length) => sum + length);
  for (let firstRow = 0; firstRow < points; firstRow += rowsPerChunk(recordBytes)) {
    const rows = Math.min(rowsPerChunk(recordBytes), points - firstRow);
    const records = new Uint8Array(rows * recordBytes);
    let offset = 0;
    for (const [index, length] of lengths.entries()) {
      const column = { bytes: bytesOf(fields[index].values).subarray(firstRow * length), offset: 0, stride: length };
      copyRows(column, { bytes: records, offset, stride: recordBytes }, rows, length);
      offset += length;
    }
    yield records;
  }
}
