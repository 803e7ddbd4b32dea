import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cloudOf, largestDifference, rowOf, scatter } from "../../../test/shapes.ts";
import { createRandom } from "../random.ts";
import { randomPose } from "../synthetic/perturb.ts";
import { requireAnalysable } from "./checks.ts";
import { createCloud, distance, fileCoordinates, pointAt } from "./cloud.ts";
import { transformCloud } from "./pose.ts";
import { thinCloud } from "./thin.ts";

const field = (name, values) => ({ name, width: 1, values });

test("points a centimetre apart at UTM coordinates stay apart, and keep every digit", () => {
  const points = [
    [701362.56, 4485513.72, 12.3],
    [701362.57, 4485513.72, 12.3],
  ];
  const cloud = cloudOf(points);
  expect(distance(rowOf(cloud.positions, 0), rowOf(cloud.positions, 1))).toBeCloseTo(0.01, 7);
  expect([pointAt(cloud, 0), pointAt(cloud, 1)]).toEqual(points);
});

test("a stray point at zero does not pull the origin away from a survey", () => {
  const cloud = cloudOf([[0, 0, 0], ...Array.from({ length: 99 }, (_, step) => [701362 + step / 100, 4485513, 5])]);
  expect(cloud.positions[3 * 8] - cloud.positions[3 * 7]).toBeCloseTo(0.01, 6);
});

describe("thinning", () => {
  test("equals grouping by brute force", () => {
    const coordinate = fc.integer({ min: -400, max: 400 }).map((value) => value / 16);
    const points = fc.array(fc.tuple(coordinate, coordinate, coordinate), {
      minLength: 1,
      maxLength: 200,
      size: "max",
    });
    const property = fc.property(points, fc.constantFrom(0.5, 4, 16), (points, voxel) => {
      const cells = new Map();
      for (const point of points) {
        const key = point.map((value) => Math.floor(value / voxel)).join();
        cells.set(key, [...(cells.get(key) ?? []), point]);
      }
      const means = [...cells.values()].flatMap((cell) =>
        [0, 1, 2].map((axis) => cell.reduce((sum, point) => sum + point[axis], 0) / cell.length),
      );
      const thinned = thinCloud(cloudOf(points), voxel);
      expect(thinned.count).toBe(cells.size);
      expect(largestDifference(means, fileCoordinates(thinned))).toBeLessThan(1e-5);
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test.each([100, 1e8])("works with centimetre voxels across %d metres", (span) => {
    const cloud = createCloud("wide", Float32Array.of(0.001, 0.001, 0.001, 0.002, 0.002, 0.002, span, span, span));
    expect(thinCloud(cloud, 0.01).count).toBe(2);
  });

  test("takes labels from the point nearest the mean instead of averaging them", () => {
    const fields = [field("label", Uint8Array.of(10, 70, 20)), field("time", BigUint64Array.of(1n, 2n ** 63n, 3n))];
    const thinned = thinCloud(createCloud("labelled", Float32Array.of(0.1, 0, 0, 0.5, 0, 0, 0.8, 0, 0), { fields }), 1);
    expect(thinned.fields.map(({ values }) => [...values])).toEqual([[70], [2n ** 63n]]);
  });
});

describe("moving a cloud", () => {
  const fields = ["normal_x", "normal_y", "normal_z"].map((name, axis) =>
    field(name, Float32Array.of([0.6, 0.8, 0][axis])),
  );
  const cloud = createCloud("one", Float32Array.of(1, 2, 3), { fields });
  const normalOf = ({ fields }) => fields.map(({ values }) => values[0]);

  test("takes its normals and its viewpoint along", () => {
    const moved = transformCloud(cloud, [
      [0, -1, 0, 10],
      [1, 0, 0, 20],
      [0, 0, 1, 30],
      [0, 0, 0, 1],
    ]);
    expect(pointAt(moved, 0)).toEqual([8, 21, 33]);
    expect(largestDifference(normalOf(moved), [-0.8, 0.6, 0])).toBeLessThan(1e-6);
    expect(moved.viewpoint.position).toEqual([10, 20, 30]);
    expect(largestDifference(moved.viewpoint.orientation, [Math.SQRT1_2, 0, 0, Math.SQRT1_2])).toBeLessThan(1e-12);
  });

  test("keeps normals across the surface under stretching and mirroring", () => {
    const moved = transformCloud(cloud, [
      [-0.75, 0, 0, 0],
      [0, 1, 0, 0],
      [0, 0, 1, 0],
      [0, 0, 0, 1],
    ]);
    expect(largestDifference(normalOf(moved), [-Math.SQRT1_2, Math.SQRT1_2, 0])).toBeLessThan(1e-6);
  });

  test("far from the origin keeps its distances", () => {
    const near = createCloud(
      "near",
      scatter(50, (random) => [random(), random(), random()]),
    );
    const far = transformCloud(near, randomPose(createRandom(3), 5e6));
    expect(distance(pointAt(far, 3), pointAt(far, 40))).toBeCloseTo(distance(pointAt(near, 3), pointAt(near, 40)), 7);
  });
});

describe("analysis", () => {
  const spread = (place) =>
    cloudOf(Array.from({ length: 50 }, (_, index) => place(Math.sin(index), Math.cos(3 * index), index / 50)));

  test.each([
    [
      "three points",
      cloudOf([
        [0, 0, 0],
        [1, 0, 0],
        [0, 1, 0],
      ]),
      /only 3 points/,
    ],
    ["identical points", spread(() => [1, 2, 3]), /all 50 points are identical/],
    ["degrees", spread((x, y, z) => [-123.07 + x / 500, 44.05 + y / 500, 120 + 50 * z]), /projected coordinates/],
    ["absurd coordinates", spread((x, y, z) => [x, y, z > 0.9 ? 3e38 : z]), /coordinates are beyond/],
  ])("refuses %s, naming the file", (_, cloud, cause) => {
    expect(() => requireAnalysable(cloud, 4)).toThrow(cause);
    expect(() => requireAnalysable(cloud, 4)).toThrow(/^points\.pcd: /);
  });

  test("accepts a tall mast that stands at coordinates like degrees", () => {
    expect(() =>
      requireAnalysable(
        spread((x, y, z) => [12 + x / 10, 48 + y / 10, 20 * z]),
        4,
      ),
    ).not.toThrow();
  });
});
