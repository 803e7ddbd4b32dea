import { deepStrictEqual } from "node:assert";
import fc from "fast-check";
import { PLYLoader } from "three/addons/loaders/PLYLoader.js";
import { describe, expect, it } from "vitest";
import {
  anyCloud,
  coordinatesOf,
  expectCutsRefused,
  expectDamageSurvived,
  expectRefusal,
  packed,
  readParts,
  readVertices,
  valuesByName,
} from "../../../../test/files.ts";
import { createCloud } from "../../cloud/cloud.ts";
import { writeCloud } from "../formats.ts";

const NAME = "scan.ply";
const XYZ = "property float x\nproperty float y\nproperty float z";
const FACE = "property list uchar int vertex_indices";
const FORMATS = ["ascii", "binary_little_endian", "binary_big_endian"];
const header = (format, ...lines) => `ply\nformat ${format} 1.0\n${lines.join("\n")}\nend_header\n`;
const read = (...parts) => readVertices(NAME, ...parts);
/** Rows of runs of numbers, each run with its type. */
const body = (format, ...rows) =>
  rows.flatMap((row) =>
    format === "ascii"
      ? `${row.flatMap(([, ...values]) => values).join(" ")}\n`
      : row.map(([type, ...values]) => packed(type, values, format.includes("big"))),
  );
const point = (...values) => [["Float32", ...values]];
const face = (...corners) => [
  ["Uint8", corners.length],
  ["Int32", ...corners],
];
const square = (format) => [
  header(format, "element vertex 4", XYZ, "element face 2", FACE),
  ...body(format, point(0, 0, 0), point(1, 0, 0), point(1, 1, 0), point(0, 1, 0), face(0, 1, 2), face(0, 2, 3)),
];

describe.each(FORMATS)("reading %s", (format) => {
  it.each([
    ["char", "Int8", -5],
    ["uint8", "Uint8", 250],
    ["short", "Int16", -300],
    ["ushort", "Uint16", 65000],
    ["int32", "Int32", -70000],
    ["uint", "Uint32", 4e9],
    ["int64", "BigInt64", -(2 ** 40)],
    ["float", "Float32", 0.5],
    ["double", "Float64", 4485513.72],
  ])("takes %s for a coordinate and for a field", async (word, type, value) => {
    const properties = ["v", "z", "x", "y"].map((name) => `property ${word} ${name}`);
    const cloud = await read(
      header(format, "element vertex 1", ...properties),
      ...body(format, [[type, value, 3, value, 2]]),
    );
    expect(coordinatesOf(cloud)).toEqual([value, 2, 3]);
    expect(cloud.fields[0].values.constructor.name).toBe(`${type}Array`);
    expect(Number(cloud.fields[0].values[0])).toBe(value);
  });

  it("takes elements in any order, and passes over those it has no use for", async () => {
    const start = header(
      format,
      "element face 1",
      "property uchar flag",
      FACE,
      "element edge 1",
      "property list short double w",
      "element vertex 3",
      XYZ,
    );
    const rows = [
      [["Uint8", 9], ...face(0, 1, 2)],
      [
        ["Int16", 2],
        ["Float64", 1, 2],
      ],
      point(0, 0, 0),
      point(1, 0, 0),
      point(0, 1, 0),
    ];
    const cloud = await read(start, ...body(format, ...rows));
    expect(cloud).toMatchObject({ count: 3, mesh: { vertices: 3, faces: 1 } });
    expect(coordinatesOf(cloud)).toEqual([0, 0, 0, 1, 0, 0, 0, 1, 0]);
  });

  it("keeps a vertex's list as a wide field if it has one length", async () => {
    const start = header(
      format,
      "element vertex 2",
      XYZ,
      "property list uchar int pair",
      "property list uchar int views",
    );
    const cloud = await read(
      start,
      ...body(format, [...point(1, 2, 3), ...face(7, 8), ...face(1)], [...point(4, 5, 6), ...face(9, 10), ...face()]),
    );
    expect(coordinatesOf(cloud)).toEqual([1, 2, 3, 4, 5, 6]);
    expect(cloud.fields).toEqual([{ name: "pair", width: 2, values: Int32Array.of(7, 8, 9, 10) }]);
  });

  it("unrolls strips so that all triangles face one way", async () => {
    const start = header(format, "element vertex 4", XYZ, "element tristrips 1", FACE);
    const corners = [point(0, 0, 0), point(1, 0, 0), point(0, 1, 0), point(1, 1, 0)];
    const cloud = await readParts(NAME, start, ...body(format, ...corners, face(0, 1, 2, 3, -1, 0, 1, 2)));
    expect(cloud.mesh.faces).toBe(3);
    expect(new Set(cloud.fields[2].values)).toEqual(new Set([1]));
  });

  it("reads faces that run across many chunks", async () => {
    const faces = 150_000;
    const [one] = square(format);
    const rows = new Blob(body(format, face(0, 1, 2), face(0, 1, 2, 3)));
    const many = Buffer.concat(Array(faces / 2).fill(new Uint8Array(await rows.arrayBuffer())));
    const cloud = await read(one.replace("face 2", `face ${faces}`), ...square(format).slice(1, 5), many);
    expect(cloud.mesh.faces).toBe(faces);
  });

  it("refuses a mesh that is cut short anywhere", () =>
    expectCutsRefused(NAME, new Blob(square(format)), format === "ascii" ? 1 : 0));
  it("survives damage", () => expectDamageSurvived(NAME, new Blob(square(format))));
});

