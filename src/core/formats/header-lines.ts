import { CARRIAGE_RETURN, LINE_FEED } from "./reading.ts";

export const MAX_HEADER_BYTES = 1 << 18;

export interface HeaderLine {
  readonly text: string;
  /** From 1. */
  readonly line: number;
  /** Where what follows its line end begins. */
  readonly end: number;
  /** Whether the bytes run out before a line end. */
  readonly isCut: boolean;
}

/** The lines of a text header that binary data may follow. */
export function* headerLines(bytes: Uint8Array): Generator<HeaderLine> {
  const decoder = new TextDecoder();
  let followsLoneReturn = false;
  for (let start = 0, line = 1; start < bytes.length; line++) {
    let end = start;
    while (end < bytes.length && bytes[end] !== LINE_FEED && bytes[end] !== CARRIAGE_RETURN) end++;
    const text = decoder.decode(bytes.subarray(start, end));
    // Where lines end in a carriage return alone, a line feed after one is the first byte of the data.
    const endsInPair: boolean = !followsLoneReturn && bytes[end] === CARRIAGE_RETURN && bytes[end + 1] === LINE_FEED;
    followsLoneReturn = bytes[end] === CARRIAGE_RETURN && !endsInPair;
    start = Math.min(end + (endsInPair ? 2 : 1), bytes.length);
    yield { text, line, end: start, isCut: end === bytes.length };
  }
}
