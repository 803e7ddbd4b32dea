import { deepStrictEqual } from "node:assert";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  coordinatesOf,
  expectCutsRefused,
  expectDamageSurvived,
  expectRefusal,
  readParts,
  readVertices,
  valuesByName,
} from "../../../../test/files.ts";
import { boundsOf, centroidOf, fileCoordinates, pointAt } from "../../cloud/cloud.ts";

const lines = (rows, start = "") => rows.map((row) => `${start}${row.join(" ")}\n`).join("");
const off = (vertices, faces, keyword = "OFF") =>
  `${keyword}\n${vertices.length} ${faces.length} 0\n${lines(vertices)}${lines(faces.map((face) => [face.length, ...face]))}`;
const WRITERS = {
  "a.off": (vertices, faces) => [off(vertices, faces)],
  "a.obj": (vertices, faces) => [
    lines(vertices, "v "),
    lines(
      faces.map((face) => face.map((at) => at + 1)),
      "f ",
    ),
  ],
  "text.stl": (vertices, faces) => [
    "solid a\n",
    ...faces.map(
      (face) =>
        `facet normal 0 0 1\nouter loop\n${lines(
          face.map((at) => vertices[at]),
          "vertex ",
        )}endloop\nendfacet\n`,
    ),
    "endsolid",
  ],
  "binary.stl": (vertices, faces) => [
    "solid, but binary".padEnd(80),
    Uint32Array.of(faces.length),
    ...faces.flatMap((face) => [Float32Array.of(0, 0, 1, ...face.flatMap((at) => vertices[at])), "\0\0"]),
  ],
};
const SQUARE = [
  [0, 0, 0],
  [1, 0, 0],
  [1, 1, 0],
  [0, 1, 0],
];
const HALVES = [
  [0, 1, 2],
  [0, 2, 3],
];

describe.each(Object.entries(WRITERS))("%s", (name, write) => {
  it("gives back the vertices of any strip of triangles, and counts the faces", () => {
    const coordinate = fc.float({ min: -1e6, max: 1e6, noNaN: true }).map((value) => value + 0);
    const vertices = fc.uniqueArray(fc.tuple(coordinate, coordinate, coordinate), { minLength: 3, selector: String });
    const property = fc.asyncProperty(vertices, async (vertices) => {
      const faces = vertices.slice(2).map((_, at) => [at, at + 1, at + 2]);
      const cloud = await readVertices(name, ...write(vertices, faces));
      expect([coordinatesOf(cloud), cloud.mesh]).toEqual([
        vertices.flat(),
        { vertices: vertices.length, faces: faces.length },
      ]);
    });
    return fc.assert(property, { seed: 1, numRuns: 50 });
  });

  it("gives the same samples as the other formats", async () =>
    deepStrictEqual(
      { ...(await readParts(name, ...write(SQUARE, HALVES))), name: "a.off" },
      await readParts("a.off", off(SQUARE, HALVES)),
    ));

  // OBJ has no counts, so a cut between its lines cannot be seen.
  if (name !== "a.obj")
    it("is refused when cut short anywhere", () =>
      expectCutsRefused(name, new Blob(write(SQUARE, HALVES)), name === "a.off" ? 1 : 0));
  it("survives damage", () => expectDamageSurvived(name, new Blob(write(SQUARE, HALVES))));
});

