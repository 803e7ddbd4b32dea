import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { FIXTURE_FORMATS, fixtureAsLas, lasFile, noisyPoints, UTM_WKT, wktRecord } from "../../../../test/las-files.ts";
import { dataPath, hasPublicData, loadCloud } from "../../../../test/public-data.ts";
import { requireAnalysable } from "../../cloud/checks.ts";
import { boundsOf, fileCoordinates, findField, pointAt } from "../../cloud/cloud.ts";
import { InputError } from "../../errors.ts";
import { readCloud } from "../formats.ts";

const read = (bytes) => readCloud("scan.las", new Blob([bytes]));
const contentOf = (cloud) => ({ coordinates: fileCoordinates(cloud), fields: cloud.fields });
const firstValues = ({ fields }) => Object.fromEntries(fields.map(({ name, values }) => [name, values[0]]));
const fixture = (format) => readFileSync(`test/fixtures/format-${format}.laz`);

function descriptor(name, type, { options = 0, scale = 0, offset = 0 } = {}) {
  const bytes = Buffer.alloc(192);
  bytes.set([type, options], 2);
  bytes.write(name, 4);
  bytes.writeDoubleLE(scale, 112);
  bytes.writeDoubleLE(offset, 136);
  return bytes;
}

describe("LAS", () => {
  it("an old point gives its coordinates to the digit, and every attribute", async () => {
    const points = Buffer.alloc(28);
    for (const [axis, stored] of [-1, 19_822_652, 1234].entries()) points.writeInt32LE(stored, 4 * axis);
    points.set([0x10, 0x27, 0b1_0_011_010, 0b1_0_1_00110, -7, 9, 44, 1], 12);
    points.writeDoubleLE(123.5, 20);
    const cloud = await read(lasFile({ format: 1, minor: 0, points }));
    expect(pointAt(cloud, 0)).toEqual([499_999.999, 5_819_822.652, 12.34]);
    expect(firstValues(cloud)).toEqual({
      ...{ intensity: 10_000, return_number: 2, number_of_returns: 3, scan_direction_flag: 0, edge_of_flight_line: 1 },
      ...{ classification: 6, synthetic: 1, key_point: 0, withheld: 1, scan_angle: -7, user_data: 9 },
      ...{ point_source_id: 300, gps_time: 123.5 },
    });
  });

  it("an extended point has more returns and classes, a channel, and its angle in degrees", async () => {
    const points = Buffer.alloc(30);
    points.set([0xc9, 0b0_1_10_1010, 200], 14);
    points.writeInt16LE(-2500, 18);
    expect(firstValues(await read(lasFile({ format: 6, points })))).toMatchObject({
      ...{ return_number: 9, number_of_returns: 12, synthetic: 0, key_point: 1, withheld: 0, overlap: 1 },
      ...{ scanner_channel: 2, scan_direction_flag: 1, edge_of_flight_line: 0, classification: 200, scan_angle: -15 },
    });
  });

  it("the depth of colour is decided once for a file", async () => {
    const withReds = (...reds) => {
      const points = Buffer.alloc(26 * reds.length);
      for (const [point, red] of reds.entries()) points.writeUInt16LE(red, 26 * point + 20);
      return read(lasFile({ format: 2, points }));
    };
    for (const factor of [1, 256, 257]) {
      expect([...findField(await withReds(255 * factor, factor), "rgb").values]).toEqual([0xffff0000, 0xff010000]);
    }
    expect([...findField(await withReds(65_000, 200), "red").values]).toEqual([65_000, 200]);
  });

  it("extra bytes have their names, types, scales and widths, also where no record describes them", async () => {
    const content = Buffer.concat([
      descriptor("echo width", 4, { options: 8 | 16, scale: 0.1, offset: 5 }),
      descriptor("intensity", 1),
      descriptor("pair", 12),
    ]);
    const points = Buffer.concat([Buffer.alloc(20), Buffer.from([3, 0, 7, 255, 2, 8, 9])]);
    const { fields } = await read(
      lasFile({ extraBytes: 7, points, records: [{ owner: "LASF_Spec", id: 4, content }] }),
    );
    expect(fields.slice(-4)).toEqual([
      { name: "echo width", width: 1, values: Float64Array.of(5.3) },
      { name: "intensity_2", width: 1, values: Uint8Array.of(7) },
      { name: "pair", width: 2, values: Int8Array.of(-1, 2) },
      { name: "extra_bytes", width: 2, values: Uint8Array.of(8, 9) },
    ]);
  });

  it.each([
    [UTM_WKT, { name: "ETRS89 / UTM zone 32N", code: 25832, isGeographic: false }],
    ['COMPD_CS["NAD83 + height",GEOGCS["NAD83"],VERT_CS["NAVD88"]]', { name: "NAD83 + height", isGeographic: true }],
    ['GEODCRS["WGS 84",CS[ellipsoidal,3],ID["EPSG",4979]]', { code: 4979, isGeographic: true }],
    ['PROJCRS["Grid",BASEGEOGCRS["WGS 84"]]', { name: "Grid", isGeographic: false }],
  ])("names the system %s", async (wkt, system) => {
    const { las } = await read(lasFile({ points: Buffer.alloc(20), records: [wktRecord(wkt)] }));
    expect(las.system).toMatchObject(system);
  });

  it("refuses a count past the limit from the header", async () => {
    const file = fixture(10);
    file.writeBigUInt64LE(10n ** 10n, 247);
    await expect(read(file)).rejects.toThrow(/10,000,000,000 points; the limit/);
  });
});

