import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  coordinatesOf,
  expectCutsRefused,
  expectDamageSurvived,
  expectRefusal,
  packed,
  readParts,
  valuesByName,
} from "../../../../test/files.ts";

const NAME = "scan.npy";
const TYPES = {
  f4: "Float32",
  f8: "Float64",
  i1: "Int8",
  i2: "Int16",
  u2: "Uint16",
  i4: "Int32",
  u4: "Uint32",
  i8: "BigInt64",
};

function header(type, shape, isFortran = false, version = 1) {
  const text = `{'descr': ${type}, 'fortran_order': ${isFortran ? "True" : "False"}, 'shape': (${shape}), }\n`;
  return new Blob([
    Uint8Array.of(0x93),
    "NUMPY",
    Uint8Array.of(version, 0),
    packed(version === 1 ? "Uint16" : "Uint32", [text.length]),
    text,
  ]);
}

describe("NumPy arrays", () => {
  it("read exactly in any type, byte order, memory order and version", () => {
    const rows = fc.array(fc.array(fc.nat(100), { minLength: 5, maxLength: 5 }), { minLength: 1, maxLength: 9 });
    const property = fc.asyncProperty(
      rows,
      fc.constantFrom(...Object.keys(TYPES)),
      fc.boolean(),
      fc.boolean(),
      fc.constantFrom(1, 2, 3),
      async (rows, type, isBig, isFortran, version) => {
        const columns = [0, 1, 2, 3, 4].map((column) => rows.map((row) => row[column]));
        const start = header(`'${isBig ? ">" : "<"}${type}'`, [rows.length, 5], isFortran, version);
        const cloud = await readParts(NAME, start, packed(TYPES[type], (isFortran ? columns : rows).flat(), isBig));
        expect(coordinatesOf(cloud)).toEqual(rows.flatMap((row) => row.slice(0, 3)));
        expect(cloud.fields.map(({ values }) => Array.from(values, Number))).toEqual(columns.slice(3));
      },
    );
    return fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it("may be an image of points, or have a point a column", async () => {
    const image = await readParts(NAME, header("'<f4'", [2, 1, 3]), Float32Array.of(1, 2, 3, NaN, NaN, NaN));
    expect([coordinatesOf(image), image.dropped]).toEqual([[1, 2, 3], 1]);
    const wide = await readParts(
      NAME,
      header("'<f4'", [3, 40]),
      new Float32Array(120).map((_, at) => at),
    );
    expect(coordinatesOf(wide).slice(0, 6)).toEqual([0, 40, 80, 1, 41, 81]);
  });

  it("may be float16", async () => {
    const cloud = await readParts(
      NAME,
      header("'<f2'", [2, 4]),
      Uint16Array.of(0x3c00, 0xc100, 1, 0x7bff, 0x7c00, 0, 0, 0),
    );
    expect([coordinatesOf(cloud), valuesByName(cloud), cloud.dropped]).toEqual([
      [1, -2.5, 2 ** -24],
      { intensity: [65504] },
      1,
    ]);
  });

  it("may be structured, with gaps, text and fields of several values", async () => {
    const type = "[('tag', '<U1'), ('z', '>f8'), ('X', '<f4'), ('', '|V2'), ('y', '<i2'), ('pair', '|u1', (2,))]";
    const record = [
      "a\0\0\0",
      packed("Float64", [0.1], true),
      Float32Array.of(1),
      "..",
      Int16Array.of(-2),
      Uint8Array.of(7, 8),
    ];
    const cloud = await readParts(NAME, header(type, "1,"), ...record);
    expect([coordinatesOf(cloud), valuesByName(cloud)]).toEqual([[1, -2, 0.1], { pair: [7, 8] }]);
  });

  it.each([
    ["'<f4'", "12,", /shape 12\. A cloud has/],
    ["'<f4'", [6, 2], /shape 6×2/],
    ["'<f4'", [480, 640], /as an image has/],
    ["'|u1'", [2, 2, 3], /as an image has/],
    ["'|O'", [1, 3], /pickled/],
    ["'<c8'", [1, 3], /type "<c8"/],
    ["[('x', '<f4'), ('y', '<f4')]", "1,", /no z field/],
    ["'<f4'", [9e7, 3], /promises 90,000,000 points, but the file holds 5/],
    ["'<f4'", [4, 4], /4×4 matrix/],
  ])("of type %s and shape %s are refused", (type, shape, cause) =>
    expectRefusal(NAME, [header(type, shape), new Float32Array(16).map((_, at) => Number(at % 5 === 0))], cause),
  );

  const file = new Blob([header("'<f8'", [2, 3]), Float64Array.of(1, 2, 3, 4, 5, 6)]);
  it("are refused when cut short anywhere", () => expectCutsRefused(NAME, file));
  it("survive damage", () => expectDamageSurvived(NAME, file));
});
