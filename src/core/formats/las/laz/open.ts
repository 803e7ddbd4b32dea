import { bytesOf } from "../../../arrays.ts";
import type { LasRecord } from "../../../cloud/las-facts.ts";
import type { Context } from "../../../context.ts";
import { InputError } from "../../../errors.ts";
import { counted } from "../../../text.ts";
import { viewOf } from "../../reading.ts";
import { readView } from "../../views.ts";
import { FIRST_EXTENDED_FORMAT } from "../attributes.ts";
import { cutShort, damaged, type Header } from "../header.ts";
import { ArithmeticDecoder, IntegerModel } from "./arithmetic.ts";
import { type Chunk, type Compression, decodeLazStep } from "./step.ts";

/** In the LASzip record. An item is a type, a size and a version. */
const AT = { compressor: 0, chunkPoints: 12, itemCount: 32, items: 34 };
const ITEM_BYTES = 6;
const COMPRESSORS = { unchunked: 1, pointwise: 2, layered: 3 };
/** Each chunk then has its own number of points, as in COPC. */
const VARIABLE = 0xffffffff;
/** A worker takes at least this many points at a time, and this many such runs are in memory together. */
const RUN_POINTS = 50_000;
const RUNS_AT_ONCE = 32;

export function isLazRecord({ owner, id }: LasRecord): boolean {
  return owner === "laszip encoded" && id === 22204;
}

/** Checks the file's table of chunks, and gives its points block by block, as an uncompressed file would hold them. */
export async function openLaz(
  data: Blob,
  header: Header,
  records: readonly LasRecord[],
  map: Context["map"],
): Promise<AsyncIterable<Uint8Array>> {
  const record = viewOf(records.find(isLazRecord)?.content ?? new Uint8Array());
  const compression = readCompression(record, header);
  const { pointsStart: start, points, extendedStart, extendedCount } = header;
  const chunks =
    record.getUint16(AT.compressor, true) === COMPRESSORS.unchunked
      ? [{ start, bytes: (extendedCount > 0 ? extendedStart : data.size) - start, first: 0, points }]
      : await readChunkTable(data, header, record.getUint32(AT.chunkPoints, true));
  return decodeRuns(data, compression, chunks, map);
}

function readCompression(record: DataView, { pointFormat, pointBytes }: Header): Compression {
  if (record.byteLength < AT.items + ITEM_BYTES) throw damaged("its points are compressed, but no record says how");
  let itemBytes = 0;
  const end = Math.min(record.byteLength, AT.items + ITEM_BYTES * record.getUint16(AT.itemCount, true));
  for (let at = AT.items; at + ITEM_BYTES <= end; at += ITEM_BYTES) itemBytes += record.getUint16(at + 2, true);
  const isLayered = record.getUint16(AT.compressor, true) === COMPRESSORS.layered;
  if (itemBytes !== pointBytes || isLayered !== pointFormat >= FIRST_EXTENDED_FORMAT) {
    throw damaged(`its compression is not that of point format ${pointFormat} with ${pointBytes} bytes`);
  }
  const version = record.getUint16(AT.items + 4, true);
  if (!(isLayered ? [3, 4] : [2]).includes(version)) {
    throw new InputError(`LASzip's item version ${version} is not read. Unpack it with "laszip -i in.laz -o out.las".`);
  }
  return { pointFormat, pointBytes, version };
}

/** The points begin with the table's place in the file. A writer that could not go back put that at the file's end. */
async function readChunkTable(data: Blob, header: Header, chunkPoints: number): Promise<Chunk[]> {
  const readPlace = async (at: number): Promise<number> => {
    if (at + 8 > data.size) throw cutShort("compressed points");
    return Number((await readView(data, at, 8)).getBigInt64(0, true));
  };
  const firstStart = header.pointsStart + 8;
  const given = await readPlace(header.pointsStart);
  const tableStart = given === -1 ? await readPlace(data.size - 8) : given;
  if (tableStart + 8 > data.size) throw cutShort("compressed points");
  if (tableStart < firstStart) throw damaged("it has no table of chunks, as when its writing was interrupted");
  const count = (await readView(data, tableStart + 4, 4)).getUint32(0, true);
  if (count > (tableStart - firstStart) / header.pointBytes + 1)
    throw damaged(`it promises ${counted(count, "chunk")}`);

  // An entry is two numbers, of at most six bytes each.
  const decoder = new ArithmeticDecoder(bytesOf(await readView(data, tableStart + 8, 12 * count + 8)));
  const sizes = new IntegerModel(2);
  const chunks: Chunk[] = [];
  let [start, bytes, first, points] = [firstStart, 0, 0, 0];
  for (
    let index = 0;
    index < count && start <= tableStart && first <= header.points;
    index++, start += bytes, first += points
  ) {
    points =
      chunkPoints === VARIABLE ? sizes.read(decoder, points, 0) >>> 0 : Math.min(chunkPoints, header.points - first);
    bytes = sizes.read(decoder, bytes, 1) >>> 0;
    if (decoder.position > decoder.bytes.length) throw cutShort("table of chunks");
    if (points > 0) chunks.push({ start, bytes, first, points });
  }
  if (start > tableStart || first !== header.points) {
    throw damaged(`its table of chunks does not add up to the header's ${counted(header.points, "point")}`);
  }
  return chunks;
}

async function* decodeRuns(
  data: Blob,
  compression: Compression,
  chunks: readonly Chunk[],
  map: Context["map"],
): AsyncGenerator<Uint8Array> {
  const all: Chunk[][] = [];
  for (const chunk of chunks) {
    const run = all.at(-1);
    if (run && chunk.first - run[0].first < RUN_POINTS) run.push(chunk);
    else all.push([chunk]);
  }
  for (let done = 0; done < all.length; done += RUNS_AT_ONCE) {
    const runs = all.slice(done, done + RUNS_AT_ONCE);
    yield* await map(decodeLazStep, { data, compression, runs }, { count: runs.length, size: 1 }).catch(
      (error: Error) => {
        // An error from another worker has lost its class.
        throw error.name === "InputError" ? new InputError(error.message) : error;
      },
    );
  }
}
