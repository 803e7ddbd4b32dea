import { describe, expect, test } from "vitest";
import { hasPublicData, loadCloud } from "../../../test/public-data.ts";
import { cloudOf, onSphere, rowOf, scaledAndShifted, scatter } from "../../../test/shapes.ts";
import { add, boundsOf, centroidOf, createCloud, distance, fileCoordinates } from "../cloud/cloud.ts";
import { transformCloud } from "../cloud/pose.ts";
import { serialContext } from "../context.ts";
import { createRandom } from "../random.ts";
import { generateNoise, generatePlane } from "../synthetic/backgrounds.ts";
import { generateDetectionExample } from "../synthetic/examples.ts";
import { addNoise, cutAway, joinClouds, randomPose } from "../synthetic/perturb.ts";
import { generateShape } from "../synthetic/shapes.ts";
import { trainIsm } from "./codebook.ts";
import { objectSize } from "./object.ts";
import { DEFAULT_THRESHOLD, searchScene } from "./search.ts";
import { surveyExamples } from "./settings.ts";
import { trainModel } from "./train.ts";

const train = (examples, options = {}) => trainModel(examples, { seed: 0, ...options }, serialContext());
/** Without the views and the shapes, which take most of the time. */
const trainVotes = (examples, options = {}) =>
  trainIsm(examples, surveyExamples(examples, options), { seed: 0 }, serialContext());
const search = (model, scene, options = {}) =>
  searchScene(model, scene, { threshold: DEFAULT_THRESHOLD, ...options }, serialContext());
const centerOf = (cloud) => centroidOf(fileCoordinates(cloud));
const shape = (name, seed, points = 4000) => generateShape(name, { seed, points });
const examplesOf = (names, seeds) =>
  names.flatMap((className) => seeds.map((seed) => ({ className, cloud: shape(className, seed) })));

/** Expects exactly these objects, given as [class, whole cloud], each within a share of its size. */
function expectFound({ detections }, objects, tolerance = 0.05) {
  expect(detections.map((found) => found.class).sort()).toEqual(objects.map(([name]) => name).sort());
  for (const [name, cloud] of objects) {
    const errors = detections
      .filter((found) => found.class === name)
      .map(({ center }) => distance(center, centerOf(cloud)));
    expect(Math.min(...errors) / objectSize(cloud)).toBeLessThan(tolerance);
  }
}

const ANIMALS = ["horse", "dog", "giraffe"];
const dog = shape("dog", 9);
const model = await train(examplesOf(ANIMALS, [1, 2]));

describe("an unseen pose", () => {
  test.each(ANIMALS)("of a %s is found wherever it lies and however it is turned", async (name) => {
    const random = createRandom(name.length);
    for (const shift of [0, 50, 5e6]) {
      const cloud = transformCloud(shape(name, 7), randomPose(random, shift));
      expectFound(await search(model, cloud), [[name, cloud]]);
    }
  });

  test.each([0.001, 1000])("gives the same answer when everything is scaled by %d", async (scale) => {
    const scaled = await trainVotes(
      examplesOf(ANIMALS, [1, 2]).map(({ className, cloud }) => ({ className, cloud: scaledAndShifted(cloud, scale) })),
    );
    const [before] = (await search(model, dog)).detections;
    const [after] = (await search(scaled, scaledAndShifted(dog, scale))).detections;
    expect(scaled.settings.voxel / scale).toBeCloseTo(model.settings.voxel, 6);
    expect(
      distance(
        after.center.map((value) => value / scale),
        before.center,
      ),
    ).toBeLessThan(model.settings.voxel);
    expect(after.score).toBeCloseTo(before.score, 1);
  });

  test.each([1500, 60_000])("is found when sampled with %d points", async (points) => {
    const cloud = shape("horse", 8, points);
    expectFound(await search(model, cloud), [["horse", cloud]]);
  });

  test("hardly moves under slight noise", async () => {
    const [clean] = (await search(model, dog)).detections;
    const [noisy] = (await search(model, addNoise(dog, model.settings.voxel / 20, createRandom(1)))).detections;
    expect(distance(noisy.center, clean.center)).toBeLessThan(model.settings.voxel / 2);
  });

  test.each([[[1, 0, 0]], [[-1, 0, 0]], [[0, 0, 1]]])(
    "gives the whole animal's centre with a third cut away along %j",
    async (direction) => {
      expectFound(await search(model, cutAway(dog, direction, 1 / 3)), [["dog", dog]], 0.1);
    },
  );

  test.each([
    ["dog", 0.1],
    ["horse", 0.1],
    ["dog", -0.02],
  ])("is found with a %s beside it, at a gap of %d", async (name, gap) => {
    const other = shape(name, 11);
    const beside = scaledAndShifted(other, 1, [
      0,
      boundsOf(dog.positions).max[1] - boundsOf(other.positions).min[1] + gap,
      0,
    ]);
    expectFound(await search(model, joinClouds("pair", [dog, beside])), [
      ["dog", dog],
      [name, beside],
    ]);
  });
});

