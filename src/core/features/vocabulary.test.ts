import { expect, test } from "vitest";
import { rowOf } from "../../../test/shapes.ts";
import { serialContext } from "../context.ts";
import { createRandom } from "../random.ts";
import { kMeans } from "./k-means.ts";
import { nearestInBuckets, nearestRows } from "./nearest-rows.ts";

const WIDTH = 24;

function randomRows(count, seed) {
  const random = createRandom(seed);
  return new Uint8Array(count * WIDTH).map(() => 256 * random());
}

function bruteForce(query, rows, allowed, keep) {
  const squared = (row) => rowOf(rows, row, WIDTH).reduce((sum, value, at) => sum + (value - query[at]) ** 2, 0);
  return allowed
    .map((row) => [row, squared(row)])
    .sort((a, b) => a[1] - b[1])
    .slice(0, keep);
}

test.each([1, 3, 513, 1030])("the nearest of %d rows equal brute force", (count) => {
  const [queries, rows] = [randomRows(9, 1), randomRows(count, 2)];
  const { indices, squaredDistances } = nearestRows(queries, rows, WIDTH, 5);
  for (let query = 0; query < 9; query++) {
    const found = rowOf(indices, query, 5).map((row, rank) => [row, squaredDistances[5 * query + rank]]);
    expect(found.filter(([row]) => row >= 0)).toEqual(
      bruteForce(rowOf(queries, query, WIDTH), rows, [...Array(count).keys()], 5),
    );
  }
});

test("a query sees only its own buckets", () => {
  const [queries, rows] = [randomRows(2, 1), randomRows(12, 2)];
  const { indices } = nearestInBuckets(
    queries,
    Int32Array.of(3, 0, -1, 1),
    { rows, width: WIDTH, starts: Uint32Array.of(0, 3, 3, 9, 12) },
    4,
  );
  expect(rowOf(indices, 0, 4)).toEqual(
    bruteForce(rowOf(queries, 0, WIDTH), rows, [0, 1, 2, 9, 10, 11], 4).map(([row]) => row),
  );
  expect(rowOf(indices, 1, 4)).toEqual([-1, -1, -1, -1]);
});

test("k-means recovers separate clusters and their centres", async () => {
  const truth = randomRows(6, 3).map((value) => 10 + 0.9 * value);
  const rows = randomRows(1200, 4).map((value, at) => truth[at % truth.length] + (value % 7) - 3);
  const { centers, labels } = await kMeans(rows, WIDTH, 6, createRandom(0), serialContext());
  expect(new Set(labels).size).toBe(6);
  expect(labels.every((label, row) => label === labels[row % 6])).toBe(true);
  expect(
    truth.every((value, at) => Math.abs(value - centers[labels[Math.floor(at / WIDTH)] * WIDTH + (at % WIDTH)]) <= 1),
  ).toBe(true);
});

test("k-means stops at the number of distinct rows", async () => {
  const { centers } = await kMeans(
    new Uint8Array(50 * WIDTH).fill(9, 20 * WIDTH),
    WIDTH,
    10,
    createRandom(0),
    serialContext(),
  );
  expect(centers.length).toBe(2 * WIDTH);
});
