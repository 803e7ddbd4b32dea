import { describe, expect, test } from "vitest";
import { animalPair, displaced, errorOf, radiusOf, register } from "../../../test/scans.ts";
import { scaledAndShifted } from "../../../test/shapes.ts";
import { runJob } from "../../jobs/jobs.ts";
import { add, distance, pointAt } from "../cloud/cloud.ts";
import { transformPoint } from "../cloud/pose.ts";
import { compose, IDENTITY, rotation, translation } from "../cloud/rigid.ts";
import { serialContext } from "../context.ts";
import { createRandom } from "../random.ts";
import { generateNoise } from "../synthetic/backgrounds.ts";
import { generateAlignmentExample } from "../synthetic/known-pairs.ts";
import { addNoise, joinClouds } from "../synthetic/perturb.ts";
import { generateShape } from "../synthetic/shapes.ts";
import { METHOD_NAMES } from "./method-names.ts";

const animals = animalPair();
const radius = radiusOf(animals.source);
const nearly = (pair) => displaced(pair, [0.1, -0.15, 0.1], [0.1 * radius, 0, -0.05 * radius]);
const near = nearly(animals);
const far = displaced(animals, [1.5, -2, 0.7], [5 * radius, -3 * radius, radius]);

function expectAligned(result, pair, degrees = 0.5) {
  expect(result.verdict).toBe("aligned");
  expect(errorOf(result.targetFromSource, pair).degrees).toBeLessThan(degrees);
  expect(errorOf(result.targetFromSource, pair).radii).toBeLessThan(0.01 * degrees);
}

/** PointNetLK compares whole clouds, and DCP matches only 256 points without ICP. */
const whole = { source: animals.source, target: animals.source, targetFromSource: IDENTITY };
const pairFor = (method) => (method === "pointnetlk" ? whole : animals);
const optionsFor = (method) => ({ method, refine: method.startsWith("dcp") });

describe("every method", () => {
  test.each(METHOD_NAMES)("%s aligns a nearly aligned pair, by steps from the start to the result", async (method) => {
    const near = nearly(pairFor(method));
    const result = await register(near, optionsFor(method));
    expectAligned(result, near, 1.5);
    expect(errorOf(result.steps[0], { ...near, targetFromSource: IDENTITY }).radii).toBeLessThan(1e-9);
    expect(result.steps.at(-1)).toEqual(result.targetFromSource);
    expect(result.overlap.source).toBeGreaterThan(0.6);
    expect(result.rmse).toBeLessThan(result.tolerance / 2);
  });

  test.each(["auto", "fgr", "go-icp", "dcp-v1", "dcp-v2"])("%s aligns from any pose", async (method) => {
    expectAligned(await register(far, { method, refine: true }), far);
  });

  test.each(["icp", "icp-plane", "gicp"])("%s goes on from a given start", async (method) => {
    const initial = compose(translation([0.1 * radius, 0, 0]), far.targetFromSource);
    expectAligned(await register({ ...far, initial }, { method }), far, 1.5);
  });

  test.each(METHOD_NAMES)("%s turns only about the up axis when levelled", async (method) => {
    const pair = displaced(
      pairFor(method),
      [0, 0, ["icp", "icp-plane", "gicp", "pointnetlk"].includes(method) ? 0.2 : 2.5],
      [0.1 * radius, 0, 0],
    );
    const result = await register(pair, { ...optionsFor(method), up: "z" });
    expectAligned(result, pair, 1.5);
    expect(result.targetFromSource[2].slice(0, 3).map(Math.abs)).toEqual([0, 0, expect.closeTo(1, 12)]);
  });
});

