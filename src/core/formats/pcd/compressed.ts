import { counted } from "../../text.ts";
import { ByteWindow, readChunks } from "../byte-window.ts";
import { bytesPerPoint, type DeclaredField, PADDING_NAME } from "../declared-fields.ts";
import { type OnProgress, readBytes, truncated } from "../reading.ts";
import { readBlocks } from "../records.ts";
import { allocateTable, type SlottedTable } from "../slots.ts";
import type { Header } from "./header.ts";
import { damaged, LzfDecoder, MAX_EXPANSION } from "./lzf.ts";

/** The body opens with two 32-bit lengths: packed, then unpacked. */
const LENGTHS_BYTES = 8;

/** One LZF stream that unpacks to all values of the first field, then all of the second, and so on. */
export async function readCompressed(
  header: Header,
  axes: readonly DeclaredField[],
  data: Blob,
  onProgress: OnProgress,
): Promise<SlottedTable> {
  const promised = (): string => counted(header.points, "point");
  const start = header.byteLength + LENGTHS_BYTES;
  if (data.size < start) throw truncated(promised(), "ends with its header");
  const [packedBytes, unpackedBytes] = new Uint32Array(
    (await readBytes(data, header.byteLength, LENGTHS_BYTES)).buffer,
  );
  if (data.size - start < packedBytes) {
    throw truncated(promised(), `holds ${data.size - start} of their ${counted(packedBytes, "compressed byte")}`);
  }
  // PCL gives padding no block; some other writers do.
  const fields = [header.fields.filter(({ name }) => name !== PADDING_NAME), header.fields].find(
    (layout) => header.points * bytesPerPoint(layout) === unpackedBytes,
  );
  if (!fields || unpackedBytes > packedBytes * MAX_EXPANSION) {
    throw damaged(`its size does not fit the ${promised()} that the header promises`);
  }

  const table = allocateTable(fields, axes, header.points);
  const packed = new ByteWindow(readChunks(data, onProgress, start, start + packedBytes));
  const window = new ByteWindow(unpack(packed, unpackedBytes));
  await readBlocks(window, table.slots, header.points);
  // Asking for more makes `unpack` check how the stream ends.
  await window.extend();
  return table;
}

async function* unpack(packed: ByteWindow, statedBytes: number): AsyncGenerator<Uint8Array> {
  const decoder = new LzfDecoder();
  let unpackedBytes = 0;
  for (;;) {
    const { consumed, output } = decoder.decode(packed.bytes);
    packed.consume(consumed);
    unpackedBytes += output.length;
    if (unpackedBytes > statedBytes) break;
    if (consumed > 0) yield output;
    else if (!(await packed.extend())) break;
  }
  if (packed.isLast && packed.bytes.length > 0) throw damaged("it ends in the middle of a run");
  if (unpackedBytes !== statedBytes)
    throw damaged(`it does not unpack to the ${counted(statedBytes, "byte")} it states`);
}
