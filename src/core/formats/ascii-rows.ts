import type { Cloud, FieldValues } from "../cloud/cloud.ts";
import { InputError } from "../errors.ts";
import { counted } from "../text.ts";
import { type ByteWindow, isLineEnd, startOfNextLine } from "./byte-window.ts";
import { DecimalScanner } from "./decimal.ts";
import { ARRAY_TYPES, type DeclaredField, isPackedColour, valuesPerRow } from "./declared-fields.ts";
import { quote, SPACE, TAB, truncated } from "./reading.ts";
import type { Slot } from "./slots.ts";

const HASH = 35;

/** How a field's words become values. */
const PADDING = 0;
const FLOAT32_AXIS = 1;
const FLOAT32 = 2;
const FLOAT64 = 3;
const FLOAT_COLOUR = 4;
const INTEGER = 5;
const INTEGER64 = 6;

interface Target extends Slot {
  readonly values: FieldValues;
  readonly kind: number;
  readonly width: number;
}

const floatScratch = new Float32Array(1);
const floatBits = new Uint32Array(floatScratch.buffer);

function kindOf({ field, values, isAxis }: Slot): number {
  if (!values) return PADDING;
  if (isAxis && values instanceof Float32Array) return FLOAT32_AXIS;
  if (isAxis || field.type === "F8") return FLOAT64;
  if (field.type === "F4") return isPackedColour(field) ? FLOAT_COLOUR : FLOAT32;
  return field.type.endsWith("8") ? INTEGER64 : INTEGER;
}

/** Refuses, before anything is allocated, a text that is too short for its rows. */
export function checkRowsFit(bodyBytes: number, fields: readonly DeclaredField[], rows: number): void {
  const rowValues = valuesPerRow(fields);
  // The shortest value is a digit and a separator.
  if (bodyBytes < 2 * rowValues * rows - 1) {
    throw truncated(counted(rows, "point"), `is too short for that many rows of ${counted(rowValues, "value")}`);
  }
}

/**
 * Coordinates that are declared float32 may be printed with more digits. Far from zero, float32 would collapse those
 * points into stripes, so the file is read again as doubles. Near zero it loses nothing of use.
 */
export async function readWithoutStripes(
  read: (keepsDigits: boolean) => Promise<{ cloud: Cloud; lostDigits: boolean }>,
): Promise<Cloud> {
  const { cloud, lostDigits } = await read(false);
  return lostDigits && cloud.origin.some((value) => value !== 0) ? (await read(true)).cloud : cloud;
}

/** Fills slots from text, a line a row. True if a coordinate has more digits than its float32 holds. */
export async function readAsciiRows(window: ByteWindow, slots: readonly Slot[], rows: number): Promise<boolean> {
  const parser = new RowParser(window, slots, rows);
  while (parser.row < rows) {
    const lines = await window.lines();
    if (lines.length === 0) throw truncated(counted(rows, "point"), `holds ${counted(parser.row, "point")}`);
    window.consume(parser.parse(lines));
  }
  return parser.lostDigits;
}

/** Refuses rows after those that the header promises. Wording a count loads locale data, so it waits for a fault. */
export async function checkTextEnds(window: ByteWindow, promised: () => string): Promise<void> {
  for (let lines = await window.lines(); lines.length > 0; lines = await window.lines()) {
    for (let at = 0; at < lines.length; at = startOfNextLine(lines, at), window.line++) {
      if (endsRow(lines[skipBlanks(lines, at)])) continue;
      throw new InputError(`Line ${window.line}: The file goes on after the ${promised()} that its header promises.`);
    }
    window.consume(lines.length);
  }
}

class RowParser {
  row = 0;
  lostDigits = false;
  private readonly window: ByteWindow;
  private readonly rows: number;
  private readonly targets: readonly Target[];
  private readonly scanner = new DecimalScanner();

