import { describe, expect, it } from "vitest";
import { formatPose, poseFromText, readPose } from "./pose-file.ts";

const POSE = [
  [0, -1, 0, 277000.008],
  [1, 0, 0, -2.5],
  [0, 0, 1, 0.001],
  [0, 0, 0, 1],
];
const layOut = (separator, lineEnd = "\n", rows = POSE) => rows.map((row) => row.join(separator)).join(lineEnd);
const read = (text) => readPose("pose.txt", new Blob([text]));

describe("a pose file", () => {
  it("is written with every digit, and without negative zeros", () => {
    const pose = [[-0, 1 / 3, 1e-17, 5400000.123456789], ...POSE.slice(1)];
    const text = formatPose(pose);
    expect(text).toBe("0 0.3333333333333333 1e-17 5400000.123456789\n1 0 0 -2.5\n0 0 1 0.001\n0 0 0 1\n");
    expect(poseFromText("pose", text)).toEqual(pose.with(0, pose[0].with(0, 0)));
  });

  it.each([
    ["spaces", `${layOut(" ")}\n`],
    ["tabs and CRLF after a byte order mark", `\ufeff${layOut("\t", "\r\n")}`],
    ["commas and CR", layOut(",", "\r")],
    ["semicolons and empty rows", layOut(";", "\n;;;\n")],
    ["quoted cells", `"${layOut('","', '"\n"')}"`],
    ["comments", `# target from source\n${layOut(" ", " // row\n")}\n% end`],
    ["brackets, as NumPy prints", `[[${layOut("  ", "]\n [")}]]`],
    ["typeset minus signs", layOut(" ").replaceAll("-", "\u2212")],
    ["JSON", JSON.stringify(POSE)],
  ])("is read with %s", async (_, text) => expect(await read(text)).toEqual(POSE));

  it.each([
    ["no rows", "", /has 0 rows/],
    ["three rows", layOut(" ", "\n", POSE.slice(0, 3)), /has 3 rows/],
    ["two matrices", layOut(" ", "\n", [...POSE, ...POSE]), /has 8 rows/],
    ["a short row", layOut(" ").replace(" -2.5", ""), /Line 2: It has 3 numbers/],
    ["a word", layOut(" ").replace("-2.5", "ty"), /Line 2: "ty" is not a finite number/],
    ["NaN", layOut(" ").replace("-2.5", "nan"), /Line 2: "nan" is not a finite number/],
    ["a spreadsheet's error value", layOut(",").replace("0,-1", "#DIV/0!,-1"), /Line 1: "#DIV\/0!" is not a finite/],
    ["decimal commas", layOut(";").replaceAll(".", ","), /Line 1: .* commas inside numbers/],
    ["an empty cell", layOut(",").replace("-1,", "-1,,"), /Line 1: .* empty cell/],
    ["the translation in the last row", "1 0 0 0\n0 1 0 0\n0 0 1 0\n5 6 7 1", /last row is 5 6 7 1/],
    ["a singular matrix", "1 0 0 0\n2 0 0 0\n0 0 1 0\n0 0 0 1", /no inverse/],
    ["a cloud's size", "0 ".repeat(50_000), /too large/],
  ])("is refused with %s", async (_, text, cause) => {
    const error = await read(text).catch((error) => error);
    expect(error).toMatchObject({ name: "InputError", message: expect.stringMatching(cause) });
    expect(error.message).toMatch(/^pose\.txt: /);
  });
});
