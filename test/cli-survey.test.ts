import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { beforeAll, describe, expect, it } from "vitest";
import { createCloud } from "../src/core/cloud/cloud.ts";
import { readCloud, writeCloud } from "../src/core/formats/formats.ts";
import { generateShape } from "../src/core/synthetic/shapes.ts";
import { at, load, put, putCloud, run, runJson } from "./command.ts";
import { essenceOf, fixtureAsLas, lasFile, UTM_WKT, wktRecord } from "./las-files.ts";

const E57 = Buffer.from("ASTM-E57");
const shape = (name, seed = 1) => generateShape(name, { seed, points: 800 });
const encode = async (name, cloud) => new Uint8Array(await writeCloud(name, cloud).arrayBuffer());

beforeAll(async () => {
  const zoo = { "README.txt": Buffer.from("Two animals"), "labels.csv": Buffer.from("id,name\n1,dog\n2,horse\n") };
  for (const name of ["dog", "horse"]) {
    zoo[`${name}/1.pcd`] = await encode("1.pcd", shape(name));
    zoo[`${name}/2.las.gz`] = gzipSync(await encode("2.las", shape(name, 2)));
  }
  for (const [path, content] of Object.entries(zoo)) put(`zoo/${path}`, content);
  put("zoo/backup.zip", zipSync(zoo));
  put("flat.zip", zipSync(zoo));
  put("wrapped.zip", zipSync({ zoo, __MACOSX: { zoo: { "._1.pcd": E57 } } }));
  put("one.zip", zipSync({ "scan.laz": readFileSync("test/fixtures/format-10.laz"), "README.txt": zoo["README.txt"] }));

  const empty = lasFile({ points: Buffer.alloc(20), records: [wktRecord(UTM_WKT)] });
  const { las } = await readCloud("utm.las", new Blob([empty]));
  const surveyed = Float64Array.from(shape("dog").positions, (value, index) => value + las.grid.offset[index % 3]);
  await putCloud("utm.las", createCloud("utm", surveyed, { las: { ...las, grid: undefined } }));
});

describe("LAS and LAZ", () => {
  it("convert unpacks a zip's one LAZ to the LAS that it came from", () => {
    expect(runJson("convert one.zip plain.las")).toMatchObject({ status: 0, lines: [{ points: 150 }] });
    expect(essenceOf(readFileSync(at("plain.las")))).toEqual(essenceOf(fixtureAsLas(10)));
  });

  it("info names the coordinate system, and an aligned scan takes the target's", async () => {
    expect(run("info utm.las").stdout).toContain("system   ETRS89 / UTM zone 32N");
    expect(runJson("register zoo/dog/1.pcd utm.las -o placed.las").lines[0].verdict).toBe("aligned");
    expect(runJson("info placed.las").lines[0].coordinateSystem).toBe("ETRS89 / UTM zone 32N");
  });
});

describe("folders and zips", () => {
  it("stand for their clouds, and each bad one has its line", async () => {
    put("mixed.zip", zipSync({ "a.e57": E57, "b.pcd": await encode("b.pcd", shape("dog")), "c.zip": zipSync({}) }));
    put("cut.zip", readFileSync(at("flat.zip")).subarray(0, 500));
    const { status, lines } = runJson("info zoo/dog mixed.zip cut.zip flat.zip/horse/2.las.gz");
    expect(status).toBe(1);
    expect(lines.map(({ file, points, error }) => [file.replaceAll("\\", "/"), points ?? error])).toEqual([
      ["zoo/dog/1.pcd", 800],
      ["zoo/dog/2.las.gz", 800],
      ["mixed.zip/a.e57", expect.stringMatching(/E57.*CloudCompare/)],
      ["mixed.zip/b.pcd", 800],
      ["mixed.zip/c.zip", expect.stringContaining("A zip inside a zip")],
      ["cut.zip", expect.stringContaining("cut short")],
      ["flat.zip/horse/2.las.gz", 800],
    ]);
  });

  it("give the same model, with or without a folder around the classes", () => {
    const models = ["zoo", "flat.zip", "wrapped.zip"].map((source) => {
      const { status, lines } = runJson(`train ${source} -o ${source}.psmodel --threads 1`);
      expect([status, lines[0].classes]).toEqual([0, ["dog", "horse"]]);
      return readFileSync(at(`${source}.psmodel`));
    });
    expect(models.map((model) => model.equals(models[0]))).toEqual([true, true, true]);
  });

  it("are merged as their scans", async () => {
    const scan = await encode("scan.las", shape("dog"));
    put("scans.zip", zipSync({ "1.las": scan, "2.las": scan }));
    expect(runJson("merge scans.zip -o merged.las").lines.map(({ verdict }) => verdict)).toEqual([
      "aligned",
      "aligned",
    ]);
    expect((await load("merged.las")).count).toBe(1600);
  });

  it("of several clouds are refused where one is needed, and are never written over", () => {
    expect(run("convert flat.zip out.pcd").stderr).toContain("4 point clouds, and one is needed here");
    expect(run("train flat.zip -o flat.zip").stderr).toContain("also an input");
  });
});
