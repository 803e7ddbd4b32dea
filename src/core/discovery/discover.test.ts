import { readdirSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { dataPath, hasPublicData, loadCloud } from "../../../test/public-data.ts";
import { scatter } from "../../../test/shapes.ts";
import { runJob } from "../../jobs/jobs.ts";
import { spreadIndices } from "../arrays.ts";
import { createCloud, distance, findField } from "../cloud/cloud.ts";
import { transformCloud, transformPoint } from "../cloud/pose.ts";
import { compose, rotation, translation } from "../cloud/rigid.ts";
import { serialContext } from "../context.ts";
import { InputError } from "../errors.ts";
import { generateCorpus } from "../synthetic/corpus.ts";
import { generateShape } from "../synthetic/shapes.ts";
import { compareWithLabels } from "./agreement.ts";
import { decodeClasses, encodeClasses } from "./classes-file.ts";
import { classesAsSorted, labelCloud, segmentsAsCsv, segmentsAsExamples } from "./exports.ts";

const discover = async (clouds, options, classes?, context?) =>
  (await runJob("discover", { clouds, classes }, options, context)).result;
const labelsOf = ({ segments }) => segments.map(({ labels }) => labels.label - 1);
const agreement = (found, labels = labelsOf(found)) => compareWithLabels(labels, found.topicOfSegment, found.topics);
const scansOf = (seed, scenes, classes = 5) =>
  generateCorpus({ seed, classes, scenes, objects: 3 * scenes, points: 40_000 });

const scans = scansOf(11, 10);
const updates = [];
const found = await discover(scans, { topics: 5 }, undefined, {
  ...serialContext(),
  partial: (update) => updates.push(update),
});

describe("raw scans", () => {
  test("give their objects, sorted by kind, with no up axis given", () => {
    expect(found.segments).toHaveLength(30);
    expect(agreement(found).accuracy).toBeGreaterThan(0.9);
    expect(found.lda.sampling.converged).toBe(true);
    expect(found.hierarchical.merges).toHaveLength(29);
    expect(new Set(found.images.map(({ topic }) => topic)).size).toBe(5);
    for (const segment of [0, 29]) {
      expect(found.lda.mixtures.subarray(5 * segment, 5 * segment + 5).reduce((sum, share) => sum + share)).toBeCloseTo(
        1,
        4,
      );
    }
  });

  test("stream their segments, and then the sampler's classes", () => {
    expect(updates[0].segments).toEqual(found.segments);
    expect(updates[1].topicOfSegment).toHaveLength(30);
  });

  test("give the same classes when tilted, in millimetres and far from zero, with their labels and colours gone", async () => {
    const millimetres = [0, 1, 2, 3].map((row) =>
      [0, 1, 2, 3].map((column) => (row === column ? (row < 3 ? 1000 : 1) : 0)),
    );
    const pose = compose(translation([7e8, 4e9, 1e5]), rotation([1.2, 0.4, -0.7]), millimetres);
    const moved = await discover(
      scans.map((scan) => transformCloud({ ...scan, fields: [] }, pose)),
      { topics: 5 },
    );
    const twins = moved.segments.map(({ center, scan }) =>
      found.segments.findIndex(
        (other) => other.scan === scan && distance(transformPoint(pose, other.center), center) < 50,
      ),
    );
    expect(twins.toSorted((a, b) => a - b)).toEqual([...found.segments.keys()]);
    expect(
      agreement(
        moved,
        twins.map((twin) => found.topicOfSegment[twin]),
      ).accuracy,
    ).toBeGreaterThan(0.9);
  });

  test("of two kinds are told apart by the published recipe too", async () => {
    expect(
      agreement(await discover(scansOf(12, 6, 2), { topics: 2, preset: "published", chains: 2 })).accuracy,
    ).toBeGreaterThan(0.9);
  });
});

describe("single objects", () => {
  const kinds = ["chair", "table", "giraffe"];
  const objects = kinds.flatMap((kind) => [1, 2, 3, 4, 5].map((seed) => generateShape(kind, { seed, points: 1500 })));
  const labels = objects.map((_, index) => Math.floor(index / 5));

  test.each([
    { up: "z" },
    { up: "none" },
    { up: "z", method: "hierarchical", linkage: "ward" },
    { up: "z", descriptor: "spin" },
  ])("are counted and sorted with %o", async (options) => {
    const sorted = await discover(objects, { segmented: true, ...options });
    expect([sorted.topics, agreement(sorted, labels).accuracy]).toEqual([3, 1]);
  });

  test("may be copies of each other, or a few points on a line", async () => {
    const line = createCloud(
      "line",
      scatter(5, (_, index) => [index, 0, 0]),
    );
    const sorted = await discover([objects[0], objects[0], line, line], { segmented: true, topics: 4 });
    expect(sorted.lda.mixtures.every(Number.isFinite)).toBe(true);
    expect(sorted.topicOfSegment[0]).not.toBe(sorted.topicOfSegment[2]);
  });

  test("too few, or none, get a message that says so", async () => {
    await expect(discover([objects[0]], { segmented: true })).rejects.toThrow("only one object");
    await expect(discover(objects.slice(0, 3), { segmented: true, topics: 4 })).rejects.toThrow(
      "only 3 objects, too few for 4 classes",
    );
    const floor = createCloud(
      "floor.pcd",
      scatter(20_000, (random) => [random(), random(), 0.001 * random()]),
    );
    await expect(discover([floor], {})).rejects.toThrow("floor.pcd: it is all background");
  });
});

describe("saved classes", () => {
  test("come back as they were, and sort unseen scans", async () => {
    const classes = await decodeClasses("a", encodeClasses(found.classes));
    expect(classes).toEqual(found.classes);
    const unseen = await discover(scansOf(13, 4), {}, classes);
    const { topicOfLabel } = agreement(found);
    const right = labelsOf(unseen).filter((label, segment) => unseen.topicOfSegment[segment] === topicOfLabel[label]);
    expect(right.length).toBeGreaterThanOrEqual(11);
  });

  test("follow the user's corrections", async () => {
    const swapped = found.topicOfSegment.map((topic) => (topic < 2 ? 1 - topic : topic));
    const again = await discover(scans, {}, classesAsSorted({ ...found, topicOfSegment: swapped }));
    expect(again.topicOfSegment).toEqual(swapped);
  });

  test("refuse objects in another unit, or that have no way up", async () => {
    const chair = generateShape("chair", { seed: 1, points: 500 });
    const large = createCloud(
      "mm",
      chair.positions.map((value) => 1000 * value),
    );
    await expect(discover([large], { segmented: true, up: "z" }, found.classes)).rejects.toThrow("units");
    await expect(discover([chair], { segmented: true }, found.classes)).rejects.toThrow("Give the up axis");
  });

  test("of a newer version, cut or corrupted, are refused by name or still usable", async () => {
    const text = await encodeClasses(found.classes).text();
    await expect(decodeClasses("a", new Blob([text.replace('"version":1', '"version":2')]))).rejects.toThrow("newer");
    await fc.assert(
      fc.asyncProperty(
        fc.nat(700),
        fc.constantFrom("", "-", "9", ",", "e9"),
        fc.boolean(),
        async (at, inserted, isCut) => {
          const damaged = text.slice(0, at) + (isCut ? "" : inserted + text.slice(at + 1));
          const outcome = await decodeClasses("a", new Blob([damaged])).catch((error) => error);
          expect(
            outcome instanceof InputError || (!isCut && outcome.wordCounts.length === found.classes.wordCounts.length),
          ).toBe(true);
        },
      ),
      { seed: 1, numRuns: 100 },
    );
  });
});

test("exports keep the scan's own fields, and names stay text", () => {
  const named = { ...found, classes: { ...found.classes, names: ["=1+1", 'a,"b"', "c", "d", "e"] } };
  const labelled = labelCloud(labelCloud(scans[1], 1, named), 1, named);
  expect(labelled.fields.map(({ name }) => name).join()).toBe(
    "rgb,label,object,segment,topic,point_topic,segment_2,topic_2,point_topic_2",
  );
  const segment = found.segments.findIndex(({ scan }) => scan === 1);
  const inSegment = findField(labelled, "topic").values.filter(
    (_, point) => findField(labelled, "segment").values[point] === segment,
  );
  expect([inSegment.length, ...new Set(inSegment)]).toEqual([
    found.segments[segment].points,
    found.topicOfSegment[segment],
  ]);

  const csv = segmentsAsCsv(
    scans.map(({ name }) => name),
    named,
  );
  expect(csv.trim().split("\r\n")).toHaveLength(31);
  expect(csv).toContain(",'=1+1,");
  expect(csv).toContain(',"a,""b""",');
  expect(segmentsAsExamples(scans, named).map(({ cloud }) => cloud.count)).toEqual(
    found.segments.map(({ points }) => points),
  );
});

test.skipIf(!hasPublicData)("outdoor objects from a lidar are sorted into their four classes", async () => {
  const byClass = ["bush", "car", "pedestrian", "pole"].map((name) => {
    const files = readdirSync(dataPath(`labelled/lsood/${name}`)).sort();
    return Array.from(spreadIndices(files.length, 20), (file) => `labelled/lsood/${name}/${files[file]}`);
  });
  const sorted = await discover(await Promise.all(byClass.flat().map(loadCloud)), {
    segmented: true,
    up: "y",
    topics: 4,
  });
  expect(
    agreement(
      sorted,
      byClass.flatMap((files, label) => files.map(() => label)),
    ).accuracy,
  ).toBeGreaterThanOrEqual(0.88);
});