describe("what a mesh file may hold", () => {
  it("OFF: counts glued to the keyword, comments, normals and colours", async () => {
    const cloud = await readVertices("a.off", "# made by hand\r\nCNOFF1 0 0\r\n\r\n1 2 3 0 0 1 9 8 7 255 # the point");
    expect(cloud.mesh).toBeUndefined();
    expect(valuesByName(cloud)).toMatchObject({ normal_z: [1], red: [9], blue: [7], alpha: [255] });
  });

  it("OBJ: every form of corner, negative numbers, continued lines and other statements", async () => {
    const text = `mtllib a.mtl\no thing\n${lines(SQUARE, "v ")}vt 0 0\nvn 0 0 1\ns off\nf 1/1 2/1/1 \\\n 3//1\nf -4 -2 -1\nl 1 2\n`;
    deepStrictEqual(await readParts("a.obj", text), await readParts("a.obj", ...WRITERS["a.obj"](SQUARE, HALVES)));
  });

  it("OBJ: normals only where they belong to the vertices", async () => {
    const text = `${lines(SQUARE.slice(1), "v ")}vn 1 0 0\nvn 0 1 0\nvn 0 0 1\n`;
    expect(valuesByName(await readVertices("a.obj", text, "f 1//1 2//2 3//3")).normal_y).toEqual([0, 1, 0]);
    expect((await readVertices("a.obj", text, "f 1//3 2//2 3//1")).fields).toEqual([]);
  });

  it.each([
    ["a.off", "OFF\n200000000 0 0\n", /limit is 100 million/],
    ["a.off", "OFF\n90000000 0 0\n1 2 3", /promises 90,000,000 vertices, but the file holds 1/],
    ["a.off", off(SQUARE, [[0, 1, 4]]), /Face 1 refers to a vertex that the file lacks/],
    ["a.obj", "v 1 2 3\nf 1 0 1", /Face 1 refers/],
    ["a.obj", "v 1 2 3\nv 1,5 2 3", /Line 2: "1,5" is not a number/],
    ["a.obj", "v 1 2 3\n4 5 6", /Line 2: "4 5 6" is not an OBJ statement/],
    ["a.obj", "v 1 2 3\nf 1 1", /Line 2: .* too few corners/],
    ["a.stl", new Blob([new Uint8Array(80), Uint32Array.of(4e9)]), /promises 4,000,000,000 triangles/],
  ])("%s: refusal %#", (name, content, cause) => expectRefusal(name, [content], cause));
});

describe("samples of a surface", () => {
  it("are even over large triangles and slivers alike, and keep survey digits", async () => {
    const fan = [[0, 1], [0, 0], [1, 0], ...Array.from({ length: 20 }, (_, at) => [1, 0.5 + (at + 1) / 40])];
    const cloud = await readParts(
      "a.off",
      off(
        fan.map(([x, y]) => [5e6 + x, y, 0]),
        [fan.map((_, at) => at)],
      ),
    );
    const counts = new Uint32Array(2500);
    for (let point = 0; point < cloud.count; point++) {
      const [x, y] = pointAt(cloud, point);
      counts[50 * Math.floor(50 * (x - 5e6)) + Math.floor(50 * y)]++;
    }
    // Random samples would stray from the mean of 40 by 20 or more.
    expect(Math.min(...counts)).toBeGreaterThanOrEqual(33);
    expect(Math.max(...counts)).toBeLessThanOrEqual(47);
  });

  it.each([1, -1])("stay inside a concave polygon, and face the way it is wound: %i", async (side) => {
    const corner = [
      [2, 1],
      [1, 1],
      [1, 2],
      [0, 2],
      [0, 0],
      [2, 0],
    ].map(([y, z]) => [0, side * y, z]);
    const cloud = await readParts("a.off", off(corner, [[0, 1, 2, 3, 4, 5]]));
    expect(centroidOf(fileCoordinates(cloud))).toEqual([
      0,
      expect.closeTo((side * 5) / 6, 3),
      expect.closeTo(5 / 6, 3),
    ]);
    expect(new Set(cloud.fields[0].values)).toEqual(new Set([side]));
  });

  it("have colours between those of their corners", async () => {
    const cloud = await readParts(
      "a.off",
      off(
        SQUARE.map(([x, y, z]) => [x, y, z, 200 * x, 0, 100 * y]),
        HALVES,
        "COFF",
      ),
    );
    const { red, blue } = valuesByName(cloud);
    const errors = red.map((_, at) =>
      Math.hypot(red[at] - 200 * pointAt(cloud, at)[0], blue[at] - 100 * pointAt(cloud, at)[1]),
    );
    expect(errors.every((error) => error < 0.71)).toBe(true);
  });

  it("leave out the faces of a vertex that is not finite", async () => {
    const cloud = await readParts("a.off", off(SQUARE.with(3, ["nan", 0, 0]), HALVES));
    expect(cloud.dropped).toBe(1);
    expect(centroidOf(cloud.positions)[0]).toBeCloseTo(2 / 3, 3);
  });

  it("are not taken from a scan, whose vertices are even already, unless a large face is among them", async () => {
    const grid = Array.from({ length: 6400 }, (_, at) => [at % 80, Math.floor(at / 80), 0]);
    const quads = grid.flatMap(([x, y], at) => (x < 79 && y < 79 ? [[at, at + 1, at + 81, at + 80]] : []));
    expect(await readParts("a.off", off(grid, quads))).toMatchObject({ count: 6400, fields: [] });
    const withWall = await readParts("a.off", off([...grid, [0, 0, 80]], [...quads, [0, 79, 6400]]));
    expect(withWall.count).toBe(100_000);
    expect(boundsOf(withWall.positions).max[2]).toBeGreaterThan(79);
  });
});
