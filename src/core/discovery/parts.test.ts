import fc from "fast-check";
import { expect, test } from "vitest";
import { createRandom } from "../random.ts";
import { compareWithLabels } from "./agreement.ts";
import { clusterBottomUp, cutTree } from "./hierarchical.ts";
import { countWords, intersectionDistances, pairIndex } from "./lda/corpus.ts";
import { LINKAGES } from "./types.ts";

const range = (count) => Array.from({ length: count }, (_, index) => index);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

test("the matching of labels and classes is the best of all", () => {
  const bestSum = (rows, used = []) =>
    rows.length === 0
      ? 0
      : Math.max(
          bestSum(rows.slice(1), used),
          ...rows[0].map((count, column) =>
            used.includes(column) ? 0 : count + bestSum(rows.slice(1), [...used, column]),
          ),
        );
  const pairs = fc.array(fc.tuple(fc.integer({ min: -1, max: 4 }), fc.nat(20)), {
    minLength: 1,
    maxLength: 60,
    size: "max",
  });
  fc.assert(
    fc.property(pairs, fc.integer({ min: 1, max: 5 }), (drawn, topics) => {
      const labels = [0, ...drawn.map(([label]) => label)];
      const { confusion, accuracy } = compareWithLabels(
        labels,
        [0, ...drawn.map(([, topic]) => topic % topics)],
        topics,
      );
      expect(accuracy).toBeCloseTo(bestSum(confusion) / labels.filter((label) => label >= 0).length, 12);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test("the distance between documents is one less the intersection of their histograms, in any ranges", () => {
  const words = Uint32Array.of(0, 0, 1, 2, 0, 1, 1, 1, 3, 3, 3, 3);
  const histograms = countWords({ words, documents: 3, documentLength: 4, vocabularySize: 4 });
  const distances = [...intersectionDistances(histograms, 0, 2), ...intersectionDistances(histograms, 2, 3)];
  expect([pairIndex(0, 1), pairIndex(2, 0), pairIndex(1, 2)].map((at) => distances[at])).toEqual([0.5, 1, 1]);
});

test.each(LINKAGES)("%s linkage merges what its definition says", (linkage) => {
  const random = createRandom(3);
  const points = range(24).map(() => [random(), random()]);
  const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  const center = (cluster) => [0, 1].map((axis) => mean(cluster.map((member) => points[member][axis])));
  const between = (a, b) => {
    const all = a.flatMap((first) => b.map((second) => apart(points[first], points[second])));
    const ward = Math.sqrt((2 * a.length * b.length) / (a.length + b.length)) * apart(center(a), center(b));
    return { single: Math.min(...all), complete: Math.max(...all), average: mean(all), ward }[linkage];
  };
  const distances = Float32Array.from(
    points.flatMap((point, index) => points.slice(0, index).map((other) => apart(point, other))),
  );
  const merges = clusterBottomUp(distances, points.length, linkage);

  let clusters = range(points.length).map((member) => [member]);
  for (const merge of merges) {
    const pairs = clusters.flatMap((a, index) =>
      clusters.slice(0, index).map((b) => ({ a, b, distance: between(a, b) })),
    );
    const { a, b, distance } = pairs.reduce((least, pair) => (pair.distance < least.distance ? pair : least));
    clusters = [...clusters.filter((cluster) => cluster !== a && cluster !== b), [...a, ...b]];
    expect(merge.distance).toBeCloseTo(distance, 5);
    const expected = points.map((_, member) => clusters.findIndex((cluster) => cluster.includes(member)));
    expect(compareWithLabels(expected, cutTree(merges, clusters.length), clusters.length).accuracy).toBe(1);
  }
});

test("identical documents are clustered, however many tie", () => {
  const merges = clusterBottomUp(new Float32Array((30 * 29) / 2), 30, "average");
  expect(new Set(cutTree(merges, 3)).size).toBe(3);
});
