import { describe, expect, test } from "vitest";
import { animalPair, displaced, errorOf, numbersIn, radiusOf, register, sampled } from "../../../test/scans.ts";
import { dot, onSphere, scaledAndShifted } from "../../../test/shapes.ts";
import { runJob } from "../../jobs/jobs.ts";
import { IDENTITY, poseDifference, rotation, translation } from "../cloud/rigid.ts";
import { gaussian } from "../random.ts";
import { generateNoise } from "../synthetic/backgrounds.ts";
import { generateAlignmentExample } from "../synthetic/known-pairs.ts";
import { generateShape } from "../synthetic/shapes.ts";
import { METHOD_NAMES } from "./method-names.ts";

const assess = async (pair) => (await runJob("assess", pair)).result;
const twice = (place, count = 2500) => ({ source: sampled(count, place, 1), target: sampled(count, place, 2) });
const noisy = (place, sigma) => (random) => place(random).map((value) => value + sigma * gaussian(random));

const plane = (random) => [random(), random(), 0];
/** Along y. */
const corridor = (random) => {
  const around = 7 * random();
  return [Math.min(2, Math.max(0, around - 2.5)), 12 * random(), Math.max(0, 2.5 - around, around - 4.5)];
};
/** About z, through (3, 0, 0). */
const pipe = (random) => {
  const angle = 2 * Math.PI * random();
  return [3 + Math.cos(angle), Math.sin(angle), 4 * random()];
};
const box = (random) => {
  const face = Math.floor(6 * random());
  return [3, 2, 1.2].map((side, axis) => side * (axis === face >> 1 ? face & 1 : random()));
};

describe("slides", () => {
  test.each([0, 0.01])("a corridor with noise %f slides along itself only, and stays where it was", async (sigma) => {
    const { verdict, slides, reason, moved } = await register(twice(noisy(corridor, sigma), 5000));
    expect(verdict).toBe("uncertain");
    expect(slides).toEqual([expect.objectContaining({ kind: "shift" })]);
    expect(slides[0].axis[1]).toBeGreaterThan(0.999);
    expect(reason).toContain("slide along Y");
    expect(moved.distance).toBeLessThan(0.2);
  });

  test("a pipe slides along its axis and turns about it", async () => {
    const { slides } = await register(twice(pipe), { method: "gicp" });
    expect(slides.map(({ kind }) => kind)).toEqual(["shift", "turn"]);
    for (const { axis } of slides) expect(axis[2]).toBeGreaterThan(0.99);
    expect(Math.hypot(slides[1].through[0] - 3, slides[1].through[1])).toBeLessThan(0.05);
  });

  test("a ball turns three ways about its centre, or one way when levelled", async () => {
    const pair = twice((random) => onSphere(random, 1, [5, 0, 0]));
    const { slides } = await register(pair, { method: "gicp" });
    expect(slides.map(({ kind }) => kind)).toEqual(["turn", "turn", "turn"]);
    expect(dot(slides[0].axis, slides[1].axis)).toBeCloseTo(0, 1);
    expect((await register(pair, { method: "gicp", up: "z" })).slides).toEqual([
      {
        kind: "turn",
        axis: [expect.closeTo(0), expect.closeTo(0), 1],
        through: [expect.closeTo(5, 1), expect.closeTo(0, 1), expect.any(Number)],
      },
    ]);
  });

  test.each(METHOD_NAMES)("%s never calls a noisy plane aligned", async (method) => {
    const result = await register(twice(noisy(plane, 0.004)), { method, budget: 1 });
    expect(result.verdict).not.toBe("aligned");
    expect(numbersIn(result).every(Number.isFinite)).toBe(true);
  });
});

describe("other poses", () => {
  test("a box has a second pose, half a turn away, that fits as well", async () => {
    const pair = displaced(twice(box, 4000), [0.5, 1, -2], [4, 0, 0]);
    const { verdict, alternative, targetFromSource } = await register(pair);
    expect(verdict).toBe("uncertain");
    expect(poseDifference(alternative, targetFromSource, [0, 0, 0]).degrees).toBeGreaterThan(178);
    expect((await assess({ ...pair, targetFromSource: alternative })).overlap.source).toBeGreaterThan(0.95);
  });

  test("ICP that settles in a room turned half round fails, and offers the right pose", async () => {
    const room = generateAlignmentExample(1);
    const pair = displaced({ ...room, source: room.target, targetFromSource: IDENTITY }, [0, 0, Math.PI]);
    const { verdict, alternative, overlap } = await register(pair, { method: "gicp" });
    expect(overlap.source).toBeGreaterThan(0.3);
    expect(verdict).toBe("failed");
    expect(errorOf(alternative, pair).degrees).toBeLessThan(1);
  });
});

describe("wrong poses", () => {
  const shape = (name) => generateShape(name, { seed: 2, points: 2000 });

  test.each([
    ["a chair and a dog", shape("chair"), shape("dog")],
    ["a giraffe and an elephant", shape("giraffe"), shape("elephant")],
    ["two clouds of noise", ...[1, 2].map((seed) => generateNoise({ size: 1, points: 2000, seed }))],
    ["two sets of random landmarks", ...[1, 2].map((seed) => generateNoise({ size: 1, points: 30, seed }))],
  ])("%s fail, with no RMSE", async (_, source, target) => {
    expect(await register({ source, target })).toMatchObject({ verdict: "failed", rmse: null });
  });

  test("clouds in metres and millimetres fail with a hint", async () => {
    const { verdict, reason } = await register({ source: shape("dog"), target: scaledAndShifted(shape("dog"), 1000) });
    expect(verdict).toBe("failed");
    expect(reason).toMatch(/1000 times as large.*same unit/);
  });

  test("a given pose is aligned only when it is right", async () => {
    const pair = animalPair();
    const verdictAt = async (targetFromSource) => (await assess({ ...pair, targetFromSource })).verdict;
    expect(await verdictAt(IDENTITY)).toBe("aligned");
    expect(await verdictAt(translation([0, 0.05 * radiusOf(pair.source), 0]))).not.toBe("aligned");
    expect(await verdictAt(rotation([0, 0.08, 0]))).not.toBe("aligned");
  });
});

describe("odd clouds give finite results", () => {
  const line = (random) => [random(), 0, 0];
  const heap = (random, index) => (index % 50 === 0 ? box(random) : [0, 0, 0]);
  const cases = { "a line": twice(line, 300), "three points": twice(plane, 3), "nearly all zeros": twice(heap, 5000) };

  test.each(Object.keys(cases).flatMap((name) => METHOD_NAMES.map((method) => [name, method])))(
    "%s, %s",
    async (name, method) => {
      const result = await register(cases[name], { method, budget: 0.3, refine: true });
      expect(result.verdict).not.toBe("aligned");
      expect(numbersIn(result).every(Number.isFinite)).toBe(true);
    },
  );
});