describe("reading", () => {
  it.each(["\n", "\r\n", "\r"])("keeps a first byte that is a line feed, after lines that end in %j", async (end) => {
    const start = header(FORMATS[1], "element vertex 1", XYZ.replaceAll("float", "uchar")).replaceAll("\n", end);
    expect(coordinatesOf(await read(start, Uint8Array.of(10, 13, 10)))).toEqual([10, 13, 10]);
  });

  it("keeps survey points apart although they are declared float", async () => {
    const cloud = await read(
      header("ascii", "element vertex 2", XYZ),
      "701362.56 4485513.72 1\n701362.57 4485513.73 1",
    );
    expect(coordinatesOf(cloud)).toEqual([701362.56, 4485513.72, 1, 701362.57, 4485513.73, 1]);
  });

  it("drops rows that are not finite, and gives normals and colours their usual names", async () => {
    const names = ["nx", "ny", "nz", "diffuse_red", "diffuse_green", "diffuse_blue"];
    const start = header("ascii", "element vertex 3", XYZ, ...names.map((name) => `property float ${name}`));
    const cloud = await read(start, "nan nan nan 1 1 1 1 1 1\n1 2 3 0 0 1 4 5 6\n1 inf 3 1 1 1 1 1 1\n");
    expect(cloud.dropped).toBe(2);
    expect(valuesByName(cloud)).toEqual({
      normal_x: [0],
      normal_y: [0],
      normal_z: [1],
      red: [4],
      green: [5],
      blue: [6],
    });
  });

  it("gives Gaussian splats a colour", async () => {
    const start = header("ascii", "element vertex 1", XYZ, ...[0, 1, 2].map((index) => `property float f_dc_${index}`));
    expect(valuesByName(await read(start, "1 2 3 9 1 -9"))).toMatchObject({ red: [255], green: [199], blue: [0] });
  });

  it("takes the viewpoint from PCL's camera", async () => {
    const camera = ["view_p", "x_axis", "y_axis", "z_axis"].flatMap((name) =>
      [..."xyz"].map((axis) => `property float ${name}${axis}`),
    );
    const cloud = await read(
      header("ascii", "element vertex 1", XYZ, "element camera 1", ...camera),
      "1 2 3\n4 5 6 -1 0 0 0 -1 0 0 0 1",
    );
    expect(cloud.viewpoint).toEqual({ position: [4, 5, 6], orientation: [0, 0, 0, 1] });
  });

  it.each([
    [["hello"], /Not a PLY file/],
    [[header("zip", "element vertex 1", XYZ)], /Line 2: The format is "zip"/],
    [[header("ascii", "element vertex 1", XYZ.replace("float z", "real z"))], /Line 6: "real" is not a PLY type/],
    [[header("ascii", "element vertex 1", XYZ.replace(" z", " w")), "1 2 3"], /no z property/],
    [[header("ascii", "element face 1", FACE)], /no vertex element/],
    [[header("ascii", "element vertex 100000001", XYZ)], /limit is 100 million/],
    [[header(FORMATS[1], "element vertex 90000000", XYZ)], /promises 90,000,000 points, but the file holds 0/],
    [[header("ascii", "element vertex 1", XYZ), "1 2 3\n4 5 6"], /Line 9: The file goes on after the 1 point/],
    [[square("ascii").join("").replace("3 0 2 3", "3 0 2 4")], /Face 2 refers to a vertex that the file lacks/],
    [
      [square(FORMATS[1])[0].replace("face 2", "face 4000000000"), ...square(FORMATS[1]).slice(1)],
      /4,000,000,000 faces, but the file holds 2/,
    ],
  ])("names the cause for file %#", (parts, cause) => expectRefusal(NAME, parts, cause));
});

