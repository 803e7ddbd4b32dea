import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { intoVoteFrame, PCL_LENGTHS, pclText } from "../../../../test/pcl-model.ts";
import { largestDifference, onSphere, rowOf, scatter } from "../../../../test/shapes.ts";
import { dot } from "../../cloud/cloud.ts";
import { decodeModel, encodeModel } from "../model-file.ts";
import { isPclModelFile } from "./file.ts";
import { completePclModel, readPclModel, writeVoteFrame } from "./import.ts";

const fpfh = (first) => Array.from({ length: 33 }, (_, bin) => first + bin / 4);
const blocks = {
  counts: [2, 12, 2, 33],
  statisticalWeights: [0.5, 0.25, 1.25e-7, 0.125],
  learnedWeights: Array.from({ length: 12 }, (_, instance) => instance / 16),
  classes: Array.from({ length: 12 }, (_, instance) => instance % 2),
  sigmas: [1.5, 2.5],
  directions: Array.from({ length: 12 }, (_, instance) => [instance + 1, 0, 0]).flat(),
  centers: [...fpfh(1), ...fpfh(2)],
  members: [3, 2, 5, 9, 9, 0, 1, 3, 4, 6, 7, 8, 10, 11],
};
const text = pclText(blocks);
const read = (content) => readPclModel("m.txt", new Blob([content]));
const readWith = (change) => read(pclText({ ...blocks, ...change }));
const padded = (value) => ({
  counts: [2, 12, 2, 153],
  centers: [1, 2].flatMap((first) => [...fpfh(first), ...new Array(120).fill(value)]),
});
const tables = await read(text);

describe("PCL's model file", () => {
  test("is read with its instances in the order of their words", () => {
    expect(tables.classes).toEqual([
      { name: "0", size: 18, sigma: 1.5 },
      { name: "1", size: 20, sigma: 2.5 },
    ]);
    expect([...tables.wordStarts]).toEqual([0, 3, 12]);
    expect([...tables.learnedWeights.subarray(0, 4)]).toEqual([2 / 16, 5 / 16, 9 / 16, 0]);
    expect([...tables.instances.classes.subarray(0, 4)]).toEqual([0, 1, 1, 0]);
    expect(rowOf(tables.instances.directions, 1)).toEqual([6, 0, 0]);
    expect(tables.statisticalWeights).toEqual(Float32Array.from(blocks.statisticalWeights));
    expect([...tables.vocabulary]).toEqual(blocks.centers);
  });

  test.each([
    ["a number a line", pclText(blocks, "\n")],
    ["CRLF and blank lines", pclText(blocks, "\r\n\r\n")],
    ["tabs", pclText(blocks, "\t")],
    ["a byte order mark and no last blank", `\ufeff\n${text.trim()}`],
    ["descriptors padded to 153", pclText({ ...blocks, ...padded(0) })],
  ])("is the same with %s", async (_, content) => {
    expect(await isPclModelFile(new Blob([content]))).toBe(true);
    expect(await read(content)).toEqual(tables);
  });

  test.each([
    "1 0 0 0\n0 1 0 0\n0 0 1 0\n0 0 0 1\n",
    "5 120 20 33\n6 121 20 35\n7 122 21 30\n",
    "10 20 5 255 0 0\n11 20 5 255 0 0\n12 20 5 255 0 0\n",
    "3\n1 1 1\n0 0 1\n0 1 0\n0 1 1\n",
    "0.1 0.2 0.3\n".repeat(10),
    "x y z\n1 2 3\n",
    "",
  ])("is told from the cloud or matrix %j", async (content) => {
    expect(await isPclModelFile(new Blob([content]))).toBe(false);
  });

  test("loses what PCL wrote nan for: an unused class id, an undefined frame, a weight and a cluster", async () => {
    const { classes, statisticalWeights, learnedWeights, wordStarts } = await readWith({
      counts: [3, 12, 2, 33],
      statisticalWeights: [0.5, 0.25, NaN, NaN, 0, 0.125],
      learnedWeights: blocks.learnedWeights.with(1, NaN),
      classes: blocks.classes.map((id) => 2 * id),
      sigmas: [1.5, NaN, 2.5],
      directions: blocks.directions.with(0, NaN),
      centers: blocks.centers.with(3, NaN),
    });
    expect(classes.map(({ name }) => name)).toEqual(["0", "2"]);
    expect([...statisticalWeights]).toEqual([0.25, 0.125]);
    expect([...wordStarts]).toEqual([0, 8]);
    expect([...learnedWeights.subarray(0, 2)]).toEqual([0, 3 / 16]);
  });

  test.each([
    [{ counts: [2, 12, 2, 352] }, /352 values, as SHOT would.*FPFH/],
    [padded(0.01), /153 values, as spin images would/],
    [{ counts: [2, 4e9, 2, 33] }, /4,000,000,000 training keypoints, past the limit of 5,000,000/],
    [{ counts: [2, 4e6, 2, 33] }, /cut short: its first four numbers promise 24,000,078 numbers/],
    [{ more: new Array(5000).fill(1) }, /too long/],
    [{ more: [1, 2] }, /goes on after its last cluster/],
    [{ classes: blocks.classes.with(3, 2) }, /"2" in its class ids, where there should be a whole number from 0 to 1/],
    [{ members: blocks.members.with(1, 5) }, /list keypoint 5 twice/],
    [{ members: blocks.members.with(4, 8).slice(0, -1) }, /leave out 1 keypoint/],
    [{ sigmas: [NaN, 0] }, /casts no votes/],
  ])("is refused with the cause: %#", async (change, cause) => {
    await expect(readWith(change)).rejects.toThrow(cause);
  });

  test("that is cut anywhere says so", async () => {
    const end = text.trimEnd().length - 1;
    const property = fc.asyncProperty(fc.nat(end), async (length) => {
      const cause =
        length > 8 ? /^m\.txt: the PCL model is damaged: it is cut short/ : /^m\.txt: .*(cut short|3 values)/;
      await expect(read(text.slice(0, length))).rejects.toThrow(cause);
    });
    await fc.assert(property, { seed: 1, numRuns: 200, examples: [[0], [end]] });
  });

  test("with changed characters is refused by name, or gives a sound model", async () => {
    const edit = fc.tuple(fc.nat(text.length - 1), fc.constantFrom(..."0159 -.e,x\0é", "", "nan", "inf", "e99"));
    const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 3 }), async (edits) => {
      const changed = edits.reduce((sum, [at, piece]) => sum.slice(0, at) + piece + sum.slice(at + 1), text);
      const outcome = await read(changed).catch((error) => error);
      if (outcome instanceof Error) {
        expect(`${outcome.name} ${outcome.message}`).toMatch(/^InputError m\.txt: /);
        return;
      }
      const model = completePclModel(outcome, PCL_LENGTHS);
      expect(await decodeModel("copy", await encodeModel(model))).toEqual(model);
    });
    await fc.assert(property, { seed: 1, numRuns: 400 });
  });
});

