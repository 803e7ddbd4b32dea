import { expect, test } from "vitest";
import { onSphere, scatter } from "../../../test/shapes.ts";
import { transformPoint } from "../cloud/pose.ts";
import { rotation } from "../cloud/rigid.ts";
import { SpinImage } from "./spin-image.ts";

function measure(points, normals, axis, support) {
  const image = new SpinImage({ rows: 3, columns: 5 });
  const everyPoint = new Uint32Array(points.length / 3).map((_, point) => point);
  image.measure({ points, normals }, everyPoint, 0, Float32Array.from(axis), support);
  const nodes = [...image.counts.keys()];
  return { density: nodes.map((node) => image.density(node)), angles: nodes.map((node) => image.meanAngle(node)) };
}

test("a neighbour is shared among four nodes, each of which gets its angle", () => {
  // The cylinder reaches 2, so nodes lie 1 apart. The last two points are a copy of the centre, and out of reach.
  const points = Float32Array.of(0, 0, 0, 0, 1.25, 0.5, 0, 0, 0, 0, 0, 2.1);
  const normals = Float32Array.of(0, 0, 1, 0, Math.sin(1), -Math.cos(1), 0, 0, 1, 0, 0, 1);
  const { density, angles } = measure(points, normals, [0, 0, 1], 2 * Math.SQRT2);
  const expected = [0, 0, 0, 0, 0, 0, 0, 0.375, 0.375, 0, 0, 0, 0.125, 0.125, 0];
  expect(density).toEqual(expected.map((share) => expect.closeTo(share, 6)));
  expect(angles).toEqual(expected.map((share) => expect.closeTo(share > 0 ? 1 : 0, 6)));
});

test("turning and scaling a surface leaves its image as it is", () => {
  const sphere = scatter(500, (random) => onSphere(random));
  const turn = rotation([0.4, -1.1, 2]);
  const turned = scatter(500, (_, point) => transformPoint(turn, [...sphere.subarray(3 * point, 3 * point + 3)]));
  const before = measure(sphere, sphere, sphere.subarray(0, 3), 1.2);
  const after = measure(
    turned.map((value) => 1000 * value),
    turned,
    turned.subarray(0, 3),
    1200,
  );
  for (const part of ["density", "angles"])
    expect(after[part]).toEqual(before[part].map((value) => expect.closeTo(value, 4)));
});
