import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { essenceOf, lasFile, noisyPoints, POINT_BYTES, UTM_WKT, wktRecord } from "../../../../test/las-files.ts";
import { hasPublicData, loadCloud } from "../../../../test/public-data.ts";
import { createCloud, fileCoordinates, findField } from "../../cloud/cloud.ts";
import { readCloud, writeCloud } from "../formats.ts";

const NAME = "scan.las";
const read = (bytes) => readCloud(NAME, new Blob([bytes]));
const write = async (cloud) => Buffer.from(await writeCloud(NAME, cloud).arrayBuffer());
const roundTrip = (cloud) => readCloud(NAME, writeCloud(NAME, cloud));
const twoPointsWith = (...fields) => createCloud(NAME, Float32Array.of(1, 2, 3, 4, 5, 6), { fields });
const field = (name, values, width = 1) => ({ name, width, values });

describe("a cloud from LAS", () => {
  it("goes back with the same bytes in every point, the same grid and the same system", () => {
    const triple = (value) => fc.tuple(value, value, value);
    const files = fc.record({
      format: fc.nat(10),
      extraBytes: fc.nat(3),
      count: fc.integer({ min: 1, max: 20 }),
      seed: fc.nat(),
      scale: triple(fc.constantFrom(1, 0.01, 0.00025, 1e-7, 1.16451354e-6, 2 ** -10)),
      offset: triple(fc.constantFrom(0, 5_800_000, -127.390661926409, 637_301.2)),
    });
    return fc.assert(
      fc.asyncProperty(files, async ({ count, seed, ...options }) => {
        const points = noisyPoints(count, POINT_BYTES[options.format] + options.extraBytes, seed);
        const file = lasFile({ ...options, points, records: [wktRecord(UTM_WKT)] });
        const cloud = await read(file);
        const written = await write(cloud);
        expect(essenceOf(written)).toEqual(essenceOf(file));
        const again = await read(written);
        expect([again.fields, again.las.system]).toEqual([cloud.fields, cloud.las.system]);
      }),
      { seed: 3 },
    );
  });

  it("is written block by block, with its bounds and its count of each return in the header", async () => {
    const points = Buffer.alloc(20 * 60_000);
    for (let point = 0; point < 60_000; point++) {
      points.writeInt32LE(point, 20 * point);
      points[20 * point + 14] = 1 + Number(point % 3 === 0);
    }
    const written = await write(await read(lasFile({ points })));
    expect(essenceOf(written).points.equals(points)).toBe(true);
    expect([107, 111, 115].map((at) => written.readUInt32LE(at))).toEqual([60_000, 40_000, 20_000]);
    expect([179, 187].map((at) => written.readDoubleLE(at))).toEqual([500_059.999, 500_000]);
  });

  it
    .skipIf(!hasPublicData)
    .each(["laspy/extra.laz", "laspy/simple.copc.laz", "laspy/1_4_w_evlr.laz", "pdal/mvk-thin.las"])(
    "%s keeps its fields and its records",
    async (file) => {
      const cloud = await loadCloud(`formats/las/${file}`);
      const { las, fields } = await roundTrip(cloud);
      expect(fields).toEqual(cloud.fields);
      expect({ ...las, identity: null }).toEqual({ ...cloud.las, identity: null });
    },
  );
});

