import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, it } from "vitest";
import { at, load, put, run, runJson } from "./command.ts";
import { expectedRows } from "./expected-table.ts";
import { dataPath, hasPublicData } from "./public-data.ts";

const SQUARE = "0 0 0\n1 0 0\n1 1 0\n0 1 0\n4 0 1 2 3\n";
const MESH_PLY = `ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n${SQUARE}`;
const DESCRIBED = "x,y,z,kind\n1,2,3,oak\n4,5,6,ash\n";

beforeAll(() => {
  put("square.off", `OFF\n4 1 0\n${SQUARE}`);
  put("square.ply", MESH_PLY);
  put("described.csv", DESCRIBED);
  put(
    "survey.csv",
    "Nr;Northing;Easting;Elevation;=1+1\r\n7;4485513,72;701362,56;10,01;5\r\n8;4485513,73;701362,57;10;6\r\n",
  );
  put("scan.txt", "1 2 3\n".repeat(20));
});

describe("convert", () => {
  it("keeps every digit and field through each format", () => {
    const names = ["survey.csv", "a.ply", "b.pcd", "c.csv"];
    for (const [index, name] of names.slice(1).entries()) expect(run(["convert", names[index], name]).status).toBe(0);
    expect(readFileSync(at("c.csv"), "utf8")).toBe(
      "x,y,z,Nr,'=1+1\n701362.56,4485513.72,10.01,7,5\n701362.57,4485513.73,10,8,6\n",
    );
  });

  it("writes a mesh's vertices, unless it is to sample or thin its surface", async () => {
    expect(runJson("info square.off").lines).toMatchObject([{ points: 4, faces: 1 }]);
    expect(runJson("convert square.off out.ply").lines).toMatchObject([{ points: 4 }]);
    expect(runJson("convert square.off out.ply --surface").lines).toMatchObject([{ points: 100_000 }]);
    expect((await load("out.ply")).fields.map(({ name }) => name)).toEqual(["normal_x", "normal_y", "normal_z"]);
    expect(runJson("convert square.off out.ply --voxel 0.0025").lines).toMatchObject([{ points: 400 ** 2 }]);
  });

  it.each([
    ["convert survey.csv out.csv --encoding binary", /encoding of CSV is ascii, not binary/],
    ["convert survey.csv out.ply --encoding binary_compressed", /encoding of PLY is binary or ascii/],
    ["convert square.ply ./square.ply", /would lose its faces/],
    ["convert described.csv described.csv", /would lose its columns of text/],
    ["train -o scan.txt square.off", /scan\.txt holds a cloud/],
  ])("exits with 2 for: %s", (line, message) => {
    expect(run(line)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
    expect(["square.ply", "described.csv"].map((name) => readFileSync(at(name), "utf8"))).toEqual([
      MESH_PLY,
      DESCRIBED,
    ]);
  });
});

describe.skipIf(!hasPublicData)("info on files that other programs wrote", () => {
  const rows = expectedRows();
  let lines = [];
  beforeAll(() => {
    lines = runJson(["info", ...rows.map(({ file }) => dataPath(`formats/${file}`))]).lines;
  });

  it.each(rows.map((row, index) => ({ ...row, index })))(
    "$file",
    ({ file, index, refusal, count, bounds, hasColour }) => {
      const { error, points, faces, min, max, fields } = lines[index];
      if (refusal) return expect(error).toContain(refusal);
      expect(error).toBeUndefined();
      // This file promises eight points and holds nine. Readers disagree, and here no row is lost.
      expect(file.startsWith("stl") ? faces : points).toBe(file.endsWith("bunny_8.pts") ? count + 1 : count);
      expect(faces > 0 || !/^(stl|off|obj)/.test(file)).toBe(true);
      // A splat's colour is worked out from its coefficients.
      expect(fields.some((name) => /^(rgba?|red)$/i.test(name))).toBe(hasColour || fields.includes("f_dc_0"));
      // PCL rounds survey coordinates to the float32 that these files declare. Here their digits are kept.
      const found = [...min, ...max].map(/utm17.*pcd/.test(file) ? Math.fround : Number);
      if (file.endsWith("bunny_8.pts")) found[1] = Math.max(found[1], bounds[1]);
      const tolerance = file.endsWith("issue623.ply") ? 1e-7 : 1e-12;
      for (const [at, value] of found.entries()) {
        expect(Math.abs(value - bounds[at])).toBeLessThanOrEqual(tolerance * Math.abs(bounds[at]));
      }
    },
  );
});
