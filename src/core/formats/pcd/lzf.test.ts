import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compressLzf, LzfDecoder } from "./lzf.ts";

const text = (bytes) => new TextDecoder().decode(bytes);

describe("LZF", () => {
  it("unpacks literals, a short match and a long match that overlaps itself", () => {
    const { output } = new LzfDecoder().decode(Uint8Array.of(2, 97, 98, 99, 0b001_00000, 2, 0b111_00000, 1, 0));
    expect(text(output)).toBe(`abcabc${"c".repeat(10)}`);
  });

  it("refuses a match that reaches before the start", () => {
    expect(() => new LzfDecoder().decode(Uint8Array.of(0, 97, 0b001_00000, 1))).toThrow(/before its start/);
  });

  it("unpacks what it packed, wherever the stream is cut in two", () => {
    const runs = fc.array(fc.tuple(fc.string({ maxLength: 50, size: "max" }), fc.nat(300)), { maxLength: 6 });
    fc.assert(
      fc.property(runs, fc.nat(), (pieces, cut) => {
        const original = pieces.map(([piece, times]) => piece.repeat(times)).join("");
        const packed = compressLzf(new TextEncoder().encode(original));
        const decoder = new LzfDecoder();
        const { consumed, output } = decoder.decode(packed.subarray(0, cut % (packed.length + 1)));
        expect(text(output) + text(decoder.decode(packed.subarray(consumed)).output)).toBe(original);
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  it("packs a constant to about an eightieth", () => {
    expect(compressLzf(new Uint8Array(80_000)).length).toBeLessThan(1000);
  });
});
