import { InputError } from "../../errors.ts";
import { Cells, type Dialect, EMPTY, NUMBER } from "../cells.ts";
import { CHUNK_BYTES, quote } from "../reading.ts";
import { parseDisplayed } from "./displayed-number.ts";

const SAMPLE_ROWS = 200;
/** More than the first chunk's lines can be, unless one line fills it. */
const MOST_SAMPLE_BYTES = 2 * CHUNK_BYTES;
/** In order of preference: blanks come last because they also stand inside the cells of the others. */
const SEPARATORS = ["\t", ";", "|", ",", " "] as const;
/** A separator is preferred to a later one if it explains this share of as many rows. */
const NEARLY = 0.8;
/** Two or more numbers in one cell: the separator is the wrong one. */
const SEVERAL_NUMBERS = /^[-+.\d][-+.,\de]*(\s+[-+.\d][-+.,\de]*)+$/i;

/** Dashes alone are missing values in name only: they underline a header, or stand for its units. */
export const HAS_VALUE = /\d|nan|inf/i;

/** A line of the start of a file. A cell is its number, its text, or undefined when it is empty. */
export interface SampleLine {
  readonly line: number;
  readonly text: string;
  readonly cells: readonly (number | string | undefined)[];
  /** The places of its numbers. */
  readonly numbers: readonly number[];
  /** Whether the first of them is written with digits alone. */
  readonly hasWholeStart: boolean;
}

export interface Sample {
  readonly dialect: Dialect;
  /** All but blank ones. A comment has no cells. */
  readonly lines: readonly SampleLine[];
}

/** Splits the first of some whole lines by the separator and the decimal mark that make the most of them points. */
export function sampleText(bytes: Uint8Array): Sample {
  if (bytes.length > MOST_SAMPLE_BYTES) throw new InputError("Its first line is too long to be a point.");
  const text = new TextDecoder().decode(bytes);
  const marks = /\d,\d/.test(text) && !/\d\.\d/.test(text) ? ([",", "."] as const) : ([".", ","] as const);
  const candidates = SEPARATORS.filter((separator) => separator === " " || text.includes(separator)).map(
    (separator) => {
      const [first, second] = marks.map((decimalMark) => splitSample(bytes, { separator, decimalMark }));
      return countNumbers(second) > countNumbers(first) ? second : first;
    },
  );
  const scores = candidates.map(countPoints);
  return candidates[scores.findIndex((score) => score >= NEARLY * Math.max(...scores))];
}

function splitSample(bytes: Uint8Array, dialect: Dialect): Sample {
  const cells = new Cells(dialect);
  const lines: SampleLine[] = [];
  for (let at = 0, rows = 0; at < bytes.length && rows < SAMPLE_ROWS; ) {
    at = cells.split(bytes, at);
    const text = cells.lineText();
    if (cells.count > 0 ? cells.filled === 0 : text.trim() === "") continue;
    const row = Array.from({ length: cells.count }, (_, index) => {
      if (cells.kinds[index] === NUMBER) return cells.values[index];
      if (cells.kinds[index] === EMPTY) return undefined;
      const word = cells.text(index);
      return parseDisplayed(word, dialect) ?? word;
    });
    const numbers = row.flatMap((cell, index) => (typeof cell === "number" ? index : []));
    const hasWholeStart = numbers.length > 0 && /^\d+$/.test(cells.text(numbers[0]));
    lines.push({ line: cells.line, text, cells: row, numbers, hasWholeStart });
    // Comments count for little, so that a long preamble does not hide the points.
    rows += cells.count > 0 ? 1 : 0.1;
  }
  return { dialect, lines };
}

export function couldBePoint({ text, cells, numbers }: SampleLine): boolean {
  return (
    numbers.length >= 3 &&
    HAS_VALUE.test(text) &&
    !cells.slice(0, numbers[2]).some((cell) => typeof cell === "string" && SEVERAL_NUMBERS.test(cell))
  );
}

function countNumbers({ lines }: Sample): number {
  return lines.reduce((sum, { numbers }) => sum + numbers.length, 0);
}

/** Between blanks, a description may have any number of words. Other separators give rows of one length. */
function countPoints({ dialect, lines }: Sample): number {
  const points = lines.filter(couldBePoint);
  return dialect.separator === " " ? points.length : mostAlike(points, ({ cells }) => cells.length).length;
}

/** The largest group of lines that have the same key. */
export function mostAlike(lines: readonly SampleLine[], keyOf: (line: SampleLine) => unknown): SampleLine[] {
  const groups = new Map<unknown, SampleLine[]>();
  for (const line of lines) groups.set(keyOf(line), [...(groups.get(keyOf(line)) ?? []), line]);
  return [...groups.values()].reduce((largest, group) => (group.length > largest.length ? group : largest), []);
}

/** Refuses rows whose commas can be read in two ways. */
export function checkCommas({ separator, decimalMark }: Dialect, rows: readonly SampleLine[]): void {
  const [{ line, text, numbers }] = rows;
  if (separator === "," && /^\s*-?\d+,\d+,\s+-?\d+,\d+,\s/.test(text)) {
    throw new InputError(
      `Line ${line}: ${quote(text)} has commas both within and between numbers. Separate them with semicolons.`,
    );
  }
  if (decimalMark !== ",") return;
  // Thousands have three digits after the comma, and stand in one column with whole numbers in the hundreds.
  const all = rows.map((row) => row.text).join("\n");
  const marked = all.match(separator === "," ? /(?<="-?)\d*,\d+(?=")/g : /\d*,\d+/g) ?? [];
  const isMixed = (column: number): boolean => {
    const values = rows.map(({ cells }) => Math.abs(cells[column] as number));
    return (
      values.some((value) => value % 1 > 0) &&
      values.filter((value) => value % 1 === 0 && value >= 100).length > rows.length / 10
    );
  };
  if (marked.every((word) => /^[1-9]\d{0,2},\d{3}$/.test(word)) && numbers.some(isMixed) && marked[0]) {
    throw new InputError(
      `The comma in ${quote(marked[0])} could mark decimals or thousands. Save the file without thousands separators.`,
    );
  }
}
