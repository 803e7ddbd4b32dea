import { InputError } from "../../errors.ts";
import type { Dialect } from "../cells.ts";
import { quote } from "../reading.ts";
import { namedAxes, unnamedAxes } from "./axes.ts";
import { checkCommas, couldBePoint, HAS_VALUE, mostAlike, type SampleLine, sampleText } from "./dialect.ts";
import { findAxisColumns, hasAllAxes, splitHeader } from "./header.ts";

/** Digits with marks that make no number, which is damage and not a description. */
const NEARLY_A_NUMBER = /^[-+(]?(\d*[.,]?\d+([.,]\d{3})?[-)]?|\d+[.,]\d+ ?[a-z]{1,2})$/;

/** What the start of a text file says about the rest. */
export interface Layout {
  readonly dialect: Dialect;
  /** Titles and the header come before this line. */
  readonly firstLine: number;
  readonly header?: { readonly text: string; readonly names: readonly string[] };
  /** The columns of x, y and z. */
  readonly axes: readonly number[];
  /** Of each column: whether it has words or nothing, such as a point's description. */
  readonly isText: readonly boolean[];
  /** The first points. */
  readonly rows: readonly SampleLine[];
}

/** `bytes` are whole lines from the start of the file. */
export function findLayout(bytes: Uint8Array): Layout {
  if (bytes.subarray(0, 1024).includes(0)) throw new InputError("It is not text: it has zero bytes.");
  const { dialect, lines } = sampleText(bytes);
  const points = lines.filter((line) => couldBePoint(line) && !namesAxes(line, dialect));
  const typical = mostAlike(points, ({ numbers }) => numbers.slice(0, 3).join());
  if (typical.length === 0) {
    const shown = lines.findLast(({ numbers }) => numbers.length > 0) ?? lines[0];
    throw new InputError(
      `No line has the three numbers of a point${shown ? `: line ${shown.line} is ${quote(shown.text)}` : ""}.`,
    );
  }
  const width = mostAlike(typical, ({ cells }) => cells.length)[0].cells.length;
  const before = lines.filter(({ line }) => line < typical[0].line);
  const namesLine = findHeader(before, dialect, width);
  const headerLine = namesLine ?? findNumberedHeader(lines);
  const isRow = (line: SampleLine): boolean =>
    headerLine
      ? line.line > headerLine.line && line.numbers.length > 0 && HAS_VALUE.test(line.text)
      : isDamagedPoint(line, width);
  const firstRow =
    before.find((line) => isRow(line) || isCountLine(line)) ?? typical.find((line) => line !== headerLine);
  const firstLine = Math.max(firstRow?.line ?? 0, (headerLine?.line ?? 0) + 1);
  const rows = points.filter(({ line }) => line >= firstLine);
  checkCommas(dialect, rows);

  const names = namesLine && splitHeader(namesLine.text, dialect);
  const isText = Array.from({ length: names?.length ?? width }, (_, column) => isTextColumn(rows, column));
  const axes = names ? namedAxes(names, rows, isText) : unnamedAxes(rows, isText);
  return {
    dialect,
    firstLine,
    header: namesLine && names && { text: namesLine.text, names },
    axes,
    rows,
    isText: isText.map((text, column) => text && !axes.includes(column)),
  };
}

function namesAxes({ text, cells }: SampleLine, dialect: Dialect): boolean {
  const hasWords = cells.length === 0 || cells.some((cell) => typeof cell === "string");
  return hasWords && hasAllAxes(splitHeader(text, dialect));
}

/** PTS gives the number of points before each scan, and CloudCompare may before any text. */
function isCountLine({ text }: SampleLine): boolean {
  return /^\s*\d+[\s,;|]*$/.test(text);
}

function findHeader(before: readonly SampleLine[], dialect: Dialect, width: number): SampleLine | undefined {
  const isAsWide = ({ text }: SampleLine): boolean => splitHeader(text, dialect).length === width;
  // A comment or a sentence can mention x, y and z without being a header.
  const isProse = (line: SampleLine): boolean =>
    !isAsWide(line) && (line.cells.length < 3 || (dialect.separator === " " && !/^\W*x\W/i.test(line.text)));
  const named = before.findLast((line) => namesAxes(line, dialect) && !isProse(line));
  if (named) return named;
  const last = before.findLast((line) => line.cells.length > 0 && !isCountLine(line));
  if (last && last.numbers.length === 0 && isAsWide(last)) {
    const namesSome = findAxisColumns(splitHeader(last.text, dialect)).some((columns) => columns.length > 0);
    if (namesSome || dialect.separator !== " ") return last;
  }
  return undefined;
}

/** pandas heads an array's columns with their numbers. */
function findNumberedHeader([first, ...rest]: readonly SampleLine[]): SampleLine | undefined {
  const hasFraction = ({ cells }: SampleLine): boolean =>
    cells.some((cell) => typeof cell === "number" && cell % 1 !== 0);
  const isCounting = first.text.replace(/^,/, "") === first.numbers.map((_, index) => index).join();
  return isCounting && first.numbers.length >= 3 && rest.length >= 4 && rest.every(hasFraction) ? first : undefined;
}

/** A title is skipped, but a first row that is short or has a typing error must get its message. */
function isDamagedPoint({ text, cells, numbers }: SampleLine, width: number): boolean {
  const words = cells.filter((cell) => typeof cell === "string").length;
  if (numbers.length >= 2 && numbers.length >= words && (cells.length === width || numbers[0] === 0)) return true;
  return /^[-+\d\s.,;|e]+$/i.test(text) && (text.match(/[^\s,;|]+/g)?.length ?? 0) >= 3;
}

/** One word among numbers is a damaged cell. Many make a column of descriptions. */
function isTextColumn(rows: readonly SampleLine[], column: number): boolean {
  const cells = rows.map((row) => row.cells[column]);
  const words = cells.filter((cell) => typeof cell === "string" && !NEARLY_A_NUMBER.test(cell)).length;
  const others = cells.filter((cell) => cell !== undefined).length - words;
  return others === 0 || (words > 1 && words > others / 10);
}
