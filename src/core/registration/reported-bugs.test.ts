// Faults that users have reported against other registration tools.
import { describe, expect, test } from "vitest";
import {
  animalPair,
  centerOf,
  displaced,
  errorOf,
  numbersIn,
  radiusOf,
  register,
  sampled,
} from "../../../test/scans.ts";
import { cloudOf, scaledAndShifted } from "../../../test/shapes.ts";
import { distance, pointAt } from "../cloud/cloud.ts";
import { transformCloud } from "../cloud/pose.ts";
import { IDENTITY, translation } from "../cloud/rigid.ts";
import { generateShape } from "../synthetic/shapes.ts";
import { METHOD_NAMES } from "./method-names.ts";

const LOCAL_METHODS = ["icp", "icp-plane", "gicp"];
const animals = animalPair();
const radius = radiusOf(animals.source);
const dog = generateShape("dog", { seed: 1, points: 3000 });

describe("far from the origin", () => {
  const target = scaledAndShifted(dog, 1, [1.6e7, -4.5e6, 436]);
  const pair = displaced({ source: target, target }, [0, 0.01, 0.02], [0.008, 0, 0]);

  test.each(LOCAL_METHODS)("%s works, and reports a small correction as small", async (method) => {
    const { verdict, moved } = await register(pair, { method });
    expect(verdict).toBe("aligned");
    expect(moved.distance).toBeCloseTo(0.008, 3);
  });

  test("the one matrix reproduces the result on the original file", async () => {
    const moved = transformCloud(pair.source, (await register(pair)).targetFromSource);
    for (const index of [0, 1000, 2500])
      expect(distance(pointAt(moved, index), pointAt(target, index))).toBeLessThan(1e-3);
  });
});

test.each(LOCAL_METHODS)("%s that finds no pairs fails with no RMSE, and keeps the start", async (method) => {
  const initial = translation([50 * radius, 0, 0]);
  const result = await register({ ...animals, initial }, { method });
  expect(result).toMatchObject({ verdict: "failed", rmse: null, overlap: { source: 0, target: 0 } });
  expect(result.reason).toMatch(/do not overlap/);
  expect(errorOf(result.targetFromSource, { ...animals, targetFromSource: initial }).radii).toBeLessThan(1e-9);
});

test("FGR with too few matches says so, and does not just shift the centroid", async () => {
  const source = cloudOf([
    [0, 0, 0],
    [1, 0, 0],
    [0, 2, 0],
  ]);
  const result = await register({ source, target: scaledAndShifted(source, 3, [9, 0, 0]) }, { method: "fgr" });
  expect(result).toMatchObject({ verdict: "failed", rmse: null, reason: expect.stringMatching(/Too few matches/) });
  expect(result.moved.distance).toBeLessThan(1e-9);
});

test.each(METHOD_NAMES)("%s keeps no state between runs", async (method) => {
  const first = displaced({ source: dog, target: dog }, [1, 2, 0]);
  const before = await register(first, { method });
  await register(displaced(animals, [0, 0.1, 0]), { method });
  expect(await register(first, { method })).toEqual(before);
});

test.each(METHOD_NAMES)("%s finds a cloud aligned with itself", async (method) => {
  const result = await register({ source: dog, target: dog }, { method });
  expect(result).toMatchObject({ verdict: "aligned", overlap: { source: 1, target: 1 }, rmse: expect.closeTo(0, 5) });
  expect(result.moved).toEqual({ degrees: expect.closeTo(0, 3), distance: expect.closeTo(0, 5) });
});

test.each(["auto", ...LOCAL_METHODS])(
  "%s on two samples of one plane stays finite and names the free motions",
  async (method) => {
    const [source, target] = [1, 2].map((seed) => sampled(2000, (random) => [random(), random(), 0.01 * seed], seed));
    const result = await register({ source, target }, { method });
    expect(numbersIn(result).every(Number.isFinite)).toBe(true);
    expect(result.verdict).toBe("uncertain");
    expect(result.slides.map(({ kind, axis }) => [kind, Math.round(axis[2]) || 0])).toEqual([
      ["shift", 0],
      ["shift", 0],
      ["turn", 1],
    ]);
    expect(centerOf(transformCloud(source, result.targetFromSource))[2]).toBeCloseTo(0.02, 4);
    expect(result.moved.distance).toBeLessThan(0.05);
  },
);

describe("the corners of a long box, shifted along its length", () => {
  const target = cloudOf([0, 10].flatMap((x) => [0, 2].flatMap((y) => [0, 1].map((z) => [x, y, z]))));
  const pair = displaced({ source: target, target }, [0, 0, 0], [9.5, 0, 0]);

  test.each(LOCAL_METHODS)("%s settles with half of them together, which is not called aligned", async (method) => {
    const { verdict, overlap } = await register(pair, { method });
    expect(overlap.source).toBe(0.5);
    expect(verdict).toBe("failed");
  });

  test("auto brings all together without turning, and knows that the box is symmetric", async () => {
    const result = await register(pair);
    expect(errorOf(result.targetFromSource, pair)).toEqual({ degrees: expect.closeTo(0), radii: expect.closeTo(0) });
    expect(result).toMatchObject({ verdict: "uncertain", alternative: expect.any(Array) });
  });
});

test.each([
  [1200, 60_000],
  [60_000, 1200],
])("%i points align with %i of the same shape", async (...points) => {
  const pair = displaced({ ...animalPair({ points }), targetFromSource: IDENTITY }, [-1, 2, 1], [radius, 0, 0]);
  const { verdict, targetFromSource } = await register(pair);
  expect(verdict).toBe("aligned");
  expect(errorOf(targetFromSource, pair).degrees).toBeLessThan(1.5);
});
