import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { DecimalScanner, formatFloat32, formatFloat64 } from "./decimal.ts";

const RUNS = { seed: 1, numRuns: 3000 };

function scan(text) {
  const scanner = new DecimalScanner();
  scanner.bytes = new TextEncoder().encode(`${text}\n`);
  return scanner.scan(0) ? scanner : undefined;
}

const digits = (minLength, maxLength) =>
  fc.string({ unit: fc.constantFrom(..."0123456789"), minLength, maxLength, size: "max" });

describe("reading numbers", () => {
  it("gives the double that Number gives", () => {
    const exponent = fc.option(fc.integer({ min: -40, max: 40 }));
    const text = fc
      .tuple(fc.constantFrom("", "-", "+"), digits(1, 10), digits(0, 14), exponent)
      .map(([sign, whole, fraction, power]) => `${sign}${whole}.${fraction}${power === null ? "" : `e${power}`}`);
    fc.assert(
      fc.property(text, (word) => Object.is(scan(word).value, Number(word))),
      { ...RUNS, numRuns: 20_000 },
    );
  });

  it("gives back any double from 17 or 19 digits, as C and NumPy print them", () => {
    const doubles = fc.tuple(fc.double({ min: 1, max: 10, noNaN: true }), fc.integer({ min: -300, max: 300 }));
    fc.assert(
      fc.property(doubles, fc.constantFrom(16, 18, 25), ([mantissa, power], decimals) => {
        const value = mantissa * 10 ** power;
        return scan(value.toExponential(decimals)).value === value;
      }),
      { ...RUNS, numRuns: 20_000 },
    );
  });

  it.each([
    [".5", 0.5],
    ["5.", 5],
    ["1E+3", 1000],
    ["-0", -0],
    ["9007199254740993", 9007199254740992],
    ["9007199254740993.01", 9007199254740994],
    ["4503599627370497.5", 4503599627370498],
    ["1e999", Infinity],
    ["NaN", NaN],
    ["-nan(ind)", NaN],
    ["1.#QNAN", NaN],
    ["-inf", -Infinity],
    ["Infinity", Infinity],
  ])("reads %s", (text, value) => expect(scan(text).value).toBe(value));

  it.each(["", "-", ".", "e5", "1e", "1e+", "1.2.3", "1,5", "0x10", "12m", "--1", "nano"])("refuses %j", (text) =>
    expect(scan(text)).toBeUndefined(),
  );

  it("rounds once to float32, where rounding through a double would go the other way", () => {
    const float = (text) => Math.fround(scan(text).valueForFloat32());
    // 1 + 2^-24 is 1.000000059604644775390625, halfway between two floats.
    expect(float("1.000000059604644775390625")).toBe(1);
    expect(float("1.000000059604644775390626")).toBe(1 + 2 ** -23);
    expect(float("-1.000000178813934326171874")).toBe(-1 - 2 ** -23);
  });
});

describe("printing numbers", () => {
  it("prints a float32 so that it reads back exactly, and as a float32", () => {
    const floats = fc.oneof(
      fc.float(),
      fc.integer().map((value) => Math.fround(value / 1000)),
    );
    fc.assert(
      fc.property(floats, (value) => {
        const scanner = scan(formatFloat32(value));
        return Object.is(Math.fround(scanner.valueForFloat32()), value) && !scanner.exceedsFloat32();
      }),
      RUNS,
    );
  });

  it("prints a double so that it reads back exactly", () => {
    fc.assert(
      fc.property(fc.double(), (value) => Object.is(scan(formatFloat64(value)).value, value)),
      RUNS,
    );
  });

  it("leaves out the digits that a float32 does not need", () => {
    expect([0.1, -12.5, 300].map((value) => formatFloat32(Math.fround(value)))).toEqual(["0.1", "-12.5", "300"]);
  });
});
