import { InputError } from "../errors.ts";
import { type ByteWindow, isLineEnd, startOfNextLine } from "./byte-window.ts";
import { DecimalScanner } from "./decimal.ts";
import { LINE_FEED, quote, SPACE, TAB } from "./reading.ts";

export interface Dialect {
  /** A space stands for any run of spaces and tabs. */
  readonly separator: "\t" | ";" | "|" | "," | " ";
  readonly decimalMark: "." | ",";
}

export const BLANKS: Dialect = { separator: " ", decimalMark: "." };

/** What a cell holds. */
export const NUMBER = 0;
export const EMPTY = 1;
export const WORD = 2;

const END_OF_DOS_FILE = 26;
const QUOTE = 34;
const HASH = 35;
const PERCENT = 37;
const SLASH = 47;
/** A quote that is not closed within this many bytes is an ordinary character. */
const LONGEST_QUOTE = 4096;
/** The quote may yet be closed, in the next chunk. */
const UNFINISHED = -1;
const NOT_QUOTED = -2;
/** #N/A, #DIV/0! and the like, which are cells and not comments. */
const SPREADSHEET_ERROR = /^#(N\/A\b|[A-Z/0]+[!?])/;

const decoder = new TextDecoder();

/** Splits lines of text into cells, and holds those of the last line. */
export class Cells {
  /** Of cells. A comment has none. */
  count = 0;
  /** The count without the empty cells at the line's end. */
  filled = 0;
  /** The line's number in the file. */
  line = 0;
  readonly kinds: number[] = [];
  /** NaN where a cell is no number. */
  readonly values: number[] = [NaN];
  /** Cell i is `bytes[starts[i]..ends[i])`, without its quotes. */
  bytes: Uint8Array = new Uint8Array(0);
  readonly starts: number[] = [];
  readonly ends: number[] = [];
  private lineStart = 0;
  private lineEnd = 0;
  private readonly separator: number;
  private readonly scanner: DecimalScanner;
  private readonly quotedScanner: DecimalScanner;
  /** By byte. */
  private readonly isPadding = new Uint8Array(256);

  constructor({ separator, decimalMark }: Dialect = BLANKS) {
    this.separator = separator.charCodeAt(0);
    // A comma can be the decimal mark as well as the separator, but only between quotes.
    this.scanner = new DecimalScanner(separator === decimalMark ? "." : decimalMark, separator);
    this.quotedScanner = new DecimalScanner(decimalMark, '"');
    for (const byte of [SPACE, TAB, END_OF_DOS_FILE]) this.isPadding[byte] = Number(byte !== TAB || separator !== "\t");
  }

  /** Calls `visit` for each line that has a filled cell, until that returns true. False if the text ends first. */
  async read(window: ByteWindow, visit: () => unknown): Promise<boolean> {
    for (let lines = await window.lines(); lines.length > 0; lines = await window.lines()) {
      const { isStopped, consumed } = this.visitLines(window, lines, visit);
      window.consume(consumed);
      if (isStopped) return true;
      if (consumed < lines.length) await window.extend();
    }
    return false;
  }

  private visitLines(
    window: ByteWindow,
    lines: Uint8Array,
    visit: () => unknown,
  ): { isStopped: boolean; consumed: number } {
    let consumed = 0;
    let isStopped = false;
    this.line = window.line - 1;
    while (consumed < lines.length && !isStopped) {
      const next = this.split(lines, consumed, window.isLast);
      if (next === UNFINISHED) break;
      consumed = next;
      window.line = this.line + 1;
      isStopped = this.filled > 0 && visit() === true;
    }
    return { isStopped, consumed };
  }

  /** Splits the line at `start`, which must have a line end. Returns where the next begins. */
  split(bytes: Uint8Array, start: number, isLast = true): number {
    const { scanner, isPadding, separator, kinds, values, starts, ends } = this;
    this.bytes = scanner.bytes = bytes;
    this.lineStart = start;
    let at = start;
    let count = 0;
    let filled = 0;
    while (isPadding[bytes[at]]) at++;
    while (separator !== SPACE || !isLineEnd(bytes[at])) {
      const isNumber = scanner.scan(at);
      let end = scanner.end;
      while (isPadding[bytes[end]]) end++;
      const isParted = separator === SPACE ? end > scanner.end : bytes[end] === separator;
      if (isNumber && (isParted || isLineEnd(bytes[end]) || bytes[end] === HASH)) {
        kinds[count] = NUMBER;
        values[count] = scanner.value;
        starts[count] = at;
        ends[count] = scanner.end;
      } else {
        if ((count === 0 || separator === SPACE) && this.beginsComment(at)) break;
        end = bytes[at] === QUOTE ? this.takeQuoted(count, at, isLast) : NOT_QUOTED;
        if (end === UNFINISHED) return UNFINISHED;
        if (end === NOT_QUOTED) end = this.takeWord(count, at);
      }
      if (kinds[count++] !== EMPTY) filled = count;
      at = end;
      if (separator === SPACE) continue;
      if (bytes[at] !== separator) break;
      for (at++; isPadding[bytes[at]]; ) at++;
    }
    this.count = count;
    this.filled = filled;
    this.line++;
    this.lineEnd = startOfNextLine(bytes, at);
    return this.lineEnd;
  }

