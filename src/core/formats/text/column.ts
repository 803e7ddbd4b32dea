import type { FieldValues } from "../../cloud/cloud.ts";
import { ValueList } from "../value-list.ts";

/** The numbers of a column whose type the file does not give. */
export class Column {
  /** Whether any cell had a number, and whether any had a word. */
  hasNumbers = false;
  hasWords = false;
  private readonly values = new ValueList();
  /** What each whole number too long for a double has over its double. */
  private remainders: ValueList | undefined;

  push(value: number): void {
    this.values.push(value);
    this.remainders?.push(0);
  }

  /** For a whole number that a double may not hold, such as a time in nanoseconds. */
  pushLong(digits: string): void {
    const value = Number(digits);
    this.remainders ??= new ValueList();
    while (this.remainders.length < this.values.length) this.remainders.push(0);
    this.values.push(value);
    this.remainders.push(Number(BigInt(digits) - BigInt(value)));
  }

  finish(): FieldValues {
    const values = this.values.finish();
    const remainders = this.remainders?.finish();
    if (!remainders || !values.every(Number.isInteger)) return values;
    const integers = new (values.some((value) => value < 0) ? BigInt64Array : BigUint64Array)(values.length);
    for (let row = 0; row < values.length; row++) {
      const integer = BigInt(values[row]) + BigInt(remainders[row]);
      integers[row] = integer;
      if (integers[row] !== integer) return values;
    }
    return integers;
  }
}