test("the example's animals are all found on their lawn", async () => {
  const { training, scene, truth } = generateDetectionExample(0);
  const { detections } = await search(await trainVotes(training), scene);
  expect(detections).toHaveLength(truth.length);
  for (const { className, center } of truth)
    expect(distance(detections.find((found) => found.class === className).center, center)).toBeLessThan(0.1);
});

test.each([undefined, "z"])("furniture of other proportions is found, and a floor is not (up: %s)", async (up) => {
  const furniture = await trainVotes(examplesOf(["chair", "table"], [1, 2, 3]), { up });
  for (const name of ["chair", "table"]) expectFound(await search(furniture, shape(name, 4)), [[name, shape(name, 4)]]);
  expect((await search(furniture, generatePlane({ size: 3, points: 10_000, seed: 1 }))).detections).toEqual([]);
});

test("an up axis tells a standing giraffe from an overturned one", async () => {
  const upright = await trainVotes(examplesOf(["giraffe"], [1, 2]), { up: "z" });
  const overturned = transformCloud(shape("giraffe", 4), [
    [1, 0, 0, 0],
    [0, -1, 0, 0],
    [0, 0, -1, 0],
    [0, 0, 0, 1],
  ]);
  expect((await search(upright, overturned)).peaks[0].score).toBeLessThan(
    (await search(upright, shape("giraffe", 4))).peaks[0].score / 2,
  );
});

test("half of a symmetric object still gives its true centre", async () => {
  const ball = (seed) =>
    createCloud(
      "ball",
      scatter(4000, (random) => onSphere(random), seed),
    );
  const balls = await train([{ className: "ball", cloud: ball(1) }]);
  expectFound(await search(balls, cutAway(ball(2), [1, 0, 0], 0.5)), [["ball", ball(2)]], 0.1);
});

describe("nothing is found", () => {
  test.each([
    ["a plane", generatePlane({ size: 3, points: 8000, seed: 1 }), /No part of the scene|under the threshold/],
    ["dense noise", generateNoise({ size: 1, points: 8000, seed: 1 }), /No part of the scene|under the threshold/],
    ["sparse noise", generateNoise({ size: 2, points: 8000, seed: 1 }), /under the threshold|too few neighbours/],
    ["a table", shape("table", 1), /under the threshold/],
    ["a dog in millimetres", scaledAndShifted(dog, 1000), /another unit/],
    ["a dog in kilometres", scaledAndShifted(dog, 0.001), /same unit/],
  ])("in %s, with a reason", async (_, scene, reason) => {
    expect(await search(model, scene)).toMatchObject({ detections: [], reason: expect.stringMatching(reason) });
  });
});