  private beginsComment(at: number): boolean {
    const { bytes } = this;
    if (bytes[at] === HASH) return !SPREADSHEET_ERROR.test(decoder.decode(bytes.subarray(at, at + 12)));
    return bytes[at] === PERCENT || (bytes[at] === SLASH && bytes[at + 1] === SLASH);
  }

  /** Returns where the separator or the line end after the cell is. */
  private takeWord(index: number, start: number): number {
    const { bytes, isPadding, separator } = this;
    let end = start;
    while (!isLineEnd(bytes[end]) && (separator === SPACE ? !isPadding[bytes[end]] : bytes[end] !== separator)) end++;
    this.setWord(index, start, end);
    while (isPadding[bytes[end]]) end++;
    return end;
  }

  /** The same, for a cell in quotes, within which a quote is doubled. */
  private takeQuoted(index: number, opening: number, isLast: boolean): number {
    const { bytes, isPadding, quotedScanner: scanner, separator } = this;
    let closing = opening + 1;
    let lineFeeds = 0;
    for (; bytes[closing] !== QUOTE || bytes[closing + 1] === QUOTE; closing += bytes[closing] === QUOTE ? 2 : 1) {
      if (closing >= bytes.length && !isLast) return UNFINISHED;
      if (closing >= bytes.length || closing - opening > LONGEST_QUOTE) return NOT_QUOTED;
      if (bytes[closing] === LINE_FEED) lineFeeds++;
    }
    let end = closing + 1;
    while (isPadding[bytes[end]]) end++;
    const isParted = separator === SPACE ? end > closing + 1 : bytes[end] === separator;
    if (!isParted && !isLineEnd(bytes[end])) return NOT_QUOTED;
    this.line += lineFeeds;
    let start = opening + 1;
    while (isPadding[bytes[start]]) start++;
    this.setWord(index, start, closing);
    scanner.bytes = bytes;
    if (scanner.scan(start) && scanner.end === this.ends[index]) {
      this.kinds[index] = NUMBER;
      this.values[index] = scanner.value;
    }
    return end;
  }

  private setWord(index: number, start: number, paddedEnd: number): void {
    let end = paddedEnd;
    while (end > start && this.isPadding[this.bytes[end - 1]]) end--;
    this.kinds[index] = end === start ? EMPTY : WORD;
    this.values[index] = NaN;
    this.starts[index] = start;
    this.ends[index] = end;
  }

  text(index: number): string {
    return decoder.decode(this.bytes.subarray(this.starts[index], this.ends[index])).replaceAll('""', '"');
  }

  lineText(): string {
    return decoder.decode(this.bytes.subarray(this.lineStart, this.lineEnd)).replace(/\r?\n$|\r$/, "");
  }

  /** Whether the first cell is this word of lower-case letters, in any letter case. */
  beginsWith(word: string): boolean {
    const start = this.starts[0];
    if (this.ends[0] - start !== word.length) return false;
    for (let at = 0; at < word.length; at++) if ((this.bytes[start + at] | SPACE) !== word.charCodeAt(at)) return false;
    return true;
  }

  /** The number in a cell that must have one. */
  number(index: number): number {
    if (index >= this.count) throw this.fault(`${quote(this.lineText())} has too few values.`);
    if (this.kinds[index] !== NUMBER) throw this.fault(`${quote(this.text(index))} is not a number.`);
    return this.values[index];
  }

  wholeNumber(index: number): number {
    const value = this.number(index);
    if (!Number.isInteger(value) || value < 0) throw this.fault(`${quote(this.text(index))} is not a count.`);
    return value;
  }

  fault(cause: string): InputError {
    return new InputError(`Line ${this.line}: ${cause}`);
  }
}
