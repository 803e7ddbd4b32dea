import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { randomPoints } from "../../../test/points.ts";
import { hasPublicData, loadCloud } from "../../../test/public-data.ts";
import { cloudOf, onSphere, scaledAndShifted } from "../../../test/shapes.ts";
import { serialContext } from "../context.ts";
import { buildTree } from "../spatial/tree.ts";
import { generateNoisyScan } from "../synthetic/noisy-scan.ts";
import { squaredDistanceBetween } from "./cloud.ts";
import { measureIsolations, removeOutliers } from "./outliers.ts";

const clean = (cloud, options = {}) =>
  removeOutliers(cloud, { neighbours: 12, rule: "local", ...options }, serialContext());
const onUnitSphere = (count) => randomPoints(count, (random) => onSphere(random));

function isolationByBruteForce(points, point, k) {
  const distances = Float64Array.from({ length: points.length / 3 }, (_, other) =>
    Math.sqrt(squaredDistanceBetween(points, point, points, other)),
  );
  const nearest = distances.filter(Boolean).sort().subarray(0, k);
  return nearest.reduce((sum, distance) => sum + distance, 0) / k;
}

async function expectBruteForce(points, k, stride = 1) {
  const tree = buildTree(Float32Array.from(points.flat()));
  const isolations = await measureIsolations(tree, k, serialContext());
  for (let slot = 0; slot < tree.count; slot += stride) {
    expect(isolations[slot] / isolationByBruteForce(tree.points, slot, k)).toBeCloseTo(1, 4);
  }
}

test.each([
  ["a surface", onUnitSphere(600)],
  ["a grid, full of ties", Array.from({ length: 625 }, (_, at) => [at % 25, Math.floor(at / 25), 0])],
  ["copies", onUnitSphere(60).flatMap((point) => Array(9).fill(point))],
  ["densities a million times apart", randomPoints(600, (random) => onSphere(random, 10 ** (6 * random())))],
])("isolations on %s are those of brute force", async (_, points) => {
  for (const k of [1, 12, 50]) await expectBruteForce(points, k, 3);
});

test("so are those of strays around a surface that has too many points to gather", () =>
  expectBruteForce(
    [...onUnitSphere(9000), ...randomPoints(150, (random) => onSphere(random, 1 + 30 * random()))],
    12,
    37,
  ));

test("and those of any few points", () =>
  fc.assert(
    fc.asyncProperty(
      fc.uniqueArray(fc.tuple(fc.nat(9), fc.nat(9), fc.nat(999)), { minLength: 6, maxLength: 120, selector: String }),
      fc.integer({ min: 1, max: 5 }),
      expectBruteForce,
    ),
    { seed: 1, numRuns: 40 },
  ));

test("the global rule removes what lies so many deviations above the mean", async () => {
  const cloud = cloudOf(randomPoints(500, (random) => [random() ** 3, random(), 0]));
  const isolations = Array.from({ length: cloud.count }, (_, point) =>
    isolationByBruteForce(cloud.positions, point, 12),
  );
  const mean = isolations.reduce((sum, value) => sum + value) / 500;
  const deviation = Math.sqrt(isolations.reduce((sum, value) => sum + (value - mean) ** 2, 0) / 499);
  const expected = [...isolations.keys()].filter((point) => isolations[point] > mean + 1.5 * deviation);
  expect(expected.length).toBeGreaterThan(10);
  expect([...(await clean(cloud, { rule: "global", threshold: 1.5 })).outliers]).toEqual(expected);
});

test("the default takes the strays out of a scan, and little else", async () => {
  const { cloud, strays } = generateNoisyScan(1, 60_000);
  const { outliers, cloud: cleaned } = await clean(cloud);
  const found = outliers.filter((point) => point >= cloud.count - strays).length;
  // Some strays fall on a surface.
  expect(found / strays).toBeGreaterThan(0.7);
  expect((outliers.length - found) / cloud.count).toBeLessThan(0.002);
  expect(cleaned.count).toBe(cloud.count - outliers.length);
  expect(cleaned.fields[0].values).toHaveLength(cleaned.count);
});

test("ground that thins out with distance stays whole, which it does not under the global rule", async () => {
  const ground = cloudOf(
    randomPoints(8000, (random) => {
      const [range, bearing] = [50 ** random(), 2 * Math.PI * random()];
      return [range * Math.cos(bearing), range * Math.sin(bearing), 0];
    }),
  );
  expect((await clean(ground)).outliers.length).toBeLessThan(8);
  expect((await clean(ground, { rule: "global" })).outliers.length).toBeGreaterThan(300);
});

test("a stray and a heap of missing pixels go, in any unit and place", async () => {
  const cloud = cloudOf([[3, 0, 0], ...Array(100).fill([0, 0, 0]), ...onUnitSphere(3000)]);
  for (const moved of [cloud, scaledAndShifted(cloud, 1e-3), scaledAndShifted(cloud, 10, [701362, 4485513, 250])]) {
    expect([...(await clean(moved)).outliers]).toEqual([...Array(101).keys()]);
  }
});

test("too few points, or none left, are refused with the cause", async () => {
  await expect(clean(cloudOf(onUnitSphere(12)))).rejects.toThrow("needs at least 13");
  const heaps = cloudOf(onUnitSphere(3).flatMap((point) => Array(60).fill(point)));
  await expect(clean(heaps)).rejects.toThrow("too few distinct points");
  await expect(clean(cloudOf(onUnitSphere(200)), { threshold: 0.01 })).rejects.toThrow("leaves no points");
});

describe.skipIf(!hasPublicData)("public scans", () => {
  test.each(["scans/room_scan1.pcd", "scans/milk.pcd", "ism/ism_test_cat.pcd"])(
    "%s stays nearly whole",
    async (file) => {
      const cloud = await loadCloud(file);
      expect((await clean(cloud)).cloud.count / cloud.count).toBeGreaterThan(0.99);
    },
  );

  test("the global rule removes as many points as Open3D's remove_statistical_outlier(13, 2)", async () => {
    expect((await clean(await loadCloud("ism/ism_test_cat.pcd"), { rule: "global" })).outliers).toHaveLength(98);
  });
});
