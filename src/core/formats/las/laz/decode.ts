import { readBytes, viewOf } from "../../reading.ts";
import { FIRST_EXTENDED_FORMAT, POINT_FORMATS, standardLayout } from "../attributes.ts";
import { damaged } from "../header.ts";
import { ArithmeticDecoder, endsSoundly } from "./arithmetic.ts";
import { type Item, type ItemReader, listItems } from "./items.ts";
import { type LazPerf, startLazPerf } from "./laz-perf.ts";
import type { Chunk, Compression } from "./step.ts";

/** A damaged stream is stopped within this many points of its end. */
const BATCH_POINTS = 1024;
const CORE = { bytes: 30, layers: 9 };
/** Where an extended point has the two bits of its scanner channel. */
const CHANNEL = { at: 15, shift: 4 };
/** Formats 4 and 5 are formats 1 and 3 followed by a wave packet. */
const WITHOUT_WAVE: Record<number, number | undefined> = { 4: 1, 5: 3 };

interface ChannelState {
  readonly read: ItemReader;
  readonly before: Uint8Array;
}

let idle: LazPerf | undefined;

/** The points of consecutive chunks, as an uncompressed file would hold them. */
export async function decodeChunks(
  data: Blob,
  compression: Compression,
  chunks: readonly Chunk[],
): Promise<Uint8Array> {
  const { pointFormat, pointBytes } = compression;
  const [{ start, first: firstPoint }, last] = [chunks[0], chunks[chunks.length - 1]];
  const packed = await readBytes(data, start, last.start + last.bytes - start);
  const points = new Uint8Array((last.first + last.points - firstPoint) * pointBytes);
  const decode = pointFormat < FIRST_EXTENDED_FORMAT ? decodePointwise : decodeLayered;
  const lazPerf = idle ?? (await startLazPerf());
  idle = undefined;
  for (const chunk of chunks) {
    const source = packed.subarray(chunk.start - start).subarray(0, chunk.bytes);
    const target = points.subarray((chunk.first - firstPoint) * pointBytes).subarray(0, chunk.points * pointBytes);
    let isSound = false;
    try {
      isSound = source.length >= pointBytes + 4 && decode(lazPerf, compression, source, target);
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    }
    if (!isSound) {
      const [from, to] = [chunk.first + 1, chunk.first + chunk.points].map((point) => point.toLocaleString("en-US"));
      throw damaged(`compressed points ${from} to ${to} do not decode`);
    }
    lazPerf.close();
  }
  idle = lazPerf;
  return points;
}

function extraBytesOf({ pointFormat, pointBytes }: Compression): number {
  return pointBytes - standardLayout(pointFormat).bytes;
}

/** Formats 0 to 5: the first point as it is, then one stream. Gives whether the stream was sound. */
function decodePointwise(lazPerf: LazPerf, compression: Compression, chunk: Uint8Array, target: Uint8Array): boolean {
  const { pointFormat, pointBytes } = compression;
  const coreFormat = WITHOUT_WAVE[pointFormat];
  if (coreFormat !== undefined) return decodeWithWaves(lazPerf, coreFormat, compression, chunk, target);
  lazPerf.open(pointFormat, pointBytes, [chunk], BATCH_POINTS);
  for (let at = 0; at < target.length && lazPerf.state.position <= chunk.length; at += BATCH_POINTS * pointBytes) {
    target.set(lazPerf.read(Math.min(BATCH_POINTS, (target.length - at) / pointBytes), pointBytes), at);
  }
  return endsSoundly(lazPerf.state, chunk.length);
}

/** laz-perf knows no wave packets, so it hands the stream over after its part of each point. */
function decodeWithWaves(
  lazPerf: LazPerf,
  coreFormat: number,
  compression: Compression,
  chunk: Uint8Array,
  target: Uint8Array,
): boolean {
  const { pointBytes } = compression;
  const coreBytes = standardLayout(coreFormat).bytes;
  const stream = chunk.slice(pointBytes - coreBytes);
  stream.set(chunk.subarray(0, coreBytes));
  const point = chunk.slice(0, pointBytes);
  let next = coreBytes;
  const items = listItems(["wave"], extraBytesOf(compression)).map(({ bytes, createReader }) => {
    next += bytes;
    return { read: createReader(), bytes: point.subarray(next - bytes, next) };
  });
  const decoder = new ArithmeticDecoder(stream);
  lazPerf.open(coreFormat, coreBytes, [stream], 1);
  for (let at = 0; at < target.length && decoder.position <= stream.length; at += pointBytes) {
    point.set(lazPerf.read(1, coreBytes));
    Object.assign(decoder, lazPerf.state);
    if (at > 0) for (const { read, bytes } of items) read(decoder, bytes);
    lazPerf.state = decoder;
    target.set(point, at);
  }
  return endsSoundly(decoder, stream.length);
}