test("classes take names from a list that has one for each, and lengths must be above 0", () => {
  const complete = (options) => completePclModel(tables, { ...PCL_LENGTHS, ...options });
  expect(complete({ classes: " night stand ; =1+1, " }).classes.map(({ name }) => name)).toEqual([
    "night stand",
    "=1+1",
  ]);
  expect(() => complete({ classes: "cat" })).toThrow("2 classes (0, 1), and the list has 1 name");
  expect(() => complete({ classes: "cat,cat" })).toThrow('Two classes are named "cat"');
  expect(() => complete({ voxel: undefined })).toThrow("above 0");
});

test("the vote frame is PCL's, and a rotation where PCL's is undefined", () => {
  const inFrame = (normal, vector) => {
    const frame = new Float32Array(9);
    writeVoteFrame(Float32Array.from(normal), 0, frame);
    return [0, 1, 2].map((row) => dot(rowOf(frame, row), vector));
  };
  expect(largestDifference(inFrame([0.6, 0.8, 0], [0.6, 0.8, 0]), [0.96, 0.28, 0])).toBeLessThan(1e-6);
  const normals = scatter(20, (random) => onSphere(random));
  for (let row = 0; row < 20; row++) {
    const normal = rowOf(normals, row);
    expect(largestDifference(inFrame(normal, [1, 2, 3]), intoVoteFrame(normal, [1, 2, 3]))).toBeLessThan(1e-5);
  }
  expect(Math.hypot(...inFrame([-1, 0, 0], [2, 3, 6]))).toBeCloseTo(7);
  expect(Math.hypot(...inFrame([0, 0, 1], [2, 3, 6]))).toBeCloseTo(7);
});
