import { expect, test } from "vitest";
import { randomPoints } from "../../../test/points.ts";
import { cloudOf, dot, largestDifference, onSphere, rowOf, scaledAndShifted } from "../../../test/shapes.ts";
import { distance, findField, pointAt } from "../cloud/cloud.ts";
import { serialContext } from "../context.ts";
import { generateShape } from "../synthetic/shapes.ts";
import { inspectPoint } from "./inspect.ts";
import { addNormals, computeFeatures } from "./point-features.ts";

const inspect = (cloud, index, options = {}, cloudNormals = undefined) =>
  inspectPoint({ cloud, index, cloudNormals }, options, serialContext());
const normalAt = (cloud, point) =>
  ["normal_x", "normal_y", "normal_z"].map((name) => findField(cloud, name).values[point]);
const horse = generateShape("horse", { seed: 1, points: 6000 });
const sphere = randomPoints(2000, (random) => onSphere(random));
const withStray = cloudOf([[3, 0, 0], ...sphere]);

test.each([
  ["automatic radii", horse, { orient: "auto" }],
  ["given radii", horse, { orient: "viewpoint", normalRadius: 0.06, featureRadius: 0.09 }],
  ["surveyed coordinates", scaledAndShifted(horse, 10, [701362, 4485513, 250]), { orient: "auto" }],
  ["a heap of copies", cloudOf([...Array(200).fill(sphere[0]), ...sphere]), { orient: "auto" }],
])("a point has the values that the whole cloud's features give it, with %s", async (_, cloud, options) => {
  const whole = await computeFeatures(cloud, { descriptor: "fpfh", voxel: 0, ...options }, serialContext());
  const { cloudNormals } = await inspect(cloud, 0, options);
  for (let index = 3; index < cloud.count; index += 397) {
    const { normal, curvature, fpfh, settings } = await inspect(cloud, index, options, cloudNormals);
    expect(whole.settings).toMatchObject(settings);
    expect(largestDifference(normal, normalAt(whole.cloud, index))).toBeLessThan(1e-5);
    expect(curvature).toBeCloseTo(findField(whole.cloud, "curvature").values[index], 6);
    expect(largestDifference(fpfh, rowOf(findField(whole.cloud, "fpfh").values, index, 33))).toBeLessThan(1e-3);
  }
});

test("the neighbours are the other points within each radius", async () => {
  const { normalNeighbours, featureNeighbours } = await inspect(withStray, 9, {
    normalRadius: 0.3,
    featureRadius: 0.2,
  });
  const within = (radius) =>
    [...Array(withStray.count).keys()].filter(
      (other) => other !== 9 && distance(pointAt(withStray, other), pointAt(withStray, 9)) < radius,
    );
  expect([[...normalNeighbours], [...featureNeighbours]]).toEqual([within(0.3), within(0.2)]);
});

test("judged nearby, a curved surface still faces outwards, and the whole cloud is left alone", async () => {
  const { normal, cloudNormals } = await inspect(withStray, 9, { orient: "nearby" });
  expect(dot(normal, pointAt(withStray, 9))).toBeGreaterThan(0.99);
  expect(cloudNormals).toBeUndefined();
});

test("an empty neighbourhood comes with a radius that fills it", async () => {
  const stray = await inspect(withStray, 0);
  expect(stray).toMatchObject({ normal: null, curvature: null, fpfh: null });
  const widened = await inspect(withStray, 0, { normalRadius: stray.suggestedRadius });
  expect(widened.normalNeighbours.length).toBeGreaterThanOrEqual(16);
  expect(widened.fpfh).toHaveLength(33);

  const narrow = await inspect(withStray, 9, { featureRadius: 1e-4 });
  expect([narrow.normal?.length, narrow.fpfh]).toEqual([3, null]);
  expect((await inspect(withStray, 9, { featureRadius: narrow.suggestedRadius })).suggestedRadius).toBeNull();
  await expect(inspect(withStray, 2001)).rejects.toThrow("has no point 2001");
});

test("stored normals reach the sparse points too, and face as asked", async () => {
  const hillside = cloudOf(
    randomPoints(3000, (random) => {
      const [x, y] = [100 ** random(), 5 * random()];
      return [x, y, 7 + 0.5 * x];
    }),
  );
  const expected = [-0.5, 0, 1].map((value) => value / Math.hypot(0.5, 1));
  for (const [orient, sign] of [
    ["up", 1],
    ["viewpoint", -1],
  ]) {
    const { cloud, sparse } = await addNormals(hillside, { orient, normalRadius: 0.3 }, serialContext());
    expect(sparse).toBeGreaterThan(300);
    const agreements = Array.from({ length: cloud.count }, (_, point) => sign * dot(normalAt(cloud, point), expected));
    expect(Math.min(...agreements)).toBeGreaterThan(0.99);
    expect(cloud.fields.map(({ name }) => name)).toEqual(["normal_x", "normal_y", "normal_z", "curvature"]);
  }
});
