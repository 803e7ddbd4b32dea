import { describe, expect, test } from "vitest";
import { onSphere, rowOf, scatter } from "../../../test/shapes.ts";
import { distance } from "../cloud/cloud.ts";
import { transformPoint } from "../cloud/pose.ts";
import { compose, rotation, translation } from "../cloud/rigid.ts";
import { listRanges } from "../context.ts";
import { buildTreeWithoutHeaps } from "./heaps.ts";
import { NearestSearch } from "./nearest.ts";
import { Neighbourhoods } from "./neighbourhoods.ts";
import { measureSpacing, radiusForNeighbours, requireAffordableRadius } from "./spacing.ts";
import { pointsAround } from "./surroundings.ts";
import { buildTree, findNearest } from "./tree.ts";

const cube = (random) => [random(), random(), random()];
const SETS = {
  uniform: [scatter(700, cube), 0.15],
  surface: [scatter(700, (random) => onSphere(random)), 0.3],
  "two far clusters": [scatter(600, (random, index) => cube(random).map((value) => value + 1e4 * (index % 2))), 0.2],
  "very uneven": [scatter(600, (random) => cube(random).map((value) => 1000 * value ** 12)), 0.5],
  "mostly duplicates": [scatter(600, (random) => cube(random).map((value) => Math.floor(2 * value))), 1.2],
  "a line": [scatter(300, (random) => [0, random(), 0]), 0.02],
  "five points": [scatter(5, cube), 0.6],
  "a radius that holds everything": [scatter(200, cube), 10],
};

function squaredDistances(points, slot) {
  const own = rowOf(points, slot);
  return Array.from({ length: points.length / 3 }, (_, other) =>
    rowOf(points, other).reduce((sum, value, axis) => sum + (value - own[axis]) ** 2, 0),
  );
}

describe.each(Object.entries(SETS))("%s", (_, [positions, radius]) => {
  const tree = buildTree(positions);

  test("moved queries find their nearest point within reach, whatever the last search found", () => {
    const queries = positions.slice(0, 150);
    const search = new NearestSearch(tree, queries);
    for (const [step, reach] of [
      [0.3, radius],
      [0.5, Infinity],
      [-0.2, radius],
    ]) {
      const pose = compose(translation([step * radius, 0, radius / 5]), rotation([0, 0, 1e-5 * step]));
      search.find(pose, reach);
      for (let query = 0; query < queries.length / 3; query++) {
        const moved = rowOf(search.moved, query);
        const distanceTo = (slot) => distance(moved, rowOf(tree.points, slot));
        const least = Math.min(...Array.from(tree.order.keys(), distanceTo));
        expect(distance(moved, transformPoint(pose, rowOf(queries, query)))).toBeLessThan(0.01 * radius);
        if (least < reach) expect(distanceTo(search.slots[query])).toBeCloseTo(least, 5);
        else expect(search.slots[query]).toBe(-1);
      }
    }
  });

  test("the tree holds every point once", () => {
    expect([...tree.order].sort((a, b) => a - b)).toEqual([...tree.order.keys()]);
    expect([...tree.points]).toEqual([...tree.order].flatMap((point) => rowOf(positions, point)));
  });

  test("radius search equals brute force, in ranges that cut through leaves", () => {
    const attributes = Float32Array.from(tree.order.keys());
    for (const [start, end] of listRanges({ count: tree.count, size: 77 })) {
      const near = new Neighbourhoods({ tree, radius, attributes }, start, end);
      for (let slot = start; slot < end; slot++) {
        const count = near.find(slot);
        const found = [...near.indices.subarray(0, count)].map((index) => near.attributes[index]);
        const exact = squaredDistances(tree.points, slot);
        expect(near.attributes[near.self]).toBe(slot);
        expect(found).toEqual([...exact.keys()].filter((other) => exact[other] < radius ** 2));
        expect(
          found.every((other, rank) => Math.abs(near.squaredDistances[rank] - exact[other]) <= 1e-5 * exact[other]),
        ).toBe(true);
      }
    }
  });

  test("nearest neighbours equal brute force", () => {
    for (let slot = 0; slot < tree.count; slot += 13) {
      const exact = squaredDistances(tree.points, slot);
      const nearest = exact.filter((squared) => squared > 0).sort((a, b) => a - b);
      expect(findNearest(tree, slot, 6).slots.map((other) => exact[other])).toEqual(nearest.slice(0, 6));
    }
  });
});

test("the spacing of a grid is its step, whatever is repeated", () => {
  expect(measureSpacing(scatter(800, (_, index) => [(index % 20) / 4, Math.floor((index % 400) / 20) / 4, 0]))).toBe(
    0.25,
  );
});

test.each([
  ["a surface", (random) => onSphere(random)],
  ["a very uneven cloud", (random) => cube(random).map((value) => 1000 * value ** 4)],
  ["a surface with most pixels missing", (random) => (random() < 0.7 ? [0, 0, 0] : onSphere(random))],
  ["a surface and a far stray", (random, index) => (index === 1 ? [1e30, 0, 0] : onSphere(random))],
])("the spacing of %s, too large for a tree of its own, is that which such a tree gives", (_, place) => {
  const positions = scatter(300_000, place);
  const byTree = radiusForNeighbours(buildTreeWithoutHeaps(positions).tree, 1);
  // The two take different samples.
  expect(Math.abs(Math.log(measureSpacing(positions) / byTree))).toBeLessThan(0.2);
});

test("the points around some centres include all that are within reach", () => {
  const positions = scatter(5000, (random) => cube(random).map((value) => value - 0.5));
  const found = new Set(pointsAround(positions, positions.subarray(0, 30), 0.06));
  for (let center = 0; center < 10; center++) {
    const missed = squaredDistances(positions, center).filter(
      (squared, point) => squared <= 0.06 ** 2 && !found.has(point),
    );
    expect(missed).toEqual([]);
  }
  expect(found.size).toBeLessThan(1000);
});

test("identical points have no spacing", () => {
  expect(measureSpacing(new Float32Array(30_000).fill(2))).toBeNull();
});

test("a radius that pairs up a whole large cloud is refused", () => {
  const tree = buildTree(new Float32Array(900_000).map((_, index) => Math.sin(index * index)));
  expect(() => requireAffordableRadius("big.pcd", tree, 100)).toThrow(/big\.pcd: a radius of 100 .* smaller radius/);
  expect(() => requireAffordableRadius("big.pcd", tree, 0.05)).not.toThrow();
});