describe("auto", () => {
  test.each([1e-3, 1e3])("gives the same turn in a unit %f times the size", async (scale) => {
    const [source, target] = [far.source, far.target].map((cloud) => scaledAndShifted(cloud, scale));
    const [plain, scaled] = [await register(far), await register({ source, target })];
    expect(scaled.settings.voxel / scale / plain.settings.voxel).toBeCloseTo(1, 2);
    expect(errorOf(scaled.targetFromSource, { source, targetFromSource: plain.targetFromSource }).degrees).toBeLessThan(
      0.1,
    );
  });

  test("gives the same alignment at UTM coordinates, to a millimetre", async () => {
    const room = generateAlignmentExample(3);
    const [sourceShift, targetShift] = [
      [701362.56, 4485513.72, 436],
      [701350.1, 4485520.9, 431.5],
    ];
    const plain = await register(room);
    expectAligned(plain, room, 0.1);
    const { targetFromSource } = await register({
      source: scaledAndShifted(room.source, 1, sourceShift),
      target: scaledAndShifted(room.target, 1, targetShift),
    });
    for (const index of [0, 20_000, 50_000]) {
      const point = pointAt(room.source, index);
      const expected = add(transformPoint(plain.targetFromSource, point), targetShift);
      expect(distance(transformPoint(targetFromSource, add(point, sourceShift)), expected)).toBeLessThan(1e-3);
    }
  });

  test("copes with noise, scattered outliers and a far stray", async () => {
    const random = createRandom(4);
    const spoil = (cloud, seed) =>
      joinClouds("spoilt", [
        addNoise(cloud, 0.004 * radius, random),
        generateNoise({ size: 3 * radius, points: 400, seed }),
        generateNoise({ size: 1e5 * radius, points: 2, seed }),
      ]);
    const pair = displaced({ source: spoil(animals.source, 1), target: spoil(animals.target, 2) }, [2, 1, 0]);
    const { targetFromSource, verdict } = await register(pair);
    expect(verdict).toBe("aligned");
    expect(errorOf(targetFromSource, pair).degrees).toBeLessThan(1);
  });

  test("marks the matches that its pose brings together", async () => {
    const { matches, targetFromSource, tolerance } = await register(far);
    const end = (side, match) => add(far[side].origin, [...matches[side].subarray(3 * match, 3 * match + 3)]);
    const gaps = [...matches.agrees.keys()]
      .filter((match) => matches.agrees[match])
      .map((match) => distance(transformPoint(targetFromSource, end("source", match)), end("target", match)));
    expect(gaps.length).toBeGreaterThan(30);
    expect(Math.max(...gaps)).toBeLessThan(3 * tolerance);
  });

  test("searches harder only while in doubt, with progress that only rises", async () => {
    const stagesOf = async (pair) => {
      const reports = [];
      await runJob(
        "register",
        pair,
        {},
        serialContext((stage, fraction) => reports.push({ stage, fraction })),
      );
      const fractions = reports.map(({ fraction }) => Math.round(1e6 * fraction));
      expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
      return reports.map(({ stage }) => stage);
    };
    expect(await stagesOf(far)).not.toContain("Searching harder");
    const unrelated = { source: generateShape("chair", { seed: 1, points: 1500 }), target: animals.target };
    expect(await stagesOf(unrelated)).toContain("Searching harder");
  });

  test("uses and reports a given voxel, but none below the point spacing", async () => {
    const voxel = 0.06 * radius;
    expect((await register(far, { voxel })).settings.voxel).toBe(voxel);
    const tiny = await register(far, { voxel: 1e-9 });
    expectAligned(tiny, far);
    expect(tiny.settings.voxel).toBeGreaterThan(0.005 * radius);
  });
});

describe("bad input", () => {
  test.each([
    [
      "scales",
      [
        [2, 0, 0, 0],
        [0, 2, 0, 0],
        [0, 0, 2, 0],
        [0, 0, 0, 1],
      ],
    ],
    ["mirrors", [[-1, 0, 0, 0], ...IDENTITY.slice(1)]],
    ["is not finite", [[1, 0, 0, Number.NaN], ...IDENTITY.slice(1)]],
  ])("a start that %s is refused", async (_, initial) => {
    await expect(register({ ...near, initial })).rejects.toThrow(/only turns and shifts/);
  });

  test("a start with three digits is made rigid", async () => {
    const initial = rotation([0.02, 0.03, -0.01]).map((row) => row.map((value) => Number(value.toFixed(3))));
    const { targetFromSource } = await register({ ...near, initial }, { method: "gicp" });
    expect(Math.hypot(...targetFromSource[0].slice(0, 3))).toBeCloseTo(1, 10);
  });
});
