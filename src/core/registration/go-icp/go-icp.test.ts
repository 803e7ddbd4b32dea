import { expect, test } from "vitest";
import { animalPair, displaced, register } from "../../../../test/scans.ts";
import { onSphere, rowOf, scatter } from "../../../../test/shapes.ts";
import { runJob } from "../../../jobs/jobs.ts";
import { distance } from "../../cloud/cloud.ts";
import { serialContext } from "../../context.ts";
import { buildTree } from "../../spatial/tree.ts";
import { generateShape } from "../../synthetic/shapes.ts";
import { DistanceGrid } from "./distance-grid.ts";
import { ShiftSearch } from "./shift-search.ts";

const target = scatter(300, (random) => onSphere(random).map((value, axis) => value * (1 + axis)));
const targetPoints = Array.from({ length: 300 }, (_, index) => rowOf(target, index));
const grid = new DistanceGrid(buildTree(target));
const nearest = (point) => Math.min(...targetPoints.map((other) => distance(point, other)));

test("the grid never overstates a distance, and is within two steps of it inside the box", () => {
  const queries = scatter(600, (random, index) => [0, 1, 2].map(() => (index % 2 ? 16 : 1.8) * (random() - 0.5)), 2);
  const bounds = new Float32Array(600);
  grid.boundDistances(queries, new Float32Array(600), 0, 0, 0, bounds);
  const slacks = [...bounds].map((bound, index) => nearest(rowOf(queries, index)) - bound);
  expect(Math.min(...slacks)).toBeGreaterThan(-1e-5);
  expect(Math.max(...slacks.filter((_, index) => index % 2 === 0))).toBeLessThan(2 * grid.step);
});

test("the search over shifts finds a hidden one among outliers, and proves that a wrong size cannot fit", () => {
  const plan = { limit: Infinity, tolerance: 1e-4, leastHalfSide: 0.02, mostSplits: 3000 };
  const search = new ShiftSearch(grid, { center: [0, 0, 0], halfSide: 2 }, 50, 40);
  const shifted = target.slice(0, 150).map((value, at) => (at < 24 ? 9 : value - [0.7, -1.2, 0.4][at % 3]));
  const found = search.run(shifted, new Float32Array(50), plan);
  expect(distance(found.shift, [0.7, -1.2, 0.4])).toBeLessThan(0.15);
  expect(found.bound).toBe(0);
  const doubled = search.run(
    target.slice(0, 150).map((value) => 2 * value),
    new Float32Array(50),
    plan,
  );
  expect(doubled.bound).toBeGreaterThan(0.3);
  expect(doubled.bound).toBeLessThanOrEqual(doubled.error);
});

test("the gap that it streams only closes, and it stops at its budget", async () => {
  const [source, target] = ["dog", "chair"].map((name) => generateShape(name, { seed: 1, points: 1000 }));
  const gaps = [];
  const context = { ...serialContext(), partial: ({ gap }) => gaps.push(gap) };
  const { result, ms } = await runJob(
    "register",
    { source, target },
    { method: "go-icp", trim: 0, budget: 1.5, up: "z" },
    context,
  );
  expect(ms).toBeLessThan(10_000);
  expect(result.verdict).toBe("failed");
  const [bests, bounds] = ["best", "bound"].map((key) => [...gaps, result.gap].map((gap) => gap[key]));
  expect(bests).toEqual(bests.toSorted((a, b) => b - a));
  expect(bounds).toEqual(bounds.toSorted((a, b) => a - b));
  expect(bounds.at(-1)).toBeGreaterThan(0);
  expect(bounds.at(-1)).toBeLessThanOrEqual(bests.at(-1));
});

test("it trims what does not overlap, and reports how much", async () => {
  const { verdict, settings } = await register(displaced(animalPair({ cut: 0.3, points: [1500, 1600] }), [2, 0, 1]), {
    method: "go-icp",
  });
  expect(verdict).toBe("aligned");
  expect(settings.trim).toBeGreaterThan(0.15);
});
