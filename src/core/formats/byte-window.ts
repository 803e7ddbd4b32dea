import { InputError } from "../errors.ts";
import { CARRIAGE_RETURN, CHUNK_BYTES, LINE_FEED, type OnProgress, readBytes } from "./reading.ts";

/** The chunks that are on their way while one is parsed. */
const CHUNKS_AHEAD = 3;
const MAX_LINE_BYTES = 1 << 26;

/** A file's bytes from `start` to `end`, a chunk at a time. */
export async function* readChunks(
  data: Blob,
  onProgress: OnProgress,
  start = 0,
  end = data.size,
): AsyncGenerator<Uint8Array> {
  const pending: Promise<Uint8Array>[] = [];
  for (let position = start, requested = start; position < end; position += CHUNK_BYTES) {
    for (; requested < end && pending.length <= CHUNKS_AHEAD; requested += CHUNK_BYTES) {
      const chunk = readBytes(data, requested, Math.min(CHUNK_BYTES, end - requested));
      // A failure is reported when the chunk's turn comes, which it may never do.
      chunk.catch(() => {});
      pending.push(chunk);
    }
    const chunk = await (pending.shift() as Promise<Uint8Array>);
    onProgress((position + chunk.length - start) / (end - start));
    yield chunk;
  }
}

/** A text file as UTF-8 without a byte order mark. Excel's "Unicode text" is UTF-16 with one. */
export async function* readTextChunks(data: Blob, onProgress: OnProgress): AsyncGenerator<Uint8Array> {
  const mark = String.fromCharCode(...(await readBytes(data, 0, 3)));
  if (!/^(\xff\xfe|\xfe\xff)/.test(mark)) return yield* readChunks(data, onProgress, mark === "\xef\xbb\xbf" ? 3 : 0);
  const decoder = new TextDecoder(mark[0] === "\xff" ? "utf-16le" : "utf-16be");
  for await (const chunk of readChunks(data, onProgress)) {
    yield new TextEncoder().encode(decoder.decode(chunk, { stream: true }));
  }
}

/** The unread part of a stream of chunks that is in memory, in one piece. */
export class ByteWindow {
  /** Valid until the window is next extended. */
  bytes: Uint8Array = new Uint8Array(0);
  /** Whether `bytes` is all that is left. */
  isLast = false;
  /** The line of text that `bytes` begins with, from 1. Whoever consumes lines counts them. */
  line: number;
  private readonly chunks: AsyncIterator<Uint8Array>;
  private buffer = new Uint8Array(0);

  /** A chunk need only last until the next is asked for. */
  constructor(chunks: AsyncIterator<Uint8Array>, line = 1) {
    this.chunks = chunks;
    this.line = line;
  }

  consume(length: number): void {
    this.bytes = this.bytes.subarray(length);
  }

  /** Adds the next chunk. False if there is none. */
  async extend(): Promise<boolean> {
    this.append([]);
    const { done, value } = await this.chunks.next();
    if (done) this.isLast = true;
    else if (this.bytes.length === 0) this.bytes = value;
    else this.append(value);
    return !done;
  }

  /** Extends the window to at least `length` bytes. False if the stream ends first. */
  async require(length: number): Promise<boolean> {
    while (this.bytes.length < length) if (!(await this.extend())) return false;
    return true;
  }

  /** One or more whole lines from the start of the window, each with its line end. Empty when the text has ended. */
  async lines(): Promise<Uint8Array> {
    for (let searched = 0; !this.isLast; await this.extend()) {
      const { bytes } = this;
      // A carriage return in the last place may have its line feed in the next chunk.
      for (let at = bytes.length - (bytes.at(-1) === CARRIAGE_RETURN ? 2 : 1); at >= searched; at--) {
        if (isLineEnd(bytes[at])) return bytes.subarray(0, at + 1);
      }
      if (bytes.length > MAX_LINE_BYTES) throw new InputError(`Line ${this.line} is too long to be a point.`);
      searched = Math.max(bytes.length - 1, 0);
    }
    if (this.bytes.length > 0 && !isLineEnd(this.bytes[this.bytes.length - 1])) this.append([LINE_FEED]);
    return this.bytes;
  }

  /** Also moves the unread bytes to the start of the window's own memory. */
  private append(more: ArrayLike<number>): void {
    const { bytes } = this;
    const length = bytes.length + more.length;
    if (length > this.buffer.length) this.buffer = new Uint8Array(Math.ceil(1.5 * length));
    if (bytes.buffer !== this.buffer.buffer || bytes.byteOffset > 0) this.buffer.set(bytes);
    this.buffer.set(more, bytes.length);
    this.bytes = this.buffer.subarray(0, length);
  }
}

export function isLineEnd(byte: number): boolean {
  return byte === LINE_FEED || byte === CARRIAGE_RETURN;
}

/** Where the line after the one that holds `from` begins. */
export function startOfNextLine(bytes: Uint8Array, from: number): number {
  let at = from;
  while (!isLineEnd(bytes[at])) at++;
  return at + (bytes[at] === CARRIAGE_RETURN && at + 1 < bytes.length && bytes[at + 1] === LINE_FEED ? 2 : 1);
}
