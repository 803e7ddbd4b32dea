import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import { describe, expect, test } from "vitest";
import { hasPublicData, loadCloud } from "../../../test/public-data.ts";
import { cloudOf, dot, largestDifference, onSphere, rowOf, scaledAndShifted, scatter } from "../../../test/shapes.ts";
import { quantile } from "../arrays.ts";
import { createCloud, findField, pointAt, subtract } from "../cloud/cloud.ts";
import { transformCloud } from "../cloud/pose.ts";
import { serialContext } from "../context.ts";
import { createRandom, gaussian } from "../random.ts";
import { randomPose } from "../synthetic/perturb.ts";
import { generateShape } from "../synthetic/shapes.ts";
import { smallestEigenvector } from "./covariance.ts";
import { computeFeatures } from "./point-features.ts";

const features = (cloud, options = {}) =>
  computeFeatures(cloud, { descriptor: "fpfh", voxel: 0, orient: "auto", ...options }, serialContext());
const valuesOf = (cloud, name) => findField(cloud, name).values;
const normalAt = (cloud, point) => ["normal_x", "normal_y", "normal_z"].map((name) => valuesOf(cloud, name)[point]);
const everyPoint = (cloud) => [...Array(cloud.count).keys()];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const unit = (vector) => vector.map((value) => value / Math.hypot(...vector));

/** The largest difference within each point's FPFH. */
function fpfhDifferences(a, b) {
  return everyPoint(a).map((point) =>
    largestDifference(rowOf(valuesOf(a, "fpfh"), point, 33), rowOf(valuesOf(b, "fpfh"), point, 33)),
  );
}

test("the smallest eigenvector agrees with a general solver", () => {
  const random = createRandom(1);
  for (let round = 0; round < 300; round++) {
    const spread = Matrix.from1DArray(
      3,
      3,
      Array.from({ length: 9 }, () => gaussian(random) * 10 ** (round % 7)),
    );
    const matrix = spread.mmul(spread.transpose());
    const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(matrix);
    const vector = new Float64Array(3);
    const share = smallestEigenvector(
      Float64Array.from([0, 1, 2, 4, 5, 8], (at) => matrix.to1DArray()[at]),
      vector,
      0,
    );
    expect(share).toBeCloseTo(realEigenvalues[0] / matrix.trace(), 9);
    expect(Math.abs(dot(eigenvectorMatrix.getColumn(0), vector))).toBeCloseTo(1, 8);
  }
});

describe("normals", () => {
  test("of a sphere point outwards wherever it lies, and at the sensor when asked", async () => {
    const center = [30, -7, 12];
    const sphere = createCloud(
      "sphere",
      scatter(2000, (random) => onSphere(random, 1, center)),
    );
    const outwards = (await features(sphere)).cloud;
    const facing = (await features(sphere, { orient: "viewpoint" })).cloud;
    expect(
      Math.min(
        ...everyPoint(sphere).map((point) => dot(normalAt(outwards, point), subtract(pointAt(sphere, point), center))),
      ),
    ).toBeGreaterThan(0.99);
    expect(
      Math.max(...everyPoint(sphere).map((point) => dot(normalAt(facing, point), pointAt(sphere, point)))),
    ).toBeLessThanOrEqual(0);
  });

  test("of a noisy floor all face the sensor", async () => {
    const { cloud } = await features(
      createCloud(
        "floor",
        scatter(3000, (random) => [random(), random(), -1 + 0.002 * gaussian(random)]),
      ),
    );
    expect(Math.min(...valuesOf(cloud, "normal_z"))).toBeGreaterThan(0.9);
  });

  test.each([0, 2.618, 5e6])("of points 5 mm apart are exact at a distance of %d", async (offset) => {
    const points = Array.from({ length: 15 }, (_, index) => {
      const [x, y] = [0.005 * (index % 5), 0.005 * Math.floor(index / 5)];
      return [x + offset, y + offset, 0.5 * x + offset];
    });
    const { cloud } = await features(cloudOf(points), { normalRadius: 0.012 });
    for (const point of everyPoint(cloud))
      expect(Math.abs(dot(normalAt(cloud, point), unit([-0.5, 0, 1])))).toBeCloseTo(1, 6);
  });

  test("of a straight line are finite and across it", async () => {
    const { cloud } = await features(cloudOf(Array.from({ length: 40 }, (_, step) => [step, 2 * step, -step])));
    for (const point of everyPoint(cloud)) expect(dot(normalAt(cloud, point), [1, 2, -1])).toBeCloseTo(0, 5);
  });
});

