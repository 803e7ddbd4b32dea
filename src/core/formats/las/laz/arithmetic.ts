/**
 * LAZ's adaptive arithmetic code, for the parts of a file that laz-perf does not hand over: the table of chunks, and
 * the items in `items.ts`. Every constant is fixed by the format.
 */

const LEAST_LENGTH = 2 ** 24;
const SYMBOL_BITS = 15;
const BIT_BITS = 13;
/** A symbol is looked up by the highest bits of its place in the distribution. */
const TABLE_SHIFT = 6;

export class SymbolModel {
  /** Where each symbol's share starts, out of 2^15. */
  readonly starts: Uint16Array;
  /** The symbol at the start of each stretch of 2^TABLE_SHIFT. */
  readonly table = new Uint8Array(2 ** (SYMBOL_BITS - TABLE_SHIFT));
  private readonly counts: Uint16Array;
  private total = 0;
  private cycle: number;
  private untilUpdate = 0;

  constructor(symbols: number) {
    this.starts = new Uint16Array(symbols + 1).fill(2 ** SYMBOL_BITS);
    this.counts = new Uint16Array(symbols).fill(1);
    this.cycle = symbols;
    this.update();
    this.cycle = this.untilUpdate = (symbols + 6) >> 1;
  }

  count(symbol: number): void {
    this.counts[symbol]++;
    if (--this.untilUpdate === 0) this.update();
  }

  private update(): void {
    const { counts, starts, table } = this;
    this.total += this.cycle;
    if (this.total > 2 ** SYMBOL_BITS) {
      this.total = 0;
      for (let symbol = 0; symbol < counts.length; symbol++) {
        counts[symbol] = (counts[symbol] + 1) >> 1;
        this.total += counts[symbol];
      }
    }
    const scale = Math.floor(2 ** 31 / this.total);
    for (let symbol = 0, sum = 0; symbol < counts.length; sum += counts[symbol++]) {
      starts[symbol] = Math.imul(scale, sum) >>> (31 - SYMBOL_BITS);
    }
    for (let stretch = 0, symbol = 0; stretch < table.length; stretch++) {
      while (starts[symbol + 1] <= stretch << TABLE_SHIFT) symbol++;
      table[stretch] = symbol;
    }
    this.cycle = this.untilUpdate = Math.min((5 * this.cycle) >> 2, (counts.length + 6) << 3);
  }
}

class BitModel {
  /** Out of 2^13. */
  shareOfZero = 2 ** (BIT_BITS - 1);
  private zeros = 1;
  private total = 2;
  private cycle = 4;
  private untilUpdate = 4;

  count(bit: number): void {
    this.zeros += 1 - bit;
    if (--this.untilUpdate > 0) return;
    this.total += this.cycle;
    if (this.total > 2 ** BIT_BITS) {
      this.zeros = (this.zeros + 1) >> 1;
      this.total = Math.max((this.total + 1) >> 1, this.zeros + 1);
    }
    this.shareOfZero = (this.zeros * Math.floor(2 ** 31 / this.total)) >>> (31 - BIT_BITS);
    this.cycle = this.untilUpdate = Math.min((5 * this.cycle) >> 2, 64);
  }
}

export interface StreamState {
  /** The coded number within an interval of `length`. */
  readonly value: number;
  readonly length: number;
  /** How many bytes have been read. */
  readonly position: number;
}

/**
 * LAZ has no checksums, but a sound stream is used up exactly with its last symbol. Its encoder ends on the last whole
 * byte within 2^24 of the interval's start or, if the interval is short, on the last two within 2^23.
 */
export function endsSoundly({ value, length, position }: StreamState, bytes: number): boolean {
  if (position !== bytes) return false;
  return length > 2 * LEAST_LENGTH ? value <= LEAST_LENGTH : value <= 2 ** 23 && value > 2 ** 23 - 2 ** 16;
}

/** Past the stream's end, zeros are read. */
export class ArithmeticDecoder implements StreamState {
  value = 0;
  length = 2 ** 32 - 1;
  position = 0;
  readonly bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
    while (this.position < 4) this.value = this.value * 256 + (bytes[this.position++] | 0);
  }

  readSymbol(model: SymbolModel): number {
    const { starts } = model;
    const unit = this.length >>> SYMBOL_BITS;
    const place = Math.min((this.value / unit) | 0, 2 ** SYMBOL_BITS - 1);
    let symbol = model.table[place >> TABLE_SHIFT];
    while (starts[symbol + 1] <= place) symbol++;
    const end = symbol + 2 === starts.length ? this.length | 0 : Math.imul(starts[symbol + 1], unit);
    this.narrow(Math.imul(starts[symbol], unit), end);
    model.count(symbol);
    return symbol;
  }

  readBit(model: BitModel): number {
    const split = model.shareOfZero * (this.length >>> BIT_BITS);
    const bit = Number(this.value >= split);
    this.narrow(bit ? split : 0, bit ? this.length : split);
    model.count(bit);
    return bit;
  }

  /** Up to 32 bits that no model predicts. */
  readRaw(bits: number): number {
    if (bits > 19) return this.readRaw(16) + this.readRaw(bits - 16) * 2 ** 16;
    const unit = this.length >>> bits;
    const raw = Math.floor(this.value / unit);
    this.narrow(raw * unit, (raw + 1) * unit);
    return raw >>> 0;
  }

  /** The ends count modulo 2^32. */
  private narrow(start: number, end: number): void {
    let value = (this.value - start) | 0;
    let length = (end - start) | 0;
    for (; length >>> 0 < LEAST_LENGTH; length <<= 8) value = (value << 8) | this.bytes[this.position++];
    this.value = value >>> 0;
    this.length = length >>> 0;
  }
}

/** 32-bit integers, each coded as its difference from a prediction: first the difference's bit length, then its bits. */
export class IntegerModel {
  private readonly bitLengths: SymbolModel[];
  private readonly zeroOrOne = new BitModel();
  /** By bit length, for up to the highest 8 bits. */
  private readonly highBits: SymbolModel[] = [];

  constructor(contexts = 1) {
    this.bitLengths = Array.from({ length: contexts }, () => new SymbolModel(33));
  }

  read(decoder: ArithmeticDecoder, prediction: number, context = 0): number {
    const bits = decoder.readSymbol(this.bitLengths[context]);
    if (bits === 0) return (prediction + decoder.readBit(this.zeroOrOne)) | 0;
    if (bits === 32) return (prediction - 2 ** 31) | 0;
    const rawBits = Math.max(bits - 8, 0);
    this.highBits[bits] ??= new SymbolModel(2 ** (bits - rawBits));
    const code = decoder.readSymbol(this.highBits[bits]) * 2 ** rawBits + (rawBits && decoder.readRaw(rawBits));
    return (prediction + (code >= 2 ** (bits - 1) ? code + 1 : code + 1 - 2 ** bits)) | 0;
  }
}
