import { InputError } from "../../errors.ts";
import { DecimalScanner } from "../../formats/decimal.ts";
import { quote, readBytes, SPACE } from "../../formats/reading.ts";

const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];

/** Says which numbers may stand in a part of the file. */
export interface Rule {
  readonly allows: (value: number) => boolean;
  /** Completes "where there should be". */
  readonly expected: string;
}

export function wholeNumber(least: number, most: number): Rule {
  return {
    allows: (value) => Number.isInteger(value) && value >= least && value <= most,
    expected: `a whole number from ${least} to ${most}`,
  };
}

/** The numbers of a model file, one after the other, with any blanks and line ends between them. */
export class ModelText {
  private readonly name: string;
  private readonly scanner = new DecimalScanner();
  private at: number;

  /** Reads up to `length` bytes. `name` is the file's, for messages. */
  static async open(name: string, data: Blob, length: number): Promise<ModelText> {
    // The scanner needs a blank after the last number.
    return new ModelText(name, await readBytes(new Blob([data.slice(0, length), " "]), 0, length + 1));
  }

  private constructor(name: string, bytes: Uint8Array) {
    this.name = name;
    this.scanner.bytes = bytes;
    this.at = BYTE_ORDER_MARK.every((byte, index) => bytes[index] === byte) ? BYTE_ORDER_MARK.length : 0;
  }

  damaged(cause: string): InputError {
    return new InputError(`${this.name}: the PCL model is damaged: ${cause}.`);
  }

  isAtEnd(): boolean {
    const { bytes } = this.scanner;
    while (bytes[this.at] <= SPACE) this.at++;
    return this.at >= bytes.length;
  }

  /** `part` names the part of the file, for messages. */
  next(part: string, { allows, expected }: Rule): number {
    const { scanner } = this;
    if (this.isAtEnd()) throw this.damaged(`it is cut short in its ${part}`);
    const isAllowed = scanner.scan(this.at) && allows(scanner.value);
    this.at = scanner.end;
    if (isAllowed) return scanner.value;
    if (this.isAtEnd()) throw this.damaged(`it is cut short in its ${part}, and ends with ${quote(scanner.word())}`);
    throw this.damaged(`there is ${quote(scanner.word())} in its ${part}, where there should be ${expected}`);
  }

  take(count: number, part: string, rule: Rule): Float32Array {
    const values = new Float32Array(count);
    for (let index = 0; index < count; index++) values[index] = this.next(part, rule);
    return values;
  }
}
