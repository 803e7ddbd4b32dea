import { describe, expect, it } from "vitest";
import { lasFile, UTM_WKT, wktRecord } from "../../../test/las-files.ts";
import { readCloud, writeCloud } from "../formats/formats.ts";
import { requireAnalysable } from "./checks.ts";
import { createCloud, fileCoordinates, findField } from "./cloud.ts";
import { inSystemOf } from "./georeference.ts";
import { joinScans } from "./join.ts";
import { transformCloud } from "./pose.ts";
import { thinCloud } from "./thin.ts";

function survey({ wkt = UTM_WKT, ...options } = {}) {
  const points = Buffer.alloc(20 * 50);
  for (let at = 0; at < 150; at++) points.writeInt32LE((at * 7919) % 9973, 20 * Math.floor(at / 3) + 4 * (at % 3));
  return readCloud("tile.las", new Blob([lasFile({ points, records: [wktRecord(wkt)], ...options })]));
}

const roundTrip = (cloud) => readCloud("out.las", writeCloud("out.las", cloud));
const pose = ({ factor = 1, angle = 0, shift = [0, 0, 0] } = {}) => [
  [factor * Math.cos(angle), -factor * Math.sin(angle), 0, shift[0]],
  [factor * Math.sin(angle), factor * Math.cos(angle), 0, shift[1]],
  [0, 0, factor, shift[2]],
  [0, 0, 0, 1],
];
const join = (...clouds) =>
  joinScans(
    "all",
    clouds.map((cloud) => ({ cloud, pose: pose() })),
  );

async function expectPrecise(cloud) {
  const kept = fileCoordinates(await roundTrip(cloud));
  for (const [at, value] of fileCoordinates(cloud).entries()) expect(kept[at]).toBeCloseTo(value, 6);
}

describe("a LAS file's grid and coordinate system", () => {
  it("survive thinning", async () => {
    const cloud = await survey();
    const { las } = await roundTrip(thinCloud(cloud, 5));
    expect([las.grid, las.system]).toEqual([cloud.las.grid, cloud.las.system]);
  });

  it("survive a small shift, with every digit of it", async () => {
    const moved = transformCloud(await survey(), pose({ shift: [1.23456, -20, 3] }));
    expect(moved.las).toMatchObject({ grid: { scale: [0.001, 0.001, 0.01] }, system: { code: 25832 } });
    await expectPrecise(moved);
  });

  it("give way to a finer grid after a small turn", async () => {
    const moved = transformCloud(await survey(), pose({ angle: 1e-4 }));
    expect(moved.las.system.code).toBe(25832);
    await expectPrecise(moved);
  });

  it.each([
    ["kilometres", pose({ factor: 0.001 })],
    ["survey feet from feet", pose({ factor: (0.3048 * 3937) / 1200 })],
    ["a local origin", pose({ shift: [-500_000, -5_800_000, 0] })],
  ])("do not outlast a change to %s", async (_, change) => {
    const moved = transformCloud(await survey(), change);
    expect((await roundTrip(moved)).las.system).toBeUndefined();
    await expectPrecise(moved);
  });

  it("are kept in a join only where the clouds agree", async () => {
    const tile = await survey();
    const neighbour = await survey({
      offset: [501_000, 5_800_000, 0],
      wkt: UTM_WKT.replace("ETRS89 /", "Other words"),
    });
    expect(join(tile, neighbour).las).toMatchObject({ grid: tile.las.grid, system: tile.las.system });
    expect(join(tile, await survey({ wkt: UTM_WKT.replace("25832", "25833") })).las.system).toBeUndefined();
    await expectPrecise(join(tile, await survey({ scale: [1e-5, 1e-5, 1e-5] })));
  });

  it("pass to a cloud that is aligned to the file", async () => {
    const aligned = inSystemOf(createCloud("scan", Float64Array.of(500_000.5, 5_800_000.25, 1)), await survey());
    expect((await roundTrip(aligned)).las.system.code).toBe(25832);
  });

  it("decide whether a cloud is in degrees, whatever its shape", async () => {
    const flat = await survey({ wkt: 'GEOGCS["WGS 84"]', scale: [1e-6, 1e-6, 1e-6], offset: [9, 52, 0] });
    expect(() => requireAnalysable(flat, 3)).toThrow(/is WGS 84.*projected/);
    const mast = await survey({ scale: [1e-6, 1e-6, 0.01], offset: [9, 52, 0] });
    expect(() => requireAnalysable(mast, 3)).not.toThrow();
  });
});

it("a join of packed and 16-bit colour has one kind, with both as bright as before", () => {
  const point = (fields) => createCloud("point", Float32Array.of(0, 0, 0), { fields });
  const packed = point([{ name: "rgb", width: 1, values: Uint32Array.of(0xff0000) }]);
  const deep = point(["red", "green", "blue"].map((name) => ({ name, width: 1, values: Uint16Array.of(1000) })));
  expect([...findField(join(packed, deep), "red").values]).toEqual([65_535, 1000]);
});