describe("FPFH", () => {
  const dog = generateShape("dog", { seed: 1, points: 2500 });

  test("equals the definition, computed pair by pair", async () => {
    const points = scatter(300, (random) =>
      onSphere(random).map((value, axis) => value * (1 + axis) + 0.05 * gaussian(random)),
    );
    const { cloud } = await features(createCloud("lump", points), { normalRadius: 0.9, featureRadius: 1.2 });
    const offset = (from, to) => subtract(pointAt(cloud, to), pointAt(cloud, from));
    const neighbours = everyPoint(cloud).map((point) =>
      everyPoint(cloud).filter((other) => other !== point && Math.hypot(...offset(point, other)) < 1.2),
    );
    const simplified = neighbours.map((others, point) => {
      const bins = Array(33).fill(0);
      for (const other of others) {
        const along = (index) => Math.abs(dot(normalAt(cloud, index), offset(point, other)));
        const [first, second] = along(point) < along(other) ? [other, point] : [point, other];
        const [e, u, n] = [unit(offset(first, second)), normalAt(cloud, first), normalAt(cloud, second)];
        const v = unit(cross(e, u));
        [Math.atan2(dot(cross(u, v), n), dot(u, n)) / Math.PI, dot(v, n), dot(u, e)].forEach((value, block) => {
          bins[11 * block + Math.min(10, Math.floor((11 * (value + 1)) / 2))] += 100 / others.length;
        });
      }
      return bins;
    });
    const expected = neighbours.flatMap((others, point) => {
      const weights = others.map((other) => 1 / dot(offset(point, other), offset(point, other)));
      const total = weights.reduce((sum, weight) => sum + weight);
      return simplified[point].map(
        (_, bin) =>
          dot(
            weights,
            others.map((other) => simplified[other][bin]),
          ) / total,
      );
    });
    expect(largestDifference(expected, valuesOf(cloud, "fpfh"))).toBeLessThan(0.01);
  });

  test("and its default radii follow the cloud when it is turned, moved far away and scaled", async () => {
    const original = await features(dog);
    const moved = await features(transformCloud(scaledAndShifted(dog, 1000), randomPose(createRandom(5), 4e6)));
    expect(moved.settings.featureRadius / original.settings.featureRadius).toBeCloseTo(1000, 1);
    expect(quantile(fpfhDifferences(original.cloud, moved.cloud), 0.95)).toBeLessThan(0.5);
  });

  test("marks an isolated point invalid and leaves it out of its neighbours' histograms", async () => {
    const patch = Array.from({ length: 400 }, (_, index) => [index % 20, Math.floor(index / 20), Math.sin(index)]);
    const radii = { normalRadius: 2.5, featureRadius: 6 };
    const { cloud, invalid } = await features(cloudOf([...patch, [10, 10, 5]]), radii);
    expect(invalid).toBe(1);
    expect([...normalAt(cloud, 400), ...rowOf(valuesOf(cloud, "fpfh"), 400, 33)].every(Number.isNaN)).toBe(true);
    expect(
      largestDifference(valuesOf((await features(cloudOf(patch), radii)).cloud, "fpfh"), valuesOf(cloud, "fpfh")),
    ).toBeLessThan(1e-3);
  });

  test.each(["normalRadius", "featureRadius"])(
    "with a %s below the spacing suggests one that works",
    async (option) => {
      const { message } = await features(dog, { [option]: 1e-6 }).catch((error) => error);
      const [, suggestion] = /no point has enough neighbours .* Try ([\d.]+),/.exec(message);
      expect((await features(dog, { [option]: Number(suggestion) })).invalid).toBe(0);
    },
  );

  test("is not upset by a depth camera's missing pixels, written as zeros", async () => {
    const seen = scaledAndShifted(dog, 1, [0, 0, 2]);
    const coordinates = new Float32Array(3 * 240_000);
    for (const point of everyPoint(seen)) coordinates.set(pointAt(seen, point), 3 * 96 * point);
    const { cloud, settings, invalid } = await features(createCloud("depth", coordinates));
    const clean = (await features(seen, settings)).cloud;
    expect(settings.normalRadius).toBeLessThan(0.2);
    expect(invalid).toBe(240_000 - seen.count);
    expect(
      largestDifference(rowOf(valuesOf(cloud, "fpfh"), 96 * 7, 33), rowOf(valuesOf(clean, "fpfh"), 7, 33)),
    ).toBeLessThan(0.01);
  });

  test("gives copies of a point the same values", async () => {
    const { cloud } = await features(
      cloudOf([...everyPoint(dog), ...Array(200).fill(5)].map((point) => pointAt(dog, point))),
    );
    const copies = Array.from({ length: 200 }, (_, copy) => rowOf(valuesOf(cloud, "fpfh"), dog.count + copy, 33));
    expect(copies).toEqual(Array(200).fill(rowOf(valuesOf(cloud, "fpfh"), 5, 33)));
  });

  test("keeps the other fields and replaces its own", async () => {
    const labelled = { ...dog, fields: [{ name: "label", width: 1, values: new Uint8Array(dog.count) }] };
    const { cloud } = await features((await features(labelled)).cloud);
    expect(cloud.fields.map(({ name }) => name)).toEqual([
      "label",
      "normal_x",
      "normal_y",
      "normal_z",
      "curvature",
      "fpfh",
    ]);
  });
});

