import { bytesOf } from "../../arrays.ts";
import type { Cloud } from "../../cloud/cloud.ts";
import { PADDING_NAME, typeOf } from "../declared-fields.ts";
import type { Encoding } from "../file-kinds.ts";
import { checkFileSize } from "../reading.ts";
import {
  chunksOf,
  encodeChunks,
  encodeLines,
  encodeRecords,
  formatViewpoint,
  headerWord,
  recordBytesOf,
  type Slicer,
  slicerOf,
  uniqueNames,
} from "../writing.ts";
import { compressLzf } from "./lzf.ts";

export function writePcd(cloud: Cloud, encoding: Encoding): Blob {
  const slice = slicerOf(cloud);
  const fields = slice(0, 0);
  const words = fields.map(({ name }) => headerWord(name));
  const header = [
    "# .PCD v0.7 - Point Cloud Data file format",
    "VERSION 0.7",
    `FIELDS ${uniqueNames(words, [PADDING_NAME]).join(" ")}`,
    `SIZE ${fields.map(({ values }) => values.BYTES_PER_ELEMENT).join(" ")}`,
    `TYPE ${fields.map(({ values }) => typeOf(values)[0]).join(" ")}`,
    `COUNT ${fields.map(({ width }) => width).join(" ")}`,
    `WIDTH ${cloud.count}`,
    "HEIGHT 1",
    `VIEWPOINT ${formatViewpoint(cloud.viewpoint)}`,
    `POINTS ${cloud.count}`,
    `DATA ${encoding}\n`,
  ].join("\n");
  if (encoding === "binary_compressed") return new Blob([header, ...compressBlocks(slice, cloud.count)]);
  return new Blob([header, encodeChunks(slice, cloud.count, encoding === "ascii" ? encodeLines : encodeRecords)]);
}

/** The packed and the unpacked length, then all values of the first field, all of the second, and so on. */
function compressBlocks(slice: Slicer, count: number): BlobPart[] {
  const unpackedBytes = count * recordBytesOf(slice(0, 0));
  checkFileSize(unpackedBytes);
  const blocks = slice(0, 0).map((): Blob[] => []);
  for (const fields of chunksOf(slice, count)) {
    for (const [index, { values }] of fields.entries()) blocks[index].push(new Blob([compressLzf(bytesOf(values))]));
  }
  const packed = new Blob(blocks.flat());
  return [Uint32Array.of(packed.size, unpackedBytes), packed];
}