test("a class can be asked for in any letter case, and the others still compete", async () => {
  expectFound(await search(model, dog, { class: "DOG" }), [["dog", dog]]);
  expect((await search(model, dog, { class: "horse" })).detections).toEqual([]);
  await expect(search(model, dog, { class: "yak" })).rejects.toThrow('no class "yak". It has: horse, dog, giraffe');
});

test("the evidence fits the result", async () => {
  const { peaks, votes, keypoints, origin } = await search(model, dog);
  const [best] = peaks;
  const size = objectSize(dog);
  const isNearPeak = (vote) => distance(add(origin, rowOf(votes.positions, vote)), best.center) < 0.25 * size;
  const agreeing = new Set(
    votes.keypoints.filter((_, vote) => votes.classes[vote] === best.classIndex && isNearPeak(vote)),
  );
  expect(best.voters.length).toBeGreaterThan(keypoints.count / 2);
  expect(best.voters.every((voter) => agreeing.has(voter))).toBe(true);
  expect(Math.max(...votes.strengths) / best.score).toBeCloseTo(1, 0);
  expect(
    keypoints.keypointOfPoint.every(
      (keypoint, point) =>
        distance(rowOf(keypoints.positions, keypoint), rowOf(dog.positions, point)) < 2 * model.settings.voxel,
    ),
  ).toBe(true);
});

describe("training", () => {
  test("is repeatable, and leaves the clouds as they were", async () => {
    const examples = examplesOf(ANIMALS, [1, 2]);
    expect(
      Buffer.from((await trainVotes(examples)).learnedWeights.buffer).equals(Buffer.from(model.learnedWeights.buffer)),
    ).toBe(true);
    expect(examples[0].cloud.positions).toEqual(shape("horse", 1).positions);
  });

  test("is not misled by a stray point far from the object", async () => {
    const cloud = joinClouds("stray", [shape("dog", 1), cloudOf([[5000, 0, 0]])]);
    expectFound(await search(await trainVotes([{ className: "dog", cloud }]), dog), [["dog", dog]]);
  });

  test.each([
    ["no clouds", [], {}, /at least one cloud/],
    [
      "three points",
      [
        cloudOf(
          [
            [0, 0, 0],
            [1, 0, 0],
            [0, 1, 0],
          ],
          "three.pcd",
        ),
      ],
      {},
      /three\.pcd: it has only 3 points/,
    ],
    [
      "identical points",
      [dog, cloudOf(Array(99).fill([1, 2, 3]), "same.pcd")],
      {},
      /same\.pcd: all 99 points are identical/,
    ],
    ["a voxel larger than the object", [dog], { voxel: 10 }, /too few of its keypoints/],
    ["clouds in two units", [dog, dog, { ...scaledAndShifted(dog, 1000), name: "mm.pcd" }], {}, /mm\.pcd: .* one unit/],
  ])("refuses %s", async (_, clouds, options, message) => {
    await expect(
      train(
        clouds.map((cloud) => ({ className: "dog", cloud })),
        options,
      ),
    ).rejects.toThrow(message);
  });
});

test.skipIf(!hasPublicData)("the tutorial's five test clouds are named and centred, however they lie", async () => {
  const names = ["cat", "horse", "lioness", "michael", "wolf"];
  const tutorial = await train(
    await Promise.all(
      names.map(async (className) => ({ className, cloud: await loadCloud(`ism/ism_train_${className}.pcd`) })),
    ),
  );
  const random = createRandom(1);
  let totalError = 0;
  for (const name of names) {
    const cloud = transformCloud(await loadCloud(`ism/ism_test_${name}.pcd`), randomPose(random, 1000));
    const result = await search(tutorial, cloud);
    expectFound(result, [[name, cloud]], 0.1);
    totalError += distance(result.detections[0].center, centerOf(cloud));
  }
  expect(totalError / names.length).toBeLessThanOrEqual(6);
  expect((await search(tutorial, generateNoise({ size: 220, points: 10_000, seed: 1 }))).detections).toEqual([]);
});
