import { expect, test } from "vitest";
import { largestDifference } from "../../../test/shapes.ts";
import { serialContext } from "../context.ts";
import { DESCRIPTOR_LENGTH } from "./descriptor.ts";
import { computeLearnedWeights, computeStatisticalWeights } from "./weights.ts";

test("statistical weights follow the formula, worked by hand", () => {
  // Word 0 has two votes for class 0 and one for class 1. Word 1 has one, for class 0.
  const instances = { classes: Uint16Array.of(0, 0, 1, 0), areas: new Float32Array(4).fill(1) };
  const weights = computeStatisticalWeights(instances, Uint32Array.of(0, 3, 4), 2);
  const expected = [(1 / 2) * (1 / 3) * (2 / 5), (1 / 2) * 1 * 1, 1 * (1 / 3) * (3 / 5), 0];
  expect(largestDifference(expected, weights)).toBeLessThan(1e-7);
});

test("the learned weight is the median agreement within a word and class", async () => {
  // Four look-alikes in word 0, the last of another class, and one more in word 1. σ is 1.
  const instances = {
    descriptors: new Uint8Array(5 * DESCRIPTOR_LENGTH),
    directions: Float32Array.from([0, 1, 3, 0, 0].flatMap((x) => [x, 0, 0])),
    classes: Uint16Array.of(0, 0, 0, 1, 0),
  };
  const request = { instances, wordStarts: Uint32Array.of(0, 4, 5), classSizes: Float64Array.of(10, 10) };
  expect(
    largestDifference([-1, -1, -4, 0, 0].map(Math.exp), await computeLearnedWeights(request, serialContext())),
  ).toBeLessThan(1e-7);
});
