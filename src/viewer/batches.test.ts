import fc from "fast-check";
import { expect, test } from "vitest";
import { batchSize, LARGEST_BATCH, planBatches, planTriangleBatches, pointInBatch } from "./batches.ts";

const pointsOf = (batching, batch) =>
  Array.from({ length: batchSize(batching, batch) }, (_, block) => pointInBatch(batching, batch, block));

test("every point is in exactly one batch", () => {
  const counts = fc.oneof(fc.nat(10), fc.nat(100_000), fc.integer({ min: 500_000, max: 700_000 }));
  fc.assert(
    fc.property(counts, (points) => {
      const batching = planBatches(points);
      const times = new Uint8Array(points + batching.batches);
      for (let batch = 0; batch < batching.batches; batch++)
        for (const point of pointsOf(batching, batch)) times[point]++;
      expect(times.findIndex((count, point) => count !== Number(point < points))).toBe(-1);
      expect(batching.blocks).toBeLessThanOrEqual(LARGEST_BATCH);
    }),
    { seed: 1, numRuns: 25 },
  );
});

test("one batch of an image takes evenly from every column", () => {
  const taken = new Array(640).fill(0);
  for (const point of pointsOf(planBatches(640 * 480), 0)) taken[point % 640]++;
  expect(Math.min(...taken)).toBeGreaterThan(10);
  expect(Math.max(...taken)).toBeLessThan(60);
});

test.each([0, 3, 32_766, 32_769, 100_002])(
  "%i vertices of triangles are drawn in order, and no triangle is cut",
  (vertices) => {
    const batching = planTriangleBatches(vertices);
    const drawn = Array.from({ length: batching.batches }, (_, batch) =>
      Array.from({ length: batchSize(batching, batch) }, (_, block) => pointInBatch(batching, batch, block)),
    );
    expect(drawn.filter(({ length }) => length % 3 !== 0 || length > LARGEST_BATCH)).toEqual([]);
    expect(drawn.flat()).toEqual([...Array(vertices).keys()]);
  },
);