/**
 * Formats 6 to 10: the first point, the number of points, the layers' sizes, then the layers. laz-perf gets the layers
 * of format 6. It would misread those of colour and extra bytes in item version 4, and has none for wave packets.
 */
function decodeLayered(lazPerf: LazPerf, compression: Compression, chunk: Uint8Array, target: Uint8Array): boolean {
  const { pointFormat, pointBytes } = compression;
  const items = listItems(POINT_FORMATS[pointFormat], extraBytesOf(compression));
  const layers = splitLayers(chunk, pointBytes, CORE.layers + items.length);
  if (!layers || viewOf(chunk).getUint32(pointBytes, true) * pointBytes !== target.length) return false;

  const coreLayers = layers.slice(0, CORE.layers);
  const counts = chunk.subarray(pointBytes, pointBytes + 4 * (1 + CORE.layers));
  lazPerf.open(FIRST_EXTENDED_FORMAT, CORE.bytes, [chunk.subarray(0, CORE.bytes), counts, ...coreLayers], BATCH_POINTS);
  const view = viewOf(target);
  for (let at = 0; at < target.length; ) {
    const batch = viewOf(lazPerf.read(Math.min(BATCH_POINTS, (target.length - at) / pointBytes), CORE.bytes));
    for (let from = 0; from < batch.byteLength; from += CORE.bytes, at += pointBytes) {
      for (let byte = 0; byte < 28; byte += 4) view.setInt32(at + byte, batch.getInt32(from + byte, true), true);
      view.setInt16(at + 28, batch.getInt16(from + 28, true), true);
    }
    if (lazPerf.layerState(0).position > coreLayers[0].length) return false;
  }
  if (coreLayers.some(({ length }, layer) => length > 0 && !endsSoundly(lazPerf.layerState(layer), length)))
    return false;

  target.set(chunk.subarray(0, pointBytes));
  let at = CORE.bytes;
  return items.every((item, index) => {
    at += item.bytes;
    return decodeLayer(item, at - item.bytes, layers[CORE.layers + index], compression, target);
  });
}

function splitLayers(chunk: Uint8Array, pointBytes: number, count: number): Uint8Array[] | undefined {
  let end = pointBytes + 4 * (1 + count);
  if (end > chunk.length) return undefined;
  const layers = Array.from({ length: count }, (_, layer) => {
    const start = end;
    end += viewOf(chunk).getUint32(pointBytes + 4 * (1 + layer), true);
    return chunk.subarray(start, end);
  });
  return end === chunk.length ? layers : undefined;
}

/**
 * Each scanner channel has its own models and its own point before. Version 3 uses a point's channel only where it has
 * just changed, else channel 0, and takes the point before from the channel that it leaves unless the new one is unused.
 */
function decodeLayer(
  item: Item,
  offset: number,
  layer: Uint8Array,
  compression: Compression,
  points: Uint8Array,
): boolean {
  const { pointBytes, version } = compression;
  const decoder = new ArithmeticDecoder(layer);
  const channelOf = (at: number): number => (points[at + CHANNEL.at] >> CHANNEL.shift) & 3;
  const contexts: ChannelState[] = [];
  let current: ChannelState = { read: item.createReader(), before: points.slice(offset, offset + item.bytes) };
  contexts[channelOf(0)] = current;
  for (let at = pointBytes; at < points.length; at += pointBytes) {
    const channel = version >= 4 || channelOf(at) !== channelOf(at - pointBytes) ? channelOf(at) : 0;
    const isKnown = contexts[channel] !== undefined;
    const left = current;
    current = contexts[channel] ??= { read: item.createReader(), before: left.before.slice() };
    const { before } = isKnown && version < 4 ? left : current;
    // An item that never changes has an empty layer.
    if (layer.length > 0) current.read(decoder, before);
    for (let byte = 0; byte < before.length; byte++) points[at + offset + byte] = before[byte];
  }
  return layer.length === 0 || endsSoundly(decoder, layer.length);
}
