import { InputError } from "../errors.ts";
import { CHUNK_BYTES, readBytes } from "./reading.ts";

/** The most that a stored block of deflate holds. It also bounds what one piece can inflate to, at about 64 MB. */
const PIECE_BYTES = 0xffff;

export async function* piecesOf(data: Blob, onProgress?: (fraction: number) => void): AsyncGenerator<Uint8Array> {
  for (let start = 0; start < data.size; start += CHUNK_BYTES) {
    const chunk = await readBytes(data, start, CHUNK_BYTES);
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) yield chunk.subarray(at, at + PIECE_BYTES);
    onProgress?.((start + chunk.length) / data.size);
  }
}

/** Inflates a gzip stream, whose checksum is tested at its end. It goes no further than its caller reads. */
export async function* gunzip(pieces: AsyncIterator<Uint8Array>): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  let readingFault: unknown;
  const source = new ReadableStream({
    async pull(controller) {
      const { done, value } = await pieces.next().catch((fault) => {
        readingFault = fault;
        throw fault;
      });
      if (done) controller.close();
      else controller.enqueue(value);
    },
  });
  const reader = source.pipeThrough(new DecompressionStream("gzip")).getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } catch (cause) {
    throw readingFault ?? new InputError("The data is damaged or cut short: it fails its checksum (CRC).", { cause });
  } finally {
    await reader.cancel().catch(() => {});
  }
}

/** Joins pieces until they end or have passed `limit` bytes. */
export async function collect(pieces: AsyncIterable<Uint8Array<ArrayBuffer>>, limit: number): Promise<Blob> {
  // Blobs of several pieces each, so that the pieces and their copies are never all in memory together.
  const parts: Blob[] = [];
  let pending: BlobPart[] = [];
  let size = 0;
  for await (const piece of pieces) {
    pending.push(piece);
    size += piece.length;
    if (size > limit) break;
    if (size >= (parts.length + 1) * 8 * CHUNK_BYTES) {
      parts.push(new Blob([await new Blob(pending).arrayBuffer()]));
      pending = [];
    }
  }
  return new Blob([...parts, ...pending]);
}
