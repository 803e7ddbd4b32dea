import { describe, expect, it } from "vitest";
import { createRandom } from "../random.ts";
import { ANATOMIES } from "./anatomy.ts";
import { poseAnimal } from "./animals.ts";
import { buildChair, buildTable } from "./furniture.ts";
import { box, ellipsoid, taperedCapsule } from "./solids.ts";
import { sampleOuterSurface } from "./surface.ts";

function sample(solids, count = 20000) {
  const coordinates = sampleOuterSurface(solids, count, createRandom(1));
  return Array.from({ length: count }, (_, point) => [...coordinates.subarray(3 * point, 3 * point + 3)]);
}

const shareOf = (points, predicate) => points.filter(predicate).length / points.length;

describe("sampleOuterSurface", () => {
  it.each([
    ...Object.entries(ANATOMIES).map(([name, anatomy]) => [name, (random) => poseAnimal(anatomy, random)]),
    ["chair", buildChair],
    ["table", buildTable],
  ])("puts every point of a %s on one part and inside none", (_, build) => {
    for (let seed = 0; seed < 4; seed++) {
      const solids = build(createRandom(seed));
      const gaps = sample(solids, 1000).map((point) => Math.min(...solids.map((s) => s.signedDistance(...point))));
      expect(Math.max(...gaps.map(Math.abs))).toBeLessThan(1e-5);
    }
  });

  it("covers the ball that two capsules share once", () => {
    // An elbow of radius 1: a quarter of the ball shows, and each arm of length 4 loses an area of 2 to the other.
    const points = sample([taperedCapsule([0, 0, 0], 1, [4, 0, 0], 1), taperedCapsule([0, 0, 0], 1, [0, 4, 0], 1)]);
    const area = Math.PI + 2 * (8 * Math.PI + 2 * Math.PI - 2);
    expect(shareOf(points, ([x, y]) => x < 0 && y < 0)).toBeCloseTo(Math.PI / area, 2);
  });

  it("covers a tapered capsule by area", () => {
    // Radii 4 and 1, 5 apart: the side runs from z = 2.4 to 5.6, and the parts have areas 51.2π, 16π and 0.8π.
    const points = sample([taperedCapsule([0, 0, 0], 4, [0, 0, 5], 1)]);
    expect(shareOf(points, ([, , z]) => z < 2.4)).toBeCloseTo(51.2 / 68, 2);
    expect(shareOf(points, ([, , z]) => z > 4 && z < 5.6)).toBeCloseTo(5.6 / 68, 2);
  });

  it("covers a flat ellipsoid like two discs", () => {
    const semiAxes = [
      [0, 0, 0.001],
      [2, 0, 0],
      [0, 1, 0],
    ];
    const points = sample([ellipsoid([0, 0, 0], semiAxes)]);
    expect(Math.abs(shareOf(points, ([x, y]) => Math.hypot(x / 2, y) < 0.5) - 0.25)).toBeLessThan(0.01);
  });

  it("shares points between solids and faces by area", () => {
    const points = sample([box([0, 0, 0], [1, 2, 3]), box([5, 0, 0], [1, 1, 1])]);
    expect(shareOf(points, ([x]) => x > 2)).toBeCloseTo(6 / 28, 2);
    expect(shareOf(points, ([, , z]) => z === 1.5)).toBeCloseTo(2 / 28, 2);
  });
});
