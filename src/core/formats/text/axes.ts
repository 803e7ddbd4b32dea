import { AXES } from "../../cloud/cloud.ts";
import { InputError } from "../../errors.ts";
import { listed, quote } from "../reading.ts";
import { MOST_TRANSPOSED_ROWS, MOST_USUAL_COLUMNS } from "../unnamed-columns.ts";
import type { SampleLine } from "./dialect.ts";
import { findAxisColumns } from "./header.ts";

const NAME_THEM = "Add a first line that names the columns, with x, y and z among them.";

/** The columns of x, y and z under a header. */
export function namedAxes(names: readonly string[], rows: readonly SampleLine[], isText: readonly boolean[]): number[] {
  const found = findAxisColumns(names);
  const doubled = AXES.find((_, axis) => found[axis].length > 1);
  if (doubled)
    throw new InputError(`More than one column is named as ${doubled}: the header is ${quote(names.join(" "))}.`);
  const missing = AXES.filter((_, axis) => found[axis].length === 0);
  if (missing.length === 0) return found.flat();
  // Three columns of numbers, with or without the points' numbers before them, can only be the coordinates.
  const numeric = isText.flatMap((text, column) => (text ? [] : column));
  const axes = numeric.length === 4 && isCountingUp(rows, numeric[0]) ? numeric.slice(1) : numeric;
  if (missing.length === 3 && axes.length === 3) return axes;
  throw new InputError(`No column is named ${listed(missing, "or")}: the header is ${quote(names.join(" "))}.`);
}

/** The first three columns of numbers, unless the first is plainly the points' own numbers. */
export function unnamedAxes(rows: readonly SampleLine[], isText: readonly boolean[]): number[] {
  const numeric = isText.flatMap((text, column) => (text ? [] : column));
  if (numeric.length > MOST_USUAL_COLUMNS && rows.length <= MOST_TRANSPOSED_ROWS) {
    throw new InputError(`Line ${rows[0].line} has ${numeric.length} numbers. Give each point a line of its own.`);
  }
  const hasWords = (column: number): boolean => isText[column] && rows.some(({ cells }) => cells[column] !== undefined);
  const wordColumns = isText.slice(0, numeric[2]).flatMap((_, column) => (hasWords(column) ? column : []));
  // A point's name may come first, as surveyors list them.
  if (numeric.length < 3 || (wordColumns.length > 0 && (wordColumns.at(-1) !== 0 || numeric.length > 3))) {
    throw new InputError(
      `Line ${rows[0].line}: It is unclear where ${quote(rows[0].text)} has its coordinates. ${NAME_THEM}`,
    );
  }
  if (numeric.length === 3 || !isCountingUp(rows, numeric[0])) return numeric.slice(0, 3);
  const measured = numeric.slice(1, 4).map((column) => {
    const values = rows.map(({ cells }) => cells[column] as number);
    return values.some((value) => Math.abs(value % 1) > 0) && new Set(values).size > 1;
  });
  if (!measured[0] || !measured[1]) return numeric.slice(0, 3);
  if (measured[2]) return numeric.slice(1, 4);
  throw new InputError(`The first column counts up, so it could be x or the points' numbers. ${NAME_THEM}`);
}

function isCountingUp(rows: readonly SampleLine[], column: number): boolean {
  const values = rows.map(({ cells }) => cells[column] as number);
  return (
    rows.length >= 3 &&
    rows.every(({ hasWholeStart }) => hasWholeStart) &&
    values.every((value, row) => Number.isInteger(value) && (row === 0 || value > values[row - 1]))
  );
}
