import { describe, expect, it } from "vitest";
import { boundsOf, subtract } from "../cloud/cloud.ts";
import { ANATOMIES } from "./anatomy.ts";
import { generateShape, SHAPE_NAMES } from "./shapes.ts";

function extentOf(cloud) {
  const { min, max } = boundsOf(cloud.positions);
  return subtract(max, min);
}

describe("generateShape", () => {
  it.each(SHAPE_NAMES)("stands a %s on the ground, the same for a seed and different for another", (name) => {
    const [first, again, other] = [1, 1, 2].map((seed) => generateShape(name, { seed, points: 2000 }));
    expect(boundsOf(first.positions).min[2]).toBe(0);
    expect(again.positions).toEqual(first.positions);
    expect(extentOf(other)).not.toEqual(extentOf(first));
  });

  it.each([0, 1, 7, 5000])("gives exactly %i points", (points) => {
    expect(generateShape("giraffe", { seed: 3, points }).count).toBe(points);
  });

  it("keeps the animals' lengths within a factor of two", () => {
    const lengths = Object.keys(ANATOMIES).map((name) => extentOf(generateShape(name, { seed: 5, points: 2000 }))[0]);
    expect(Math.max(...lengths) / Math.min(...lengths)).toBeLessThan(2);
  });
});
