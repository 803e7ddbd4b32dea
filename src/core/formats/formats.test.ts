import { deepStrictEqual } from "node:assert";
import { openAsBlob, readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { expectedRows } from "../../../test/expected-table.ts";
import { coordinatesOf, expectRefusal, packed, readParts, readVertices } from "../../../test/files.ts";
import { dataPath, hasPublicData, loadCloud } from "../../../test/public-data.ts";
import { createCloud } from "../cloud/cloud.ts";
import { UsageError } from "../errors.ts";
import { ENCODINGS, readCloud, writeCloud } from "./formats.ts";
import { looksLikeCloud } from "./looks-like-cloud.ts";

const cloud = createCloud("SCAN.PCD", Float32Array.of(1, 2, 3, -4, 5, 6, 7, 8, 0));
const ROWS = "1 2 3\n-4 5 6\n7 8 0\n";
const MATRIX = "0 -1 0 10\n1 0 0 0\n0 0 1 0\n0 0 0 1\n";

describe("choosing the format", () => {
  it("goes by the extension, in any letter case, and writes binary unless told otherwise", async () => {
    const file = writeCloud("out.Pcd", cloud);
    expect(await file.text()).toContain("DATA binary\n");
    expect(await readCloud("SCAN.PCD", file)).toEqual(cloud);
    expect(await writeCloud("out.PLY", cloud).text()).toContain("binary_little_endian");
  });

  it.each([
    ["ply.pcd", [writeCloud("a.ply", cloud)]],
    ["pcd.bin", [writeCloud("a.pcd", cloud)]],
    ["las", [writeCloud("a.las", cloud)]],
    ["text.dat", [ROWS]],
    ["text.bin", [ROWS]],
    ["off.txt", [`OFF\n3 0 0\n${ROWS}`]],
    ["obj.ply", [ROWS.replace(/^(?=.)/gm, "v ")]],
    ["ptx.pts", [`1\n3\n0 0 0\n1 0 0\n0 1 0\n0 0 1\n1 0 0 0\n0 1 0 0\n0 0 1 0\n0 0 0 1\n${ROWS}`]],
    ["stl.bin", [new Uint8Array(80), Uint32Array.of(1, 0, 0, 0), cloud.positions, "\0\0"]],
  ])("reads %s by its content", async (name, parts) =>
    expect(coordinatesOf(await readVertices(name, ...parts))).toEqual([...cloud.positions]),
  );

  it.each([
    ["download.pcd", "<!DOCTYPE html>\n<html>", /web page/],
    ["large.ply", "version https://git-lfs.github.com/spec/v1\n", /git lfs pull/],
    ["project.bin", "CCB2....", /CloudCompare/],
    ["photo.jpg", "JFIF", /JPG is not supported. Clouds are read from PCD, PLY/],
    ["nothing.pcd", "", /empty/],
    ["pose.txt", MATRIX, /4×4 matrix, not a cloud/],
  ])("says what is wrong with %s", (name, text, cause) => expectRefusal(name, [text], cause));

  it.each([
    ["out.obj", undefined],
    ["out.txt", undefined],
    ["out.ply", "binary_compressed"],
    ["out.csv", "binary"],
    ["out.las", "ascii"],
  ])("refuses to write %s as %s", (name, encoding) =>
    expect(() => writeCloud(name, cloud, { encoding })).toThrow(UsageError),
  );
});

describe("what is taken from a folder", () => {
  const scan = Array.from({ length: 400 }, (_, at) => [10 + Math.sin(at / 9), -at / 50, -1.7, 0.25]).flat();

  it.each([
    ["cut.pcd", "?", true],
    ["points.txt", ROWS.repeat(2), true],
    ["points.csv", "X;Y;Z\n1,5;2;3\n", true],
    ["000.bin", packed("Float32", scan), true],
    ["cut.bin", packed("Float32", scan.slice(0, -1)), true],
    ["photo.jpg", ROWS.repeat(2), false],
    ["empty.txt", "", false],
    ["README.txt", "Scanned on 4 May 2024 at 10 by 2 people.\n", false],
    ["labels.csv", "id,width,height\n1,20,30\n2,25,35\n", false],
    ["detections.csv", "file,class,x,y,z,score\na.pcd,cat,1,2,3,0.5\n", false],
    ["pose.txt", MATRIX, false],
    ["trajectory.txt", "1 0 0 0.5 0 1 0 0.25 0 0 1 2\n".repeat(30), false],
    ["000.txt", "Car 0.00 0 -1.5 599.4 156.4 629.7 189.2 2.8 2.6 12.3 0.4 1.4 69.4 -1.5\n".repeat(9), false],
    ["junk.bin", Uint8Array.from({ length: 4096 }, (_, at) => (at * at * 31) % 251), false],
    ["junk.npy", "?", false],
  ])("%s: %j", async (name, content, isTaken) => expect(await looksLikeCloud(name, new Blob([content]))).toBe(isTaken));
});

describe.skipIf(!hasPublicData)("files that other programs wrote", () => {
  it.each(expectedRows().filter(({ refusal }) => !refusal))("$file reads back from every format", async ({ file }) => {
    const { mesh: _, ...loaded } = await readVertices(file, await openAsBlob(dataPath(`formats/${file}`)));
    for (const name of ["out.pcd", "out.ply"]) {
      for (const encoding of ENCODINGS.slice(0, name === "out.pcd" ? 3 : 2)) {
        const reread = await readParts(name, writeCloud(name, loaded, { encoding }));
        deepStrictEqual(reread, { ...loaded, name, dropped: 0 });
      }
    }
    deepStrictEqual(coordinatesOf(await readParts("out.csv", writeCloud("out.csv", loaded))), coordinatesOf(loaded));
  });

  it("reads one cloud alike in its three encodings", async () => {
    const [ascii, ...others] = await Promise.all(ENCODINGS.map((name) => loadCloud(`formats/pcd/pypcd4/${name}.pcd`)));
    for (const other of others) expect({ ...other, name: ascii.name }).toEqual(ascii);
  });

  it("keeps the vertices of a scan with faces, and samples a coarse mesh of the same thing", async () => {
    expect(await loadCloud("formats/ply/loadersgl/bunny.ply")).toMatchObject({ count: 34834, mesh: { faces: 69451 } });
    expect(await loadCloud("formats/obj/loadersgl/bunny.obj")).toMatchObject({ count: 100_000 });
  });

  it("takes KITTI's scans from its folders, and neither labels nor calibrations", async () => {
    for (const folder of ["velodyne", "label_2", "calib"]) {
      for (const name of readdirSync(dataPath(`labelled/kitti_object/${folder}`))) {
        const data = await openAsBlob(dataPath(`labelled/kitti_object/${folder}/${name}`));
        expect(await looksLikeCloud(name, data)).toBe(folder === "velodyne");
        if (folder === "velodyne") expect((await readCloud(name, data)).count).toBe(data.size / 16);
      }
    }
  });
});
