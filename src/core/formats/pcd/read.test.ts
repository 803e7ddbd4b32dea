import { describe, expect, it } from "vitest";
import { expectRefusal, valuesByName } from "../../../../test/files.ts";
import { fileCoordinates, pointAt } from "../../cloud/cloud.ts";
import { readCloud } from "../formats.ts";
import { compressLzf } from "./lzf.ts";

function header({ fields = "x y z", size = "4 4 4", type = "F F F", count = "", points = 1, data = "ascii" } = {}) {
  const counts = count || fields.replace(/\S+/g, "1");
  return `VERSION 0.7\nFIELDS ${fields}\nSIZE ${size}\nTYPE ${type}\nCOUNT ${counts}\nWIDTH ${points}\nHEIGHT 1\nPOINTS ${points}\nDATA ${data}\n`;
}

/** A header with one more field after x, y and z. */
const headerWith = (name, [letter, size], rest = {}) =>
  header({ fields: `x y z ${name}`, size: `4 4 4 ${size}`, type: `F F F ${letter}`, ...rest });

async function compressed(...blocks) {
  const unpacked = new Uint8Array(await new Blob(blocks).arrayBuffer());
  const packed = compressLzf(unpacked);
  return new Blob([Uint32Array.of(packed.length, unpacked.length), packed]);
}

const read = (...parts) => readCloud("scan.pcd", new Blob(parts));
const floats = (...values) => Float32Array.from(values);

describe("fields", () => {
  it("skips padding, which may repeat and leave values unaligned", async () => {
    const layout = { fields: "x y z _ intensity ring _", size: "4 4 4 1 4 2 1", type: "F F F U F U U" };
    const record = (base) => [floats(base, 2, 3), "....", floats(base / 2), Uint16Array.of(base), ".".repeat(11)];
    const start = header({ ...layout, count: "1 1 1 4 1 1 11", points: 2, data: "binary" });
    const cloud = await read(start, ...record(1), ...record(7));
    expect([...cloud.positions]).toEqual([1, 2, 3, 7, 2, 3]);
    expect(valuesByName(cloud)).toEqual({ intensity: [0.5, 3.5], ring: [1, 7] });
  });

  it("reads compressed data with or without a block for its padding", async () => {
    const start = header({ fields: "x _ y z", size: "4 4 4 4", type: "F U F F", data: "binary_compressed" });
    expect(pointAt(await read(start, await compressed(floats(1, 2, 3))), 0)).toEqual([1, 2, 3]);
    expect(pointAt(await read(start, await compressed(floats(1, 0, 2, 3))), 0)).toEqual([1, 2, 3]);
  });

  it("drops a field whose count is zero", async () => {
    expect((await read(headerWith("_", "U1", { count: "1 1 1 0" }), "1 2 3")).fields).toEqual([]);
  });

  it("finds the coordinates by name, in any order and letter case", async () => {
    const start = header({
      fields: "normal_x Z X Y",
      size: "4 4 4 4",
      type: "f f f f",
      points: 2,
      data: "binary_compressed",
    });
    const cloud = await read(start, await compressed(floats(0.5, -1, 3, 6, 1, 4, 2, 5)));
    expect([...cloud.positions]).toEqual([1, 2, 3, 4, 5, 6]);
    expect(valuesByName(cloud)).toEqual({ normal_x: [0.5, -1] });
  });

  it.each([
    ["U1", "255", Uint8Array.of(255)],
    ["B1", "1", Uint8Array.of(1)],
    ["I2", "-12.0", Int16Array.of(-12)],
    ["I8", "-9223372036854775807", BigInt64Array.of(-9223372036854775807n)],
    ["U8", "18446744073709551615", BigUint64Array.of(18446744073709551615n)],
    ["F8", "0.1", Float64Array.of(0.1)],
  ])("keeps a field of type %s in its own type", async (type, text, values) => {
    const fields = [{ name: "label", width: 1, values }];
    expect((await read(headerWith("label", type), `1 2 3 ${text}`)).fields).toEqual(fields);
    expect((await read(headerWith("label", type, { data: "binary" }), floats(1, 2, 3), values)).fields).toEqual(fields);
  });

  it("takes float32 fields and one row of points when the header does not say", async () => {
    expect(pointAt(await read("COLUMNS x y z\nPOINTS 1\nDATA binary\n", floats(1, 2, 3)), 0)).toEqual([1, 2, 3]);
  });
});

