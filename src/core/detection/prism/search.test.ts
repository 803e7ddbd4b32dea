import { describe, expect, test } from "vitest";
import { scaledAndShifted } from "../../../../test/shapes.ts";
import { add, centroidOf, distance, fileCoordinates } from "../../cloud/cloud.ts";
import { transformCloud } from "../../cloud/pose.ts";
import { serialContext } from "../../context.ts";
import { createRandom } from "../../random.ts";
import { generateNoise, generatePlane } from "../../synthetic/backgrounds.ts";
import { joinClouds, randomPose } from "../../synthetic/perturb.ts";
import { generateShape } from "../../synthetic/shapes.ts";
import { objectSize } from "../object.ts";
import { DEFAULT_THRESHOLD } from "../search.ts";
import { trainModel } from "../train.ts";
import { listScales, searchAsPrism } from "./search.ts";
import { settleClasses } from "./settle.ts";

const shape = (name, seed) => generateShape(name, { seed, points: 1200 });
const train = (names, background = [], options = {}) =>
  trainModel(
    {
      examples: names.flatMap((className) => [1, 2].map((seed) => ({ className, cloud: shape(className, seed) }))),
      background,
    },
    { method: "prism", seed: 0, words: 200, ...options },
    serialContext(),
  );
const propose = (model, scene, options = {}) =>
  searchAsPrism(
    { ...model, views: undefined },
    scene,
    { threshold: DEFAULT_THRESHOLD, wanted: null, ...options },
    serialContext(),
  );
const bestScore = async (model, scene) => (await propose(model, scene)).candidates[0]?.score ?? 0;

function expectPeakOn({ classIndex, center, score }, expectedClass, cloud, scene = cloud) {
  expect(classIndex).toBe(expectedClass);
  expect(score).toBeGreaterThan(DEFAULT_THRESHOLD);
  expect(score).toBeLessThanOrEqual(1);
  expect(distance(add(scene.origin, center), centroidOf(fileCoordinates(cloud))) / objectSize(cloud)).toBeLessThan(0.1);
}

const NAMES = ["horse", "giraffe"];
const model = await train(NAMES);
const horse = shape("horse", 7);

describe("an unseen pose", () => {
  test.each(NAMES)("of a %s is found however it is turned, with votes for and against", async (name) => {
    const cloud = transformCloud(shape(name, 7), randomPose(createRandom(1), 5e6));
    const { candidates, votes } = await propose(model, cloud);
    expectPeakOn(candidates[0], NAMES.indexOf(name), cloud);
    expect(new Set(votes.weights.map(Math.sign))).toEqual(new Set([1, -1]));
  });

  test("gets the same peak by branch and bound", async () => {
    const [climbed] = (await propose(model, horse)).candidates;
    const [bounded] = (await propose(model, horse, { search: "branch-and-bound" })).candidates;
    expectPeakOn(bounded, 0, horse);
    expect(bounded.score).toBeCloseTo(climbed.score, 2);
  });

  test("is found at two other sizes in one scene when scales are searched", async () => {
    const clouds = [scaledAndShifted(horse, 0.6), scaledAndShifted(horse, 1.5, [3 * objectSize(horse), 0, 0])];
    const scene = joinClouds("pair", clouds);
    const { candidates } = await propose(model, scene, { minScale: 0.6, maxScale: 1.5 });
    for (const [index, scale] of [0.6, 1.5].entries()) {
      const truth = centroidOf(fileCoordinates(clouds[index]));
      const best = candidates.find(({ center }) => distance(add(scene.origin, center), truth) < objectSize(horse));
      expectPeakOn(best, 0, clouds[index], scene);
      expect(Math.abs(Math.log(best.scale / scale))).toBeLessThan(0.2);
    }
  });
});

test("a range of scales includes its ends, and must not be upside down", () => {
  expect(listScales({})).toEqual([1]);
  expect(listScales({ maxScale: 1.2 })).toEqual([1, 1.2]);
  expect(listScales({ minScale: 2 })).toEqual([2]);
  expect(() => listScales({ minScale: 2, maxScale: 1 })).toThrow("above the largest");
});

test("one upright class, with no background given, finds its object but no plane or noise", async () => {
  const tables = await train(["table"], [], { up: "z" });
  const table = shape("table", 7);
  expect(await bestScore(tables, table)).toBeGreaterThan(DEFAULT_THRESHOLD);
  for (const generate of [generatePlane, generateNoise]) {
    for (const sizes of [0.7, 1.5])
      expect(
        await bestScore(tables, generate({ size: sizes * objectSize(table), points: 2500, seed: 5 })),
      ).toBeLessThan(DEFAULT_THRESHOLD);
  }
});

test("background clouds teach the model to pass over their like", async () => {
  const dog = (seed) => scaledAndShifted(shape("dog", seed), objectSize(horse) / objectSize(shape("dog", seed)));
  const taught = await train(NAMES, [dog(1), dog(2)]);
  expect(await bestScore(taught, dog(3))).toBeLessThan((await bestScore(model, dog(3))) / 2);
  expectPeakOn((await propose(taught, horse)).candidates[0], 0, horse);
});

test("of two classes at one centre the stronger takes the keypoints, and neighbours stay", () => {
  const at = (classIndex, x, keypoint) => ({
    classIndex,
    center: [x, 0, 0],
    scale: 1,
    isOutvoted: false,
    region: Uint32Array.of(keypoint),
  });
  const settled = settleClasses({ classes: [{ size: 1 }, { size: 4 }] }, [at(0, 0, 5), at(1, 0.2, 2), at(1, 0.5, 7)]);
  expect(settled.map(({ isOutvoted, region }) => [isOutvoted, ...region])).toEqual([[false, 2, 5], [true], [false, 7]]);
});