describe.each(FIXTURE_FORMATS)("LAZ of point format %i", (format) => {
  it("holds what was compressed", async () => {
    expect(contentOf(await read(fixture(format)))).toEqual(contentOf(await read(fixtureAsLas(format))));
  });

  it("is refused when bytes among its compressed points are overwritten, and the next file still reads", async () => {
    const file = fixture(format);
    const firstStream = file.readUInt32LE(96) + 8 + file.readUInt16LE(105);
    for (let at = firstStream; at < firstStream + 600; at += 37) {
      const damaged = Buffer.from(file);
      damaged.set(noisyPoints(1, 16, at), at);
      await expect(read(damaged)).rejects.toThrow(/damaged: compressed points 1 to 64/);
    }
    expect((await read(file)).count).toBe(150);
  });
});

describe.each([
  ["LAS", lasFile({ format: 7, points: noisyPoints(20, 36), records: [wktRecord(UTM_WKT)] })],
  ...FIXTURE_FORMATS.map((format) => [`LAZ ${format}`, fixture(format)]),
])("%s", (_, file) => {
  it("is refused when cut short anywhere", () =>
    fc.assert(
      fc.asyncProperty(fc.integer({ min: 4, max: file.length - 1 }), async (length) => {
        await expect(read(file.subarray(0, length))).rejects.toThrow(/Truncated/);
      }),
      { seed: 1, examples: [[file.length - 1]] },
    ));

  it("gives a finite cloud or an InputError with any bytes changed", () => {
    const place = fc.oneof(
      fc.nat(500),
      fc.nat(file.length - 1),
      fc.integer({ min: file.length - 30, max: file.length - 1 }),
    );
    return fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(place, fc.nat(255)), { minLength: 1, maxLength: 3 }), async (changes) => {
        const damaged = Buffer.from(file);
        for (const [at, byte] of changes) damaged[at] = byte;
        const outcome = await read(damaged).catch((error) => error);
        if (outcome instanceof Error) expect(outcome).toBeInstanceOf(InputError);
        else expect(outcome.positions.every(Number.isFinite)).toBe(true);
      }),
      { seed: 2, numRuns: 150 },
    );
  });
});

describe.skipIf(!hasPublicData)("public files", () => {
  const table = hasPublicData ? readFileSync(dataPath("formats/expected.tsv"), "utf8") : "";
  const rows = table.split("\n").map((line) => line.split("\t"));

  it.each(rows.filter(([file]) => file.startsWith("las/")))("%s is %s", async (file, status, count, ...rest) => {
    if (status !== "ok") return expect(loadCloud(`formats/${file}`)).rejects.toThrow("no points");
    const cloud = await loadCloud(`formats/${file}`);
    const { min, max } = boundsOf(fileCoordinates(cloud));
    expect(cloud.count).toBe(Number(count));
    for (const [index, value] of [...min, ...max].entries()) expect(value).toBeCloseTo(Number(rest[index]), 8);
    expect(Boolean(findField(cloud, "rgb") ?? findField(cloud, "red"))).toBe(rest[6] === "yes");
  });

  it.each(["laspy/simple", "laspy/1_4_w_evlr", "loadersgl/pdrf6-1.4", "loadersgl/pdrf7-v4-1.4", "loadersgl/pdrf8-1.4"])(
    "%s.laz equals its LAS in every field",
    async (name) => {
      const [laz, las] = await Promise.all(["laz", "las"].map((end) => loadCloud(`formats/las/${name}.${end}`)));
      expect(contentOf(laz)).toEqual(contentOf(las));
    },
  );

  it("a cloud in degrees is read, but not analysed", async () => {
    const cloud = await loadCloud("formats/las/pdal/epsg_4326.las");
    expect(() => requireAnalysable(cloud, 3)).toThrow(/coordinate system is WGS 84.*projected/);
  });

  it.each(rows.filter(([file]) => file.startsWith("e57/")))("%s is named, with a way to convert it", (file) =>
    expect(loadCloud(`formats/${file}`)).rejects.toThrow(/E57 .*CloudCompare.*pdal translate/),
  );
});