describe("packed colour", () => {
  it.each([
    ["F4", "4.2108e+06", 0x4a8080e0],
    ["U4", "1249935584", 0x4a8080e0],
    ["F4", "2.3418052e-38", 0x00ff0000],
    ["F4", "4294901760", 0xffff0000],
    ["I4", "-65536", 0xffff0000],
  ])("is decoded from text under type %s: %s", async (type, text, colour) => {
    expect((await read(headerWith("rgb", type), `1 2 3 ${text}`)).fields[0].values).toEqual(Uint32Array.of(colour));
  });

  it("keeps the bits, and the point, of a colour that is NaN as a float", async () => {
    const colour = Uint32Array.of(0xff800001);
    const cloud = await read(headerWith("rgb", "F4", { data: "binary" }), floats(1, 2, 3), colour);
    expect(cloud.fields[0].values).toEqual(colour);
  });
});

describe("coordinates", () => {
  const SURVEY = "701362.56 4485513.72 10.01\n701362.57 4485513.73 10.02\n";

  it.each(["8 8 8", "4 4 4"])("keeps survey points 1 cm apart, declared as SIZE %s", async (size) => {
    const cloud = await read(header({ size, points: 2 }), SURVEY);
    expect([...fileCoordinates(cloud)]).toEqual(SURVEY.trim().split(/\s/).map(Number));
    expect(cloud.positions[4] - cloud.positions[1]).toBeCloseTo(0.01, 8);
  });

  it("reads declared float32 as float32 near zero, however many digits are printed", async () => {
    const cloud = await read(header({ points: 2 }), "0.123456789012 0 0\n-1 1 1\n");
    expect(fileCoordinates(cloud)).toEqual(floats(0.123456789012, 0, 0, -1, 1, 1));
  });

  it("reads declared float32 as float32 far from zero, when the digits are those of a float32", async () => {
    const cloud = await read(header({ points: 2 }), "289814.16 0 0\n289814.62 0 0\n");
    expect([0, 1].map((index) => pointAt(cloud, index)[0])).toEqual([289814.15625, 289814.625]);
  });

  it("reads integer coordinates without loss", async () => {
    const cloud = await read(header({ size: "4 8 2", type: "I U I" }), "16777217 4294967297 -3");
    expect(pointAt(cloud, 0)).toEqual([16777217, 4294967297, -3]);
  });

  it("drops rows that are not finite from every field, and counts them", async () => {
    const rows = ["nan nan nan nan nan", "1 2 3 10 11", "4 -inf 6 20 21", "7 8 9 30 31", "0 0 NaN 40 41"];
    const cloud = await read(headerWith("pair", "U1", { count: "1 1 1 2", points: 5 }), rows.join("\n"));
    expect(cloud).toMatchObject({ count: 2, dropped: 3, positions: floats(1, 2, 3, 7, 8, 9) });
    expect(valuesByName(cloud)).toEqual({ pair: [10, 11, 30, 31] });
  });
});

describe("a file as people save it", () => {
  const TEXT = `${headerWith("label", "U1", { points: 2 })}1.5 2 3 7\n-4 5 6 8\n`;

  it.each([
    ["a byte order mark", `\ufeff${TEXT}`],
    ["CRLF", TEXT.replaceAll("\n", "\r\n")],
    ["CR", TEXT.replaceAll("\n", "\r")],
    ["tabs", TEXT.replaceAll(" ", "\t")],
    ["blank lines", `\n${TEXT.replaceAll("\n", "\n \n")}`],
    ["comments", TEXT.replaceAll("\n", " # remark\n# größer\n")],
    ["lower-case keywords", TEXT.toLowerCase()],
    ["indents and trailing spaces", TEXT.replaceAll("\n", "  \n  ")],
    ["no final line end", TEXT.trimEnd()],
    ["zeros after the end", `${TEXT}\0\0\0`],
  ])("reads the same with %s", async (_, text) => expect(await read(text)).toEqual(await read(TEXT)));

  it.each(["\n", "\r\n", "\r"])(
    "keeps a first binary byte that is a line feed, after lines that end in %j",
    async (end) => {
      const start = header({ size: "1 1 1", type: "U U U", data: "binary" }).replaceAll("\n", end);
      expect(pointAt(await read(start, Uint8Array.of(10, 2, 3, 0, 0)), 0)).toEqual([10, 2, 3]);
    },
  );
});