describe.skipIf(!hasPublicData)("against PCL", () => {
  test.each([
    ["scans/bun0.pcd", "bun0", 0.04, 0.05],
    ["ism/ism_train_cat.pcd", "ism_train_cat", 25, 30],
  ])("%s has the same normals and FPFH", async (file, name, normalRadius, featureRadius) => {
    const reference = await loadCloud(`reference/${name}-features.pcd`);
    const { cloud } = await features(await loadCloud(file), { normalRadius, featureRadius, orient: "viewpoint" });
    expect(
      Math.min(...everyPoint(cloud).map((point) => dot(normalAt(cloud, point), normalAt(reference, point)))),
    ).toBeGreaterThan(0.9999);
    expect(largestDifference(valuesOf(cloud, "curvature"), valuesOf(reference, "curvature"))).toBeLessThan(1e-4);
    // Rounding decides the bin of a pair that lies on an edge, or whose two normals are equal.
    const differences = fpfhDifferences(cloud, reference);
    expect(quantile(differences, 0.9)).toBeLessThan(0.05);
    expect(quantile(differences, 1)).toBeLessThan(1.5);
  });

  test.each([
    ["spin", "spin", 1e-4],
    ["enhanced-spin", "spin_angular", 2e-3],
  ])("bun0 has the same %s images", async (descriptor, field, tolerance) => {
    const reference = await loadCloud("reference/bun0-features.pcd");
    const options = { descriptor, normalRadius: 0.04, featureRadius: 0.04, orient: "viewpoint" };
    const { cloud } = await features(await loadCloud("scans/bun0.pcd"), options);
    expect(valuesOf(cloud, field)).toHaveLength(153 * cloud.count);
    expect(largestDifference(valuesOf(cloud, field), valuesOf(reference, field))).toBeLessThan(tolerance);
  });
});
