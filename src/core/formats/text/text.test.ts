import { deepStrictEqual } from "node:assert";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  anyCloud,
  coordinatesOf,
  expectCutsRefused,
  expectDamageSurvived,
  expectRefusal,
  readParts,
  valuesByName,
} from "../../../../test/files.ts";
import { createCloud } from "../../cloud/cloud.ts";
import { writeCloud } from "../formats.ts";

const NAME = "scan.csv";
const read = (...parts) => readParts(NAME, ...parts);
const POINTS = [701362.56, 4485513.72, -10.5, 701362.57, 4485513.73, 11, 701363, 4485514.125, 0.25];
const ROWS = "701362.56,4485513.72,-10.5,7\n701362.57,4485513.73,11,8\n701363,4485514.125,0.25,200\n";
const CLEAN = `x,y,z,intensity\n${ROWS}`;
const german = (text, separator) => text.replaceAll(",", separator).replaceAll(".", ",");
const eachLine = (text, change) => text.replace(/^.+$/gm, change);

describe.each([
  ["with a header", CLEAN],
  ["without one", ROWS],
])("a table %s", (_, text) => {
  it.each([
    ...[" ", "\t", ";", "|", ", ", "  \t "].map((separator) => [
      `${JSON.stringify(separator)} between cells`,
      text.replaceAll(",", separator),
    ]),
    ...[";", "\t", " "].map((separator) => [
      `decimal commas and ${JSON.stringify(separator)}`,
      german(text, separator),
    ]),
    ["quotes", eachLine(text.replaceAll(",", '","'), '"$&"')],
    ["decimal commas in quotes", eachLine(german(text, '","'), '"$&"')],
    ["CRLF and a byte order mark", `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["CR and no last line end", text.trim().replaceAll("\n", "\r")],
    ["UTF-16", Buffer.from(`\ufeff${text.replaceAll(",", "\t")}`, "utf16le")],
    ["big-endian UTF-16", Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
    ["blank and empty rows", `\n,,,\n${text.replaceAll("\n", "\n \n,,,\n")}`],
    ["trailing separators", eachLine(text, "$&,,")],
    ["an empty first column", eachLine(text, ",$&")],
    ["titles", `sep=,\nSurvey 12 of 4 May 2024,,,\n"Units: m, x y z"\n\n${text}`],
    ["comments", `# x y z and so on\n${text.replaceAll("\n", "\n// 1,2,3\n% 4 5 6\n")}`],
    ["comments after rows", text.replaceAll(",", " ").replace(/\d$/gm, "$& # checked")],
    ["a count of the points", text.replace(/^7/m, "3\n7")],
    [
      "marked thousands",
      text
        .replaceAll(",", ";")
        .replace(/701(?=\d{3})/g, "701,")
        .replace(/4485(?=\d{3})/g, "4,485,")
        .replace("701,363", "701,363.0"),
    ],
    ["typeset minus signs", text.replace("-", "\u2212")],
  ])("reads the same with %s", async (_, content) => {
    const cloud = await read(content);
    expect(coordinatesOf(cloud)).toEqual(POINTS);
    expect(cloud).toMatchObject({ dropped: 0, fields: [{ name: "intensity", values: Uint8Array.of(7, 8, 200) }] });
  });
});

describe("columns", () => {
  it.each([
    "//X,Y,Z\n1.5,2,3",
    "# x y z\n1.5,2,3",
    "Z,x,Y\n3,1.5,2",
    "Point,Northing,Easting,Elevation,Code\nP1,2,1.5,3,oak tree",
    "X [m] Y [m] Z [m] Remark\n1.5 2 3 oak tree 2",
    "x_m;y_m;z_m\nm;m;m\n1,5;2;3",
    '"Points:0","Points:1","Points:2"\n1.5,2,3',
    "x,y,z\n-,-,-\n1.5,2,3\n=====",
    "lat,lon,alt\n2,1.5,3",
    "V1,V2,V3\n1.5,2,3",
    "My small scan\n1.5 2 3",
    "P1,1.5,2,3,oak",
    'x,y,z,note\n1.5,2,3,"two\nlines, ""quoted"""',
    "1.5 2 3\t255\t0\t0",
  ])("are found in %j", async (text) => expect(coordinatesOf(await read(text))).toEqual([1.5, 2, 3]));

  it("begin with the points' numbers when those count up before three measured ones", async () => {
    const cloud = await read("1 0.5 1.5 2.5\n2 3.5 4.5 5.5\n4 6.5 7.5 8.5");
    expect([coordinatesOf(cloud).slice(0, 3), valuesByName(cloud)]).toEqual([[0.5, 1.5, 2.5], { id: [1, 2, 4] }]);
    expect(coordinatesOf(await read("0 0.5 1.5 0.1\n1 0.5 2.5 0.2\n2 0.5 3.5 0.3")).slice(0, 3)).toEqual([0, 0.5, 1.5]);
  });

  it.each(["0,1,2\n", ",0,1,2\n"])("are not made a point of when pandas heads them %j", async (header) => {
    const rows = [0, 1, 2, 3, 4].map((row) => `${header[0] === "," ? `${row},` : ""}${row}.5,${row}.25,-${row}.5\n`);
    const cloud = await read(header, ...rows);
    expect([cloud.count, ...coordinatesOf(cloud).slice(0, 3)]).toEqual([5, 0.5, 0.25, -0.5]);
  });

  it.each([
    ["200 190 180", "red green blue"],
    ["0 0.6 0.8", "normal_x normal_y normal_z"],
    ["-900 200 190 180", "intensity red green blue"],
    ["200 190 180 3", "red green blue column_7"],
    ["200 190 180 0 0 1", "red green blue normal_x normal_y normal_z"],
    ["-5 1000.5", "column_4 column_5"],
  ])("without names, %s are %s", async (values, names) =>
    expect(Object.keys(valuesByName(await read(`1 2 3 ${values}`))).join(" ")).toBe(names),
  );

  it("may have thousands in quotes among decimal points", async () =>
    expect(valuesByName(await read('1.5,2,3,"1,035"'))).toEqual({ intensity: [1035] }));

  it("count the rows that have no position, and keep missing values as NaN", async () => {
    const cloud = await read(
      "x,y,z,t\n1,2,3,\nnan,nan,nan,1\n4,5,,2\n7,8,9,NA\n1,inf,1,3\n4,5,6,0.5\nx,y,z,t\n1,2,3,4,5\n",
    );
    expect(cloud).toMatchObject({ count: 3, dropped: 4 });
    expect(valuesByName(cloud)).toEqual({ t: [NaN, NaN, 0.5] });
  });
});

describe("an unusable table", () => {
  it.each([
    ["Dear colleague,\nhere it is.", /No line has the three numbers of a point: line 1/],
    ["1 2\n3 4", /No line has the three numbers/],
    ["x,y,intensity\n1,2,3", /No column is named z/],
    ["a,b,c,d,f\n1,2,3,4,5", /No column is named x, y or z/],
    ["x,y,z,x\n1,2,3,4", /More than one column is named as x/],
    ["1 2 3\n4 five 6\n7 8 9", /Line 2: "five" in column 2 is not a number/],
    ["1.x 2 3\n4 5 6\n7 8 9", /Line 1: "1.x" in column 1/],
    ["x,y,z\n#DIV/0!,2,3\n4,5,6", /Line 2: "#DIV\/0!"/],
    ["1 2\n4 5 6\n7 8 9", /Line 1: "1 2" has 2 values/],
    ["1,2,3\n4 5 6\n7 8 9\n1 2 3", /Line 1: /],
    ["x,y,z,i\n1,2,3,4\n1,2,3", /Line 3: "1,2,3" has 3 values, but the header names 4/],
    ["x,y,z\n1,5,2,5,3,5\n4,5,5,5,6,5", /Line 2: .* Commas cannot be both/],
    ["1,5, 2,5, 3,5", /commas both within and between/],
    ["1.5;2.5;3.5\n4,5;5.5;6.5", /Line 2: "4,5" .* have a point before/],
    ["1,234;2,345;10\n987;2,400;11", /"1,234" could mark decimals or thousands/],
    ["1 0.5 1.5 7\n2 3.5 4.5 8\n3 6.5 7.5 9", /could be x or the points' numbers/],
    ["(1.5) 2 3 4\n(2.5) 3 4 5", /Line 1: "\(1.5\)" in column 1/],
    ["Car 0 0 1.5 599.4 156.4", /unclear where/],
    ["5\n1 2 3\n4 5 6", /promises 5 points, but the file holds 2/],
    ["200000000\n1 2 3", /limit is 100 million/],
    ["1 2 3\0\0", /not text/],
  ])("%j is refused", (text, cause) => expectRefusal(NAME, [text], cause));

  it.each([
    [`${"1.5 ".repeat(300)}\n`.repeat(3), /Line 1 has 300 numbers. Give each point a line/],
    ["1.5 ".repeat(1e6), /first line is too long/],
  ])("with a point a column is refused: %#", (text, cause) => expectRefusal(NAME, [text], cause));

  it("never loses a row to damage without a word, except by making it a comment", () => {
    const rows = Array.from({ length: 12 }, (_, row) => `${row}.25,${2 * row}.5,-${row}.75,${row}\n`);
    return expectDamageSurvived(NAME, new Blob(["x,y,z,i\n", ...rows]), ({ count, dropped }) => count + dropped >= 11);
  });
});

describe("scans", () => {
  it("PTS may have several, each after its count", async () => {
    const cloud = await readParts("a.pts", "2\n1 2 3 9 10 20 30\n4 5 6 9 10 20 30\n1\n7 8 9 9 10 20 30\n");
    expect(valuesByName(cloud)).toMatchObject({ intensity: [9, 9, 9], blue: [30, 30, 30], scan: [1, 1, 2] });
  });

  const scan = (matrix) => `1\n2\n0 0 0\n1 0 0\n0 1 0\n0 0 1\n${matrix}\n0 0 0 0.5 0 0 0\n1 2 3 0.25 10 20 3\n`;
  const PTX = scan("0 1 0 0\n-1 0 0 0\n0 0 1 0\n5000000.01 0 0 1") + scan("1 0 0 0\n0 1 0 0\n0 0 1 0\n0 0 7 1");

  it.each([PTX, german(PTX, "").replaceAll("\n", "\r\n")])(
    "PTX moves each by its matrix, and drops rays that met nothing",
    async (text) => {
      const cloud = await readParts("a.ptx", text);
      expect(coordinatesOf(cloud)).toEqual([4999998.01, 1, 3, 1, 2, 10]);
      expect(cloud).toMatchObject({ dropped: 2, viewpoint: { position: [5000000.01, 0, 0] } });
      expect(valuesByName(cloud)).toMatchObject({ intensity: [0.25, 0.25], green: [20, 20], scan: [1, 2] });
    },
  );

  it("PTX that is cut or damaged is refused or survived", async () => {
    const whole = scan("1 0 0 0\n0 1 0 0\n0 0 1 0\n0 0 7 1").replace("0 0 0 0.5", "1 1 1 0.5");
    await expectCutsRefused("a.ptx", new Blob([whole]), 1);
    await expectDamageSurvived("a.ptx", new Blob([PTX]));
  });
});

describe("writing CSV", () => {
  const roundTrip = (cloud) => read(writeCloud(NAME, cloud));
  const onePointWith = (fields) => createCloud(NAME, Float32Array.of(1, 2, 3), { fields });
  const exactly = (value) => (Number.isInteger(value) && !Object.is(value, -0) ? BigInt(value) : value);
  const contentOf = (cloud) => [
    coordinatesOf(cloud),
    cloud.fields.flatMap(({ values, width }) =>
      Array.from({ length: width }, (_, column) =>
        Array.from(values, exactly).filter((_, at) => at % width === column),
      ),
    ),
  ];

  it("any cloud's values read back exactly", () =>
    fc.assert(
      fc.asyncProperty(anyCloud(NAME), async (cloud) => {
        expect(contentOf(await roundTrip(cloud))).toEqual(contentOf(cloud));
      }),
      { seed: 1, numRuns: 200 },
    ));

  it("names stay text in a spreadsheet, and come back", async () => {
    const names = ["=1+1", "'@a", "-x", 'a,"b"', "two\nlines", "a;b|c\td", "<img onerror>", "#1", "7", "X", "höhe"];
    const cloud = onePointWith(names.map((name) => ({ name, width: 1, values: Uint8Array.of(1) })));
    expect(await writeCloud(NAME, cloud).text()).toContain(`x,y,z,'=1+1,''@a,'-x,"a,""b""","two\nlines",`);
    expect((await roundTrip(cloud)).fields).toEqual(cloud.fields);
  });

  it("packed colour becomes three columns, and a wide field one a value", async () => {
    const wide = { name: "fpfh", width: 2, values: Float32Array.of(0.5, 3) };
    const cloud = onePointWith([{ name: "rgb", width: 1, values: Uint32Array.of(0xffff8001) }, wide]);
    expect(await writeCloud(NAME, cloud).text()).toBe("x,y,z,red,green,blue,fpfh[0],fpfh[1]\n1,2,3,255,128,1,0.5,3\n");
    expect((await roundTrip(cloud)).fields.at(-1)).toEqual(wide);
  });

  it("a cloud of many chunks reads back exactly, with any line end and a quoted note across them", async () => {
    const fields = [{ name: "label", width: 1, values: new Uint32Array(40_000).map((_, index) => index * 2) }];
    const cloud = createCloud(
      NAME,
      new Float64Array(120_000).map((_, index) => 5e6 + Math.sin(index)),
      { fields },
    );
    const text = await writeCloud(NAME, cloud).text();
    deepStrictEqual(await read(text.replaceAll("\n", `,"a\r\n${"b".repeat(40)}"\r\n`)), cloud);
  });
});
