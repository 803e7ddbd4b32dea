import fc from "fast-check";
import { expect, test } from "vitest";
import { clusterBottomUp, cutTree } from "../../core/discovery/hierarchical.ts";
import { drawDendrogram, runsOf } from "./results/dendrogram.ts";
import { flowGroups } from "./view/flow.ts";

const SEEDED = { seed: 1, numRuns: 50 };

test("no two boxes of a layout overlap", () => {
  const side = fc.integer({ min: 1, max: 100 });
  const group = fc.array(fc.record({ width: side, height: side }), { minLength: 1 });
  fc.assert(
    fc.property(fc.array(group, { minLength: 1 }), (groups) => {
      const boxes = flowGroups(groups).groups.flatMap(({ feet }, at) =>
        feet.map((foot, member) => ({ ...foot, ...groups[at][member] })),
      );
      const overlap = (a, b) =>
        Math.abs(a.x - b.x) < (a.width + b.width) / 2 - 1e-6 &&
        Math.min(a.y, b.y) > Math.max(a.y - a.height, b.y - b.height) + 1e-6;
      expect(boxes.filter((a, at) => boxes.slice(0, at).some((b) => overlap(a, b)))).toEqual([]);
    }),
    SEEDED,
  );
});

test("a dendrogram has every leaf once, each class in one stretch, and a wedge for a narrow class", () => {
  const distances = fc.float32Array({ minLength: 190, maxLength: 190, min: 0, max: 1, noNaN: true });
  fc.assert(
    fc.property(distances, fc.integer({ min: 1, max: 10 }), (between, classes) => {
      const merges = clusterBottomUp(between, 20, "complete");
      const topics = cutTree(merges, classes);
      const { order, paths } = drawDendrogram(merges, topics, 20);
      expect(order.toSorted((a, b) => a - b)).toEqual([...topics.keys()]);
      const runs = runsOf(order.map((leaf) => topics[leaf]));
      expect(runs).toHaveLength(classes);
      for (const { value, length } of runs) expect(paths.get(value).wedges.split("Z")).toHaveLength(length > 1 ? 2 : 1);
    }),
    SEEDED,
  );
});