describe.each(["ascii", "binary"])("writing %s", (encoding) => {
  const write = (cloud) => writeCloud(NAME, cloud, { encoding });
  const twoPointsWith = (rest) => createCloud(NAME, Float32Array.of(1, 2, 3, 4, 5, 6), rest);
  const expectRoundTrip = async (cloud) => {
    expect(await read(write(cloud))).toEqual(cloud);
  };
  const channels = (Type, ...values) =>
    ["red", "green", "blue"].map((name, index) => ({ name, width: 1, values: Type.of(values[index], 0) }));

  it("any cloud reads back exactly", () =>
    fc.assert(fc.asyncProperty(anyCloud(NAME), expectRoundTrip), { seed: 1, numRuns: 150 }));

  it("any names come back, and none can break the header", () => {
    const odd = fc.constantFrom(
      "x",
      "X",
      "_",
      "",
      "a b",
      "a\nend_header",
      "a[0]",
      "a[1]",
      "t[low]",
      "höhe",
      "=1+1",
      "Red",
      "NORMAL_X",
    );
    const fields = fc
      .array(fc.oneof(odd, fc.string({ unit: "grapheme" })))
      .map((names) => names.map((name, index) => ({ name, width: 1, values: Uint8Array.of(index, 1) })));
    return fc.assert(
      fc.asyncProperty(fields, (fields) => expectRoundTrip(twoPointsWith({ fields }))),
      { seed: 1, numRuns: 100 },
    );
  });

  it.each([
    ["rgb", [{ name: "rgb", width: 1, values: Uint32Array.of(0x00ff8000, 0) }]],
    ["rgb with a changing top byte", [{ name: "rgb", width: 1, values: Uint32Array.of(0x4aff8000, 0) }]],
    ["rgba", [{ name: "RGBA", width: 1, values: Uint32Array.of(0xffff8000, 0) }]],
    ["bytes", channels(Uint8Array, 255, 128, 0)],
    ["16 bits", channels(Uint16Array, 65535, 32900, 3)],
    ["fractions", channels(Float32Array, 1, 0.501, 0)],
  ])("colour as %s reads back exactly, and three.js sees it and the normals", async (_, colour) => {
    const normals = [..."xyz"].map((axis, index) => ({
      name: `normal_${axis}`,
      width: 1,
      values: Float32Array.of(index, 0),
    }));
    const cloud = twoPointsWith({
      fields: [...colour, { name: "t", width: 1, values: BigInt64Array.of(-1n, 2n ** 62n) }, ...normals],
    });
    await expectRoundTrip(cloud);
    const { color, normal } = new PLYLoader().parse(await write(cloud).arrayBuffer()).attributes;
    // It makes sRGB linear.
    expect([color.getX(0), color.getY(0), color.getZ(0)]).toEqual([1, expect.closeTo(0.216, 2), 0]);
    expect([...normal.array]).toEqual([0, 1, 2, 0, 0, 0]);
  });

  it("the viewpoint keeps every digit", () =>
    expectRoundTrip(
      twoPointsWith({ viewpoint: { position: [492818.039, 5527515.847, -0.483], orientation: [0.6, 0, -0.8, 1e-9] } }),
    ));

  it("a cloud of many chunks reads back exactly", async () => {
    const fields = [{ name: "pair", width: 2, values: new Uint16Array(160_000).map((_, index) => index) }];
    const cloud = createCloud(
      NAME,
      new Float64Array(240_000).map((_, index) => 5e6 + Math.sin(index)),
      { fields },
    );
    deepStrictEqual(await read(write(cloud)), cloud);
  });
});
