import type { FieldValues } from "../../cloud/cloud.ts";
import { InputError } from "../../errors.ts";
import { counted } from "../../text.ts";
import { DecimalScanner } from "../decimal.ts";
import { CARRIAGE_RETURN, LINE_FEED, quote, SPACE, TAB } from "../reading.ts";
import { allocateColumns, arrayTypeOf, type BodyValues, isPackedColour } from "./body.ts";
import { type DeclaredField, type Header, valuesPerRow } from "./header.ts";

const HASH = 35;

/** How a field's words become values. */
const PADDING = 0;
/** A coordinate that is declared float32. It is held as a double until it is known whether its digits need one. */
const NARROW_AXIS = 1;
const FLOAT32 = 2;
const FLOAT64 = 3;
const FLOAT_COLOUR = 4;
const INTEGER = 5;
const INTEGER64 = 6;

interface Target {
  readonly field: DeclaredField;
  readonly kind: number;
  readonly values: FieldValues;
}

const floatScratch = new Float32Array(1);
const floatBits = new Uint32Array(floatScratch.buffer);

function kindOf(field: DeclaredField, isAxis: boolean): number {
  if (field.type === "F8") return FLOAT64;
  if (field.type === "F4") return isAxis ? NARROW_AXIS : isPackedColour(field) ? FLOAT_COLOUR : FLOAT32;
  return field.type.endsWith("8") ? INTEGER64 : INTEGER;
}

/** Fills the columns of an ascii body from its lines. */
export class RowParser implements BodyValues {
  readonly columns: BodyValues["columns"];
  exceedsFloat32 = false;
  rows = 0;
  /** The file's line that is read next, from 1. */
  line: number;
  private readonly header: Header;
  private readonly axes: readonly DeclaredField[];
  private readonly targets: readonly Target[];
  private readonly scanner = new DecimalScanner();

  constructor(header: Header, axes: readonly DeclaredField[]) {
    this.header = header;
    this.axes = axes;
    this.line = header.lineCount + 1;
    this.columns = allocateColumns(header, (field) =>
      kindOf(field, axes.includes(field)) === NARROW_AXIS ? Float64Array : arrayTypeOf(field),
    );
    this.targets = header.fields.map((field) => {
      const values = this.columns.get(field);
      return {
        field,
        kind: values ? kindOf(field, axes.includes(field)) : PADDING,
        values: values ?? new Uint8Array(),
      };
    });
  }

  /** `bytes` must end with a line end. */
  parse(bytes: Uint8Array): void {
    this.scanner.bytes = bytes;
    for (let at = 0; at < bytes.length; this.line++) {
      at = skipBlanks(bytes, at);
      if (!endsRow(bytes[at])) at = this.parseRow(bytes, at);
      while (bytes[at] !== LINE_FEED && bytes[at] !== CARRIAGE_RETURN) at++;
      at += bytes[at] === CARRIAGE_RETURN && bytes[at + 1] === LINE_FEED ? 2 : 1;
    }
  }

  /** Returns where the row's values end. */
  private parseRow(bytes: Uint8Array, start: number): number {
    const { scanner, targets, rows: row } = this;
    if (row === this.header.points) {
      throw this.fault(`The file goes on after the ${counted(row, "point")} that its header promises.`);
    }
    let at = start;
    let misfit: string | undefined;
    for (let index = 0; index < targets.length; index++) {
      const { field, kind, values } = targets[index];
      for (let slot = row * field.width, end = slot + field.width; slot < end; slot++) {
        if (!scanner.scan(at) && (kind !== PADDING || endsRow(bytes[at]))) throw this.notANumber(bytes, start);
        at = skipBlanks(bytes, scanner.end);
        if (kind === NARROW_AXIS) {
          (values as Float64Array)[slot] = scanner.valueForFloat32();
          this.exceedsFloat32 ||= scanner.exceedsFloat32();
        } else if (kind === FLOAT32) {
          (values as Float32Array)[slot] = scanner.valueForFloat32();
        } else if (kind === FLOAT64) {
          (values as Float64Array)[slot] = scanner.value;
        } else if (kind === FLOAT_COLOUR) {
          (values as Uint32Array)[slot] = this.floatColour();
        } else if (kind !== PADDING && !this.storeInteger(targets[index], slot)) {
          misfit ??= `${quote(scanner.word())} does not fit field ${quote(field.name)} (TYPE ${field.type[0]}, SIZE ${field.type[1]}).`;
          if (this.axes.includes(field)) throw this.fault(misfit);
        }
      }
    }
    if (!endsRow(bytes[at])) throw this.wrongLength(bytes, start);
    // A row without a position is dropped, and may well say "nan" in its integer fields too.
    if (misfit && this.hasPosition(row)) throw this.fault(misfit);
    this.rows++;
    return at;
  }

  /** The colour is the bit pattern of the float, except that PCL and others print the integer itself under TYPE F. */
  private floatColour(): number {
    const { scanner } = this;
    if (Math.abs(scanner.value) < 2 ** 32 && scanner.isWrittenAsInteger()) return scanner.value;
    floatScratch[0] = scanner.valueForFloat32();
    return floatBits[0];
  }

  /** False if the field's type cannot hold the value. */
  private storeInteger({ field, kind, values }: Target, slot: number): boolean {
    const { scanner } = this;
    const { value } = scanner;
    if (!Number.isInteger(value)) return false;
    const integer = kind === INTEGER64 ? BigInt(scanner.isWrittenAsInteger() ? scanner.word() : value) : value;
    values[slot] = integer;
    return values[slot] === integer || ((value | 0) === value && isPackedColour(field));
  }

  private hasPosition(row: number): boolean {
    return this.axes.every((axis) => Number.isFinite(Number(this.columns.get(axis)?.[row])));
  }

  private notANumber(bytes: Uint8Array, rowStart: number): InputError {
    const { start, end } = this.scanner;
    if (endsRow(bytes[start])) return this.wrongLength(bytes, rowStart);
    const word = start === end ? String.fromCharCode(bytes[start]) : this.scanner.word();
    const hint = /[,;]/.test(word) ? " PCD has spaces between values and a point before decimals." : "";
    return this.fault(`${quote(word)} is not a number.${hint}`);
  }

  private wrongLength(bytes: Uint8Array, rowStart: number): InputError {
    const rest = bytes.subarray(rowStart);
    const text = new TextDecoder().decode(rest.subarray(0, rest.findIndex(endsRow)));
    const found = text.match(/[^ \t]+/g)?.length ?? 0;
    const expected = valuesPerRow(this.header.fields);
    const isCutOff = found < expected && this.rows + 1 < this.header.points && rest.length === text.length + 1;
    return this.fault(
      `${quote(text)} has ${counted(found, "value")}, but the header declares ${expected}.${isCutOff ? " The file is truncated." : ""}`,
    );
  }

  private fault(cause: string): InputError {
    return new InputError(`Line ${this.line}: ${cause}`);
  }
}

function skipBlanks(bytes: Uint8Array, start: number): number {
  let at = start;
  while (bytes[at] === SPACE || bytes[at] === TAB) at++;
  return at;
}

function endsRow(byte: number): boolean {
  return byte === LINE_FEED || byte === CARRIAGE_RETURN || byte === HASH;
}
