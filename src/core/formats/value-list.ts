import type { ArrayType } from "./declared-fields.ts";

type Numbers = Uint8Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

const FIRST_BLOCK = 64;
const LARGEST_BLOCK = 1 << 16;

/** Numbers whose count is not known beforehand, held in blocks of the narrowest type that loses nothing. */
export class ValueList {
  length = 0;
  private readonly blocks: Numbers[] = [];
  private open = new Float64Array(FIRST_BLOCK);
  private filled = 0;
  private least = 0;
  private most = 0;
  private areIntegers = true;
  private areFloat32 = true;

  push(value: number): void {
    if (this.filled === this.open.length) this.closeBlock();
    this.open[this.filled++] = value;
    this.length++;
  }

  /** All the numbers in one array, of the narrowest type that loses nothing. This empties the list. */
  finish(): Numbers {
    this.closeBlock();
    return this.finishAs(this.narrowestType()) as Numbers;
  }

  finishAsFloats(): Float32Array | Float64Array {
    this.closeBlock();
    return this.finishAs(this.areFloat32 ? Float32Array : Float64Array) as Float32Array | Float64Array;
  }

  /** `Type` is not one of 64-bit integers. */
  finishAs(Type: ArrayType): Numbers {
    this.closeBlock();
    const values = new Type(this.length) as Numbers;
    let at = 0;
    for (const block of this.blocks.splice(0)) {
      values.set(block, at);
      at += block.length;
    }
    return values;
  }

  private closeBlock(): void {
    const values = this.open.subarray(0, this.filled);
    if (this.areIntegers || this.areFloat32) this.survey(values);
    const block = new (this.narrowestType())(values.length) as Numbers;
    block.set(values);
    this.blocks.push(block);
    if (this.filled === this.open.length && this.filled < LARGEST_BLOCK) this.open = new Float64Array(2 * this.filled);
    this.filled = 0;
  }

  private survey(values: Float64Array): void {
    let { least, most, areIntegers, areFloat32 } = this;
    for (let at = 0; at < values.length; at++) {
      const value = values[at];
      if (value < least) least = value;
      if (value > most) most = value;
      if (Math.floor(value) !== value || Object.is(value, -0)) areIntegers = false;
      if (Math.fround(value) !== value && !Number.isNaN(value)) areFloat32 = false;
    }
    Object.assign(this, { least, most, areIntegers, areFloat32 });
  }

  private narrowestType(): ArrayType {
    const { least, most } = this;
    if (this.areIntegers && least >= 0 && most < 2 ** 32) {
      return most < 2 ** 8 ? Uint8Array : most < 2 ** 16 ? Uint16Array : Uint32Array;
    }
    if (this.areIntegers && least >= -(2 ** 31) && most < 2 ** 31) return Int32Array;
    return this.areFloat32 ? Float32Array : Float64Array;
  }
}