  constructor(window: ByteWindow, slots: readonly Slot[], rows: number) {
    this.window = window;
    this.rows = rows;
    this.targets = slots.map((slot) => {
      const { field, values = new Uint8Array(), offset, stride, isAxis } = slot;
      return { field, values, offset, stride, isAxis, kind: kindOf(slot), width: field.width };
    });
  }

  /** Parses whole lines until they or the rows run out. Returns how many bytes that took. */
  parse(bytes: Uint8Array): number {
    this.scanner.bytes = bytes;
    let at = 0;
    for (; at < bytes.length && this.row < this.rows; this.window.line++) {
      at = skipBlanks(bytes, at);
      if (!endsRow(bytes[at])) at = this.parseRow(bytes, at);
      at = startOfNextLine(bytes, at);
    }
    return at;
  }

  /** Returns where the row's values end. */
  private parseRow(bytes: Uint8Array, start: number): number {
    const { scanner, targets, row } = this;
    let at = start;
    let misfit: string | undefined;
    for (let index = 0; index < targets.length; index++) {
      const { kind, values, offset, stride, width } = targets[index];
      for (let slot = offset + row * stride, end = slot + width; slot < end; slot++) {
        if (!scanner.scan(at) && (kind !== PADDING || endsRow(bytes[at]))) throw this.notANumber(bytes, start);
        at = skipBlanks(bytes, scanner.end);
        if (kind === FLOAT32_AXIS || kind === FLOAT32) {
          (values as Float32Array)[slot] = scanner.valueForFloat32();
          if (kind === FLOAT32_AXIS) this.lostDigits ||= scanner.exceedsFloat32();
        } else if (kind === FLOAT64) {
          (values as Float64Array)[slot] = scanner.value;
        } else if (kind === FLOAT_COLOUR) {
          (values as Uint32Array)[slot] = this.floatColour();
        } else if (kind !== PADDING && !this.storeInteger(targets[index], slot)) {
          const { name, type } = targets[index].field;
          const typeName = ARRAY_TYPES[type].name.replace(/Big|Array/g, "").toLowerCase();
          misfit ??= `${quote(scanner.word())} does not fit field ${quote(name)}, which is ${typeName}.`;
        }
      }
    }
    if (!endsRow(bytes[at])) throw this.wrongLength(bytes, start);
    // A row without a position is dropped, and may well say "nan" in its integer fields too.
    if (misfit && this.hasPosition(row)) throw this.fault(misfit);
    this.row++;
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
    return this.targets.every(({ isAxis, values, offset }) => !isAxis || Number.isFinite(values[3 * row + offset]));
  }

  private notANumber(bytes: Uint8Array, rowStart: number): InputError {
    const { start, end } = this.scanner;
    if (endsRow(bytes[start])) return this.wrongLength(bytes, rowStart);
    const word = start === end ? String.fromCharCode(bytes[start]) : this.scanner.word();
    const hint = /[,;]/.test(word) ? " The format has spaces between values and a point before decimals." : "";
    return this.fault(`${quote(word)} is not a number.${hint}`);
  }

  private wrongLength(bytes: Uint8Array, rowStart: number): InputError {
    const rest = bytes.subarray(rowStart);
    const text = new TextDecoder().decode(rest.subarray(0, rest.findIndex(endsRow)));
    const found = text.match(/[^ \t]+/g)?.length ?? 0;
    const expected = valuesPerRow(this.targets);
    const isCutOff = found < expected && this.row + 1 < this.rows && this.window.isLast;
    return this.fault(
      `${quote(text)} has ${counted(found, "value")}, but the header declares ${expected}.${isCutOff ? " The file is truncated." : ""}`,
    );
  }

  private fault(cause: string): InputError {
    return new InputError(`Line ${this.window.line}: ${cause}`);
  }
}

function skipBlanks(bytes: Uint8Array, start: number): number {
  let at = start;
  while (bytes[at] === SPACE || bytes[at] === TAB) at++;
  return at;
}

/** Zeros may pad the end of a file. */
function endsRow(byte: number): boolean {
  return isLineEnd(byte) || byte === HASH || byte === 0;
}
