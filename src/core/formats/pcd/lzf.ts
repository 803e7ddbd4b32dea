import { InputError } from "../../errors.ts";
import { CHUNK_BYTES, viewOf } from "../reading.ts";

// An LZF stream is a sequence of tokens, told apart by their first three bits:
//   000LLLLL, then L + 1 bytes         these bytes
//   LLLDDDDD DDDDDDDD                  L + 2 bytes from D + 1 back in the output
//   111DDDDD LLLLLLLL DDDDDDDD         L + 9 bytes from D + 1 back in the output
const MAX_LITERALS = 32;
const MIN_MATCH = 3;
const MAX_MATCH = 264;
const MAX_DISTANCE = 8192;
/** Output bytes per input byte: the longest match takes three. */
export const MAX_EXPANSION = MAX_MATCH / 3;

const HASH_BITS = 14;
/** Bytes are copied four at a time, so a copy may run this far past its end. */
const OVERRUN = 3;

export function damaged(cause: string): InputError {
  return new InputError(`The compressed data is damaged: ${cause}.`);
}

/** Unpacks a stream piece by piece, keeping only the output that later tokens can refer to. */
export class LzfDecoder {
  private readonly window = new Uint8Array(MAX_DISTANCE + CHUNK_BYTES + MAX_MATCH + OVERRUN);
  private filled = 0;

  /**
   * Unpacks whole tokens until the input or the window runs out. `output` is valid until the next call, whose input
   * must begin `consumed` bytes further on.
   */
  decode(input: Uint8Array): { consumed: number; output: Uint8Array } {
    const { window } = this;
    const start = Math.min(this.filled, MAX_DISTANCE);
    window.copyWithin(0, this.filled - start, this.filled);
    const inputEnd = input.length;
    const outputEnd = window.length - MAX_MATCH - OVERRUN;
    const inputWords = viewOf(input);
    const words = viewOf(window);
    let read = 0;
    let write = start;
    while (read < inputEnd && write < outputEnd) {
      const control = input[read];
      if (control < MAX_LITERALS) {
        const end = read + control + 2;
        if (end > inputEnd) break;
        read++;
        if (end + OVERRUN > inputEnd) {
          while (read < end) window[write++] = input[read++];
        } else {
          for (; read < end; read += 4, write += 4) words.setInt32(write, inputWords.getInt32(read, true), true);
          write -= read - end;
          read = end;
        }
      } else {
        const isLong = control >> 5 === 7;
        const next = read + (isLong ? 3 : 2);
        if (next > inputEnd) break;
        const end = write + (control >> 5) + 2 + (isLong ? input[read + 1] : 0);
        let source = write - (((control & 31) << 8) + input[next - 1] + 1);
        if (source < 0) throw damaged("it refers to bytes before its start");
        // A match may overlap its own output.
        if (write - source < 4) while (write < end) window[write++] = window[source++];
        for (; write < end; write += 4, source += 4) words.setInt32(write, words.getInt32(source, true), true);
        write = end;
        read = next;
      }
    }
    this.filled = write;
    return { consumed: read, output: window.subarray(start, write) };
  }
}

/** Greedy matching through a hash of three bytes. Streams can be joined: the result unpacks to the joined inputs. */
export function compressLzf(input: Uint8Array): Uint8Array<ArrayBuffer> {
  const output = new Uint8Array(input.length + Math.ceil(input.length / MAX_LITERALS) + 1);
  const lastSeen = new Int32Array(1 << HASH_BITS).fill(-MAX_DISTANCE - 1);
  let literals = 0;
  let write = 0;
  for (let read = 0; read < input.length; ) {
    const longest = Math.min(MAX_MATCH, input.length - read);
    let length = 0;
    let source = 0;
    if (longest >= MIN_MATCH) {
      const triple = (input[read] << 16) | (input[read + 1] << 8) | input[read + 2];
      const hash = Math.imul(triple, 0x9e3779b1) >>> (32 - HASH_BITS);
      source = lastSeen[hash];
      lastSeen[hash] = read;
      if (read - source <= MAX_DISTANCE) {
        while (length < longest && input[source + length] === input[read + length]) length++;
      }
    }
    if (length < MIN_MATCH) {
      if (literals === 0) write++;
      output[write - literals - 1] = literals;
      output[write++] = input[read++];
      literals = (literals + 1) % MAX_LITERALS;
    } else {
      const distance = read - source - 1;
      output[write++] = (Math.min(length - 2, 7) << 5) | (distance >> 8);
      if (length >= 9) output[write++] = length - 9;
      output[write++] = distance & 255;
      read += length;
      literals = 0;
    }
  }
  return output.subarray(0, write);
}
