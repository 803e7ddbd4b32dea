import type { Field } from "../../cloud/cloud.ts";
import type { InputError } from "../../errors.ts";
import { counted } from "../../text.ts";
import { type Cells, EMPTY, NUMBER } from "../cells.ts";
import type { PointTable } from "../columns.ts";
import { checkRowCount, quote } from "../reading.ts";
import { ValueList } from "../value-list.ts";
import { Column } from "./column.ts";
import { parseDisplayed } from "./displayed-number.ts";
import type { Layout } from "./layout.ts";

/** Rows with more values than the header names are dropped while there is one, or at most this share of all. */
const MOST_LONG_ROWS = 0.001;

/** A line drawn under or around a table. */
const RULE = /^\s*[-=_*`]{3,}\s*$/;

/** Gathers the rows of a table of text. */
export class Rows {
  count = 0;
  private readonly cells: Cells;
  private readonly layout: Layout;
  private readonly coordinates = new ValueList();
  /** The columns that are not coordinates, and their places. */
  private readonly columns: readonly Column[];
  private readonly places: readonly number[];
  /** Descriptions at the end of a row may be left out and, between blanks, have several words. */
  private readonly leastCells: number;
  private readonly mostCells: number;
  private longRows = 0;
  private firstLongRow: InputError | undefined;

  constructor(cells: Cells, layout: Layout) {
    const { isText, axes, dialect } = layout;
    this.cells = cells;
    this.layout = layout;
    this.places = isText.flatMap((_, place) => (axes.includes(place) ? [] : place));
    this.columns = this.places.map(() => new Column());
    this.leastCells = isText.lastIndexOf(false) + 1;
    this.mostCells = dialect.separator === " " && isText.at(-1) ? Infinity : isText.length;
  }

  /** Takes the line that the cells hold. */
  take(): void {
    const { cells, coordinates, columns, places } = this;
    const { axes, header } = this.layout;
    // Files that were joined end to end repeat their header.
    const hasFirstAxis = axes[0] < cells.count && cells.kinds[axes[0]] === NUMBER;
    if (!hasFirstAxis && (cells.lineText() === header?.text || RULE.test(cells.lineText()))) return;
    if (cells.count < this.leastCells) throw this.wrongLength(cells.count);
    const isLong = cells.filled > this.mostCells;
    if (isLong) {
      this.firstLongRow ??= this.wrongLength(cells.filled);
      if (!header || (++this.longRows > 1000 && this.longRows > this.count / 2)) throw this.firstLongRow;
    }
    checkRowCount(++this.count);
    for (let axis = 0; axis < 3; axis++) {
      const place = axes[axis];
      coordinates.push(isLong ? NaN : cells.kinds[place] === NUMBER ? cells.values[place] : this.unusual(place));
    }
    for (let index = 0; index < columns.length; index++) {
      const place = places[index];
      const column = columns[index];
      const value = cells.values[place];
      if (isLong) {
        column.push(0);
      } else if (place >= cells.count || cells.kinds[place] !== NUMBER) {
        column.push(this.unusual(place, column));
      } else {
        column.hasNumbers = true;
        if (Math.abs(value) > Number.MAX_SAFE_INTEGER && /^[-+]?\d{1,20}$/.test(cells.text(place))) {
          column.pushLong(cells.text(place));
        } else {
          column.push(value);
        }
      }
    }
  }

  /** The value of a cell that is not a plain number. */
  private unusual(place: number, column?: Column): number {
    const { cells, layout } = this;
    if (place >= cells.count || cells.kinds[place] === EMPTY || column?.hasWords) return NaN;
    const text = cells.text(place);
    const value = parseDisplayed(text, layout.dialect);
    if (value !== undefined) {
      if (column) column.hasNumbers = true;
      return value;
    }
    if (column && layout.isText[place]) {
      column.hasWords = true;
      return NaN;
    }
    const mark = layout.dialect.decimalMark === "." ? "point" : "comma";
    const hint = /^[-+\d.,]+$/.test(text) ? ` The file's other numbers have a ${mark} before their decimals.` : "";
    throw cells.fault(`${quote(text)} in column ${place + 1} is not a number.${hint}`);
  }

  private wrongLength(found: number): InputError {
    const { cells, layout } = this;
    const expected = found < this.leastCells ? this.leastCells : this.mostCells;
    const source = layout.header ? "the header names" : "the other rows have";
    const isSplit = found > expected && layout.dialect.separator === ",";
    const hint = isSplit ? " Commas cannot be both the separator and the decimal mark." : "";
    return cells.fault(`${quote(cells.lineText())} has ${counted(found, "value")}, but ${source} ${expected}.${hint}`);
  }

  /** Columns of words are left out, since a field holds numbers. */
  finish(): PointTable {
    if (this.firstLongRow && (this.longRows > Math.max(1, MOST_LONG_ROWS * this.count) || this.count <= 2)) {
      throw this.firstLongRow;
    }
    const { header, axes } = this.layout;
    const fields = this.columns.flatMap((column, index): Field[] => {
      const place = this.places[index];
      const name = header?.names[place] || (place < axes[0] ? "id" : `column_${place + 1}`);
      return column.hasNumbers && !column.hasWords ? [{ name, width: 1, values: column.finish() }] : [];
    });
    return { fields, coordinates: this.coordinates.finishAsFloats() };
  }
}
