import { bytesOf } from "../../arrays.ts";
import type { Field } from "../../cloud/cloud.ts";
import { counted } from "../../text.ts";
import { CHUNK_BYTES, checkFileSize, readBytes } from "../reading.ts";
import { allocateColumns, type Body, type BodyValues, truncated } from "./body.ts";
import { bytesPerPoint, PADDING_NAME } from "./header.ts";
import { compressLzf, damaged, LzfDecoder, MAX_EXPANSION } from "./lzf.ts";

/** The body opens with two 32-bit lengths: packed, then unpacked. */
const LENGTHS_BYTES = 8;

/** One LZF stream that unpacks to all values of the first field, then all of the second, and so on. */
export async function readCompressed({ header, data, onProgress }: Body): Promise<BodyValues> {
  const start = header.byteLength + LENGTHS_BYTES;
  if (data.size < start) throw truncated(header, "ends with its header");
  const [packedBytes, unpackedBytes] = new Uint32Array(
    (await readBytes(data, header.byteLength, LENGTHS_BYTES)).buffer,
  );
  if (data.size - start < packedBytes) {
    throw truncated(header, `holds ${data.size - start} of their ${counted(packedBytes, "compressed byte")}`);
  }
  // PCL gives padding no block; some other writers do.
  const fields = [header.fields.filter(({ name }) => name !== PADDING_NAME), header.fields].find(
    (layout) => header.points * bytesPerPoint(layout) === unpackedBytes,
  );
  if (!fields || unpackedBytes > packedBytes * MAX_EXPANSION) {
    throw damaged(`its size does not fit the ${counted(header.points, "point")} that the header promises`);
  }

  const columns = allocateColumns(header);
  let position = 0;
  for await (const piece of unpack(data, start, start + packedBytes)) {
    let blockStart = 0;
    for (const field of fields) {
      const values = columns.get(field);
      const blockEnd = blockStart + header.points * field.bytesPerPoint;
      const from = Math.max(blockStart, position);
      if (values && from < blockEnd) {
        bytesOf(values).set(piece.subarray(from - position, blockEnd - position), from - blockStart);
      }
      blockStart = blockEnd;
    }
    position += piece.length;
    if (position > unpackedBytes) break;
    onProgress(position / unpackedBytes);
  }
  if (position !== unpackedBytes)
    throw damaged(`it does not unpack to the ${counted(unpackedBytes, "byte")} it states`);
  return { columns };
}

async function* unpack(data: Blob, start: number, end: number): AsyncGenerator<Uint8Array> {
  const decoder = new LzfDecoder();
  for (let position = start; position < end; ) {
    const chunkStart = position;
    const chunk = await readBytes(data, chunkStart, Math.min(CHUNK_BYTES, end - chunkStart));
    for (;;) {
      const { consumed, output } = decoder.decode(chunk.subarray(position - chunkStart));
      if (consumed === 0) break;
      position += consumed;
      yield output;
    }
    if (position === chunkStart) throw damaged("it ends in the middle of a run");
  }
}

export function writeCompressed(fields: readonly Field[]): BlobPart[] {
  const blocks = fields.map(({ values }) => bytesOf(values));
  const unpackedBytes = blocks.reduce((sum, block) => sum + block.length, 0);
  checkFileSize(unpackedBytes);
  const pieces: Blob[] = [];
  for (const block of blocks) {
    for (let at = 0; at < block.length; at += CHUNK_BYTES) {
      pieces.push(new Blob([compressLzf(block.subarray(at, at + CHUNK_BYTES))]));
    }
  }
  const packed = new Blob(pieces);
  return [Uint32Array.of(packed.size, unpackedBytes), packed];
}