describe("an unusable file", () => {
  const many = { points: 40_000_000 };

  it.each([
    ["is not PCD", ["Dear diary\n"], /Not a PCD file: line 1 is "Dear diary"/],
    ["ends within its header", [header().slice(0, 40)], /truncated: its header has no DATA line/],
    ["lacks a DATA line", [header().replace("DATA ascii\n", ""), "1 2 3\n"], /Line 9: "1" is not a PCD keyword/],
    ["has no points", [header({ points: 0 })], /has no points/],
    ["has only NaN", [header(), "nan nan nan"], /of 1 row, none is finite/],
    ["lacks a coordinate", [header({ fields: "x y i" }), "1 2 3"], /no z field/],
    ["has two x", [headerWith("x", "F4"), "1 2 3 4"], /more than one x/],
    ["has an unknown type", [header({ type: "F F Q" }), "1 2 3"], /Field "z" has TYPE "Q"/],
    ["has an unknown encoding", [header({ data: "zip" })], /Line 9: DATA is "zip"/],
    ["has too few sizes", [header({ size: "4 4" }), "1 2 3"], /Line 3: SIZE has 2 values, not 3/],
    ["has a negative count", [header({ points: -1 })], /Line 6: WIDTH has "-1"/],
    ["repeats a keyword", [`POINTS 2\n${header()}`], /Line 9: POINTS is given twice/],
    ["contradicts itself", [header().replace("HEIGHT 1", "HEIGHT 2")], /WIDTH 1 times HEIGHT 2 is not POINTS 1/],
    ["has a short viewpoint", [`VIEWPOINT 0 0 0\n${header()}`], /Line 1: VIEWPOINT has 3 values, not 7/],
    ["has a word for a value", [header({ points: 2 }), "1 2 3\r\n\r\n4 five 6"], /Line 12: "five" is not a number/],
    ["has decimal commas", [header(), "1,5 2 3"], /Line 10: "1,5" is not a number.* point before decimals/],
    ["has a short row", [header({ points: 2 }), "1.0 2.0\n4 5 6"], /Line 10: "1.0 2.0" has 2 values/],
    ["has a long row", [header(), "1 2 3 4"], /Line 10: "1 2 3 4" has 4 values, but the header declares 3/],
    ["has extra rows", [header(), "1 2 3\n4 5 6"], /Line 11: The file goes on after the 1 point/],
    ["lacks rows", [header({ points: 2 }), "1.25 2.25 3.25\n"], /promises 2 points, but the file holds 1 point/],
    ["overflows a byte", [headerWith("label", "U1"), "1 2 3 256"], /Line 10: "256" does not fit field "label"/],
    ["has a fraction for an integer", [headerWith("label", "I8"), "1 2 3 0.5"], /"0.5" does not fit/],
    ["has a point beyond float32", [header({ size: "8 8 8" }), "1e300 0 0"], /Point 1 lies at 1e\+300/],
    ["promises more text", [header(many), "1 2 3"], /Truncated: the header promises 40,000,000 points/],
    ["promises more records", [header({ ...many, data: "binary" }), floats(1, 2, 3)], /holds 1 point/],
    [
      "promises more than could unpack",
      [header({ ...many, data: "binary_compressed" }), Uint32Array.of(4, 12 * many.points, 0)],
      /does not fit the 40,000,000 points/,
    ],
    ["is past the limit in points", [header({ points: 100_000_001 })], /the limit is 100 million/],
    ["is past the limit in bytes", [headerWith("wide", "F8", { count: "1 1 1 999999999" })], /the limit is 4 GB/],
  ])("is refused, with its name and the cause, when it %s", (_, parts, cause) =>
    expectRefusal("scan.pcd", parts, cause),
  );
});
