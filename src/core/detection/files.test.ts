import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { centroidOf, distance } from "../cloud/cloud.ts";
import { serialContext } from "../context.ts";
import { generateShape } from "../synthetic/shapes.ts";
import { guessClassNames } from "./class-name.ts";
import { detectionsAsCsv } from "./exports.ts";
import { decodeModel, encodeModel } from "./model-file.ts";
import { DEFAULT_THRESHOLD, searchScene } from "./search.ts";

// Trained on one generated dog and one giraffe. It stands for users' saved models, so it is never made again.
const saved = readFileSync(new URL("../../../test/fixtures/version-1.psmodel", import.meta.url));
const open = (bytes) => decodeModel("animals.psmodel", new Blob([bytes]));

describe("a model file", () => {
  test("of version 1 opens and still finds its objects", async () => {
    const cloud = generateShape("giraffe", { seed: 1, points: 3000 });
    const { detections } = await searchScene(
      await open(saved),
      cloud,
      { threshold: DEFAULT_THRESHOLD },
      serialContext(),
    );
    expect(detections).toMatchObject([{ class: "giraffe" }]);
    expect(detections[0].score).toBeGreaterThan(0.7);
    expect(distance(detections[0].center, centroidOf(cloud.positions))).toBeLessThan(0.03);
  });

  test("keeps everything, awkward class names included", async () => {
    const model = await open(saved);
    const renamed = {
      ...model,
      classes: model.classes.map((modelClass) => ({ ...modelClass, name: `"猫"\n=${modelClass.name}` })),
    };
    expect(await decodeModel("copy", await encodeModel(renamed))).toEqual(renamed);
  });

  test("that is cut anywhere is refused by name", async () => {
    const property = fc.asyncProperty(fc.nat(saved.length - 1), async (length) => {
      await expect(open(saved.subarray(0, length))).rejects.toThrow(
        /^animals\.psmodel: .*(damaged|not a Pointsight model)/,
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 40, examples: [[0], [18], [100], [saved.length - 1]] });
  });

  test("with a changed byte in its header or its tables is refused", async () => {
    const positions = fc.oneof(fc.nat(saved.indexOf("}\n")), fc.integer({ min: 1000, max: saved.length - 1 }));
    const property = fc.asyncProperty(positions, async (at) => {
      await expect(open(saved.map((byte, index) => (index === at ? byte ^ 1 : byte)))).rejects.toMatchObject({
        name: "InputError",
      });
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test("whose tables disagree is refused", async () => {
    const model = await open(saved);
    await expect(
      decodeModel("odd", await encodeModel({ ...model, wordStarts: model.wordStarts.toReversed() })),
    ).rejects.toThrow("do not fit together");
  });

  test("from a later release asks for an update", async () => {
    await expect(open("pointsight-model 99\n{}\n")).rejects.toThrow(/version 99.*Update Pointsight/);
  });
});

test("names stay text in CSV", () => {
  const detections = ["=1+1", 'a,"b"', "@x"].map((name) => ({ class: name, center: [-1, 2, 4485513.72], score: 0.5 }));
  expect(
    detectionsAsCsv("-scan.pcd", detections)
      .replaceAll(/,(box_x.*|,{15}1,{13})/g, "")
      .split("\r\n"),
  ).toEqual([
    "file,class,x,y,z,score",
    "'-scan.pcd,'=1+1,-1,2,4485513.72,0.5",
    `'-scan.pcd,"a,""b""",-1,2,4485513.72,0.5`,
    "'-scan.pcd,'@x,-1,2,4485513.72,0.5",
    "",
  ]);
});

test.each([
  [
    ["ism_train_cat.pcd", "Horse-12.PCD", "cat (copy 2).pcd", "Löwe3.pcd"],
    ["cat", "horse", "cat", "löwe"],
  ],
  [
    ["night_stand_0001.pcd", "0001.pcd"],
    ["night stand", "object"],
  ],
  [
    ["zoo/dog/rex.pcd", "zoo/cat/tom.pcd"],
    ["dog", "cat"],
  ],
  [
    ["set/chair/train/0001.pcd", "set/table/train/0001.pcd"],
    ["chair", "table"],
  ],
  [
    ["animals/cat_1.pcd", "animals/wolf_1.pcd"],
    ["cat", "wolf"],
  ],
  [
    ["C:\\mug\\scan1.pcd", "C:\\mug\\scan2.pcd"],
    ["mug", "mug"],
  ],
])("the classes of %j are guessed", (paths, names) => {
  expect(guessClassNames(paths)).toEqual(names);
});