describe("any other cloud", () => {
  it("keeps decimal coordinates exactly", () => {
    const millimetres = fc.array(fc.integer({ min: -2e9, max: 2e9 }), { minLength: 30, maxLength: 30 });
    return fc.assert(
      fc.asyncProperty(millimetres, fc.constantFrom(0, 701_362_000, 5_819_822_000), async (steps, zero) => {
        const coordinates = Float64Array.from(steps, (step) => (zero + step) / 1000);
        expect([...fileCoordinates(await roundTrip(createCloud(NAME, coordinates)))]).toEqual([...coordinates]);
      }),
      { seed: 4 },
    );
  });

  it("keeps other coordinates to a billionth or two of the cloud's size, at any size", () => {
    const shares = fc.array(fc.double({ min: 0, max: 1, noNaN: true }), { minLength: 12, maxLength: 12 });
    return fc.assert(
      fc.asyncProperty(shares, fc.integer({ min: -9, max: 30 }), fc.nat(1000), async (values, power, sizesAway) => {
        const coordinates = Float64Array.from(values, (share) => (sizesAway + share) * 10 ** power);
        const kept = fileCoordinates(await roundTrip(createCloud(NAME, coordinates)));
        for (const [at, value] of coordinates.entries())
          expect(Math.abs(kept[at] - value)).toBeLessThan(1.2e-9 * 10 ** power);
      }),
      { seed: 5 },
    );
  });

  it("keeps every field's values, whatever its name, type and width", () => {
    const arrays = [
      fc.int8Array,
      fc.uint8Array,
      fc.uint16Array,
      fc.int32Array,
      fc.bigInt64Array,
      fc.float32Array,
      fc.float64Array,
    ];
    const names = fc.constantFrom(
      "intensity",
      "classification",
      "scan_angle",
      "gps_time",
      "withheld",
      "höhe [m]",
      "label",
    );
    const fields = fc
      .tuple(names, fc.constantFrom(...arrays), fc.integer({ min: 1, max: 3 }))
      .chain(([name, array, width]) => {
        const fitting = name === "label" ? width : 1;
        return array({ minLength: 2 * fitting, maxLength: 2 * fitting }).map((values) => field(name, values, fitting));
      });
    const asText = ({ width, values }) => [width, ...Array.from(values, (value) => `${value}`)];
    return fc.assert(
      fc.asyncProperty(fc.uniqueArray(fields, { selector: ({ name }) => name }), async (given) => {
        const once = await roundTrip(twoPointsWith(...given));
        for (const cloud of [once, await roundTrip(once)]) {
          expect(given.map(({ name }) => asText(findField(cloud, name)))).toEqual(given.map(asText));
        }
      }),
      { seed: 6 },
    );
  });

  it("puts what fits into standard attributes, and gives other programs an intensity where it does not", async () => {
    const fitting = await write(
      twoPointsWith(field("Intensity", Float32Array.of(7, 900)), field("rgb", Uint32Array.of(0xff8000, 0))),
    );
    expect(essenceOf(fitting).format).toEqual([7, 36, 0]);
    expect([12, 30, 32].map((at) => essenceOf(fitting).points.readUInt16LE(at))).toEqual([7, 0xffff, 0x8080]);

    const shares = await write(twoPointsWith(field("intensity", Float32Array.of(0.25, 1))));
    expect(essenceOf(shares).points.readUInt16LE(12)).toBe(16_384);
    expect(shares.includes("intensity_exact")).toBe(true);
  });

  it("keeps alpha, colours as fractions, long and repeated names, and more columns than one record describes", async () => {
    const { fields } = await roundTrip(twoPointsWith(field("rgba", Uint32Array.of(0x80010203, 0))));
    expect(fields.slice(-2)).toEqual([
      field("rgb", Uint32Array.of(0xff010203, 0xff000000)),
      field("alpha", Uint8Array.of(128, 0)),
    ]);

    const channels = ["red", "green", "blue"].map((name, index) => field(name, Float32Array.of(index / 2, 1)));
    const long = field("ä".repeat(20), Int8Array.of(1, 2));
    const wide = field(
      "spin",
      Float32Array.from({ length: 800 }, (_, index) => index / 7),
      400,
    );
    const kept = (await roundTrip(twoPointsWith(...channels, long, long, wide))).fields.slice(-6);
    expect(kept).toEqual([
      ...channels,
      { ...long, name: "ä".repeat(16) },
      { ...long, name: `${"ä".repeat(15)}_2` },
      wide,
    ]);
  });
});
