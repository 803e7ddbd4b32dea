import { longDecimal, POWERS_OF_TEN } from "./long-decimal.ts";
import { SPACE } from "./reading.ts";

const HASH = 35;
const PLUS = 43;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const LOWER_E = 101;
const LOWER_I = 105;
const LOWER_N = 110;
const LOWER_A = 97;
const LOWER_CASE_BIT = 32;

const DECIMAL = /^[+-]?(?=\.?\d)(\d*)\.?(\d*)(?:e([+-]?\d+))?$/i;
const decoder = new TextDecoder();

/** A decimal number, `nan` or `inf` as C and C++ libraries print them; undefined for any other text. */
export function parseDecimal(text: string): number | undefined {
  if (DECIMAL.test(text)) return Number(text);
  if (/^[+-]?(nan(\(\w*\))?|1\.#(qnan|snan|ind)0*)$/i.test(text)) return NaN;
  if (/^[+-]?(inf(inity)?|1\.#inf0*)$/i.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  return undefined;
}

/** Reads numbers straight from the bytes of a text, correctly rounded. The text must end with a blank or a line end. */
export class DecimalScanner {
  bytes: Uint8Array = new Uint8Array(0);
  /** The last word read is `bytes[start..end)`. */
  start = 0;
  end = 0;
  value = 0;
  /** The word's last digit counts units of 10^exponent. */
  exponent = 0;
  private readonly decimalMark: number;
  /** By byte. */
  private readonly endsWord = new Uint8Array(256).fill(1, 0, SPACE + 1);

  /** Blanks and control characters end a word, and so does each of `separators`. */
  constructor(decimalMark: "." | "," = ".", separators = "") {
    this.decimalMark = decimalMark.charCodeAt(0);
    for (const separator of separators) this.endsWord[separator.charCodeAt(0)] = 1;
  }

  /** Reads the word at `start` into `value`. False if it is not a number. */
  scan(start: number): boolean {
    const { bytes } = this;
    const sign = bytes[start];
    const firstDigit = sign === MINUS || sign === PLUS ? start + 1 : start;
    let at = firstDigit;
    let mantissa = 0;
    let exponent = 0;
    let digit = bytes[at] - ZERO;
    for (; digit >= 0 && digit <= 9; digit = bytes[++at] - ZERO) mantissa = mantissa * 10 + digit;
    let hasDigits = at > firstDigit;
    if (digit === this.decimalMark - ZERO) {
      const firstDecimal = ++at;
      for (digit = bytes[at] - ZERO; digit >= 0 && digit <= 9; digit = bytes[++at] - ZERO) {
        mantissa = mantissa * 10 + digit;
      }
      exponent = firstDecimal - at;
      hasDigits ||= exponent < 0;
    }
    const digitsEnd = at;
    if ((bytes[at] | LOWER_CASE_BIT) === LOWER_E) {
      const exponentSign = bytes[++at];
      if (exponentSign === MINUS || exponentSign === PLUS) at++;
      const firstExponentDigit = at;
      let written = 0;
      for (digit = bytes[at] - ZERO; digit >= 0 && digit <= 9; digit = bytes[++at] - ZERO) {
        written = Math.min(written * 10 + digit, 99_999);
      }
      exponent += exponentSign === MINUS ? -written : written;
      hasDigits &&= at > firstExponentDigit;
    }
    this.start = start;
    this.end = at;
    this.exponent = exponent;
    if (!hasDigits || !this.endsWord[bytes[at]]) return this.scanWord();
    let magnitude: number;
    if (mantissa > Number.MAX_SAFE_INTEGER || Math.abs(exponent) > 22) {
      magnitude = longDecimal(bytes, firstDigit, digitsEnd, exponent) ?? Math.abs(Number(this.word()));
    } else {
      // Both operands are exact, so the one rounding is the correct one (Clinger 1990).
      magnitude = exponent < 0 ? mantissa / POWERS_OF_TEN[-exponent] : mantissa * POWERS_OF_TEN[exponent];
    }
    this.value = sign === MINUS ? -magnitude : magnitude;
    return true;
  }

  /** Of the words that are not digits, only the spellings of NaN and infinity are numbers. */
  private scanWord(): boolean {
    const { bytes, endsWord, end: firstOther } = this;
    let end = firstOther;
    while (!endsWord[bytes[end]]) end++;
    this.end = end;
    this.value = NaN;
    const first = bytes[firstOther] | LOWER_CASE_BIT;
    const second = bytes[firstOther + 1] | LOWER_CASE_BIT;
    const beginsAsNan = first === LOWER_N && second === LOWER_A;
    // Half the rows of a depth image can be "nan".
    if (beginsAsNan && end - this.start === 3 && bytes[end - 1] === LOWER_N) return true;
    if (!beginsAsNan && first !== LOWER_I && first !== HASH) return false;
    const value = parseDecimal(this.word());
    this.value = value ?? NaN;
    return value !== undefined;
  }

  /** The last word read; a number has a point before its decimals. */
  word(): string {
    const text = decoder.decode(this.bytes.subarray(this.start, this.end));
    return this.decimalMark === POINT ? text : text.replace(",", ".");
  }

  /** Whether the word has only digits after its sign. */
  isWrittenAsInteger(): boolean {
    for (let at = this.start; at < this.end; at++) {
      const byte = this.bytes[at];
      if (byte === this.decimalMark || byte > ZERO + 9) return false;
    }
    return true;
  }

  /** Whether the word has digits that printing a float32 cannot give. */
  exceedsFloat32(): boolean {
    const { value, exponent } = this;
    const error = Math.abs(Math.fround(value) - value);
    return (exponent <= 0 && exponent >= -22 ? error * POWERS_OF_TEN[-exponent] : error / 10 ** exponent) > 0.501;
  }

  /**
   * The value, fit for narrowing to float32. Rounding twice goes wrong only when the double lands exactly between two
   * floats; it is then moved one step towards the decimal.
   */
  valueForFloat32(): number {
    const { value } = this;
    return isBetweenFloats(value) ? value * (1 + compareMagnitudes(this.word(), value) * Number.EPSILON) : value;
  }
}

function isBetweenFloats(value: number): boolean {
  const nearest = Math.fround(value);
  const mirrored = value + (value - nearest);
  return Math.fround(mirrored) === mirrored && nearest !== value && Number.isFinite(nearest);
}

/** The exact sign of |decimal| - |midpoint|. A midpoint of two floats is a multiple of 2^-150. */
function compareMagnitudes(decimal: string, midpoint: number): number {
  const [, whole, fraction, written = "0"] = DECIMAL.exec(decimal) as RegExpExecArray;
  const exponent = Number(written) - fraction.length;
  const left = (BigInt(whole + fraction) << 150n) * 10n ** BigInt(Math.max(exponent, 0));
  const right = BigInt(Math.abs(midpoint) * 2 ** 150) * 10n ** BigInt(Math.max(-exponent, 0));
  return Math.sign(Number(left - right));
}

/** The shortest text that reads back as this double, in the spelling that C reads. */
export function formatFloat64(value: number): string {
  if (Number.isFinite(value)) return Object.is(value, -0) ? "-0" : String(value);
  return Number.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
}

/** A short text that reads back as this float32: 0.1 rather than 0.10000000149011612. */
export function formatFloat32(value: number): string {
  const magnitude = Math.abs(value);
  if (magnitude > 1e-13 && magnitude < 2 ** 24) {
    const decimalsOfSixDigits = 5 - Math.floor(Math.log10(magnitude));
    for (let decimals = Math.max(decimalsOfSixDigits, 0); decimals <= decimalsOfSixDigits + 3; decimals++) {
      const rounded = Math.round(value * POWERS_OF_TEN[decimals]) / POWERS_OF_TEN[decimals];
      if (Math.fround(rounded) === value && !isBetweenFloats(rounded)) return String(rounded);
    }
  }
  return formatFloat64(value);
}
