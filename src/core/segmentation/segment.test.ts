import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { hasPublicData, loadCloud } from "../../../test/public-data.ts";
import { SEGMENTATION_JOBS } from "../../jobs/segmentation.ts";
import { concatenate } from "../arrays.ts";
import { type Cloud, createCloud, dot, findField, squaredDistanceBetween } from "../cloud/cloud.ts";
import { scaleAbout } from "../cloud/moves.ts";
import { transformCloud } from "../cloud/pose.ts";
import { compose, rotate, rotation, translation } from "../cloud/rigid.ts";
import { indicesWhere, keepPoints } from "../cloud/subset.ts";
import { serialContext } from "../context.ts";
import { createRandom } from "../random.ts";
import { buildTree } from "../spatial/tree.ts";
import { generateNoise, generatePlane } from "../synthetic/backgrounds.ts";
import { generateCorpus } from "../synthetic/corpus.ts";
import { generateHillside, generateStreet, generateTableTop } from "../synthetic/places.ts";
import { generateShape } from "../synthetic/shapes.ts";
import { findClusters } from "./clusters.ts";
import { findApartObjects, scoreSegmentation } from "./score.ts";
import { BACKGROUND, LEFT_OVER, type SegmentationOptions, segmentScene } from "./segment.ts";

const segment = (cloud: Cloud, options: SegmentationOptions = {}) => segmentScene(cloud, options, serialContext());
const valuesOf = (cloud: Cloud, field: string) => findField(cloud, field)?.values as Uint32Array;
const where = (cloud: Cloud, passes: (object: number) => boolean) =>
  keepPoints(
    cloud,
    indicesWhere(cloud.count, (point) => passes(valuesOf(cloud, "object")[point])),
  );

const [room] = generateCorpus({ seed: 7, classes: 5, scenes: 1, objects: 5, points: 30_000 });

describe("scenes", () => {
  test.each([
    ["a room", () => room],
    ["a street with kerbs", () => generateStreet({ seed: 7, points: 50_000 })],
    ["a hillside", () => generateHillside({ seed: 7, points: 60_000 })],
    ["a table top", () => generateTableTop({ seed: 7, points: 30_000 })],
  ])("every object of %s is one segment, largest first", async (_, generate) => {
    const cloud = generate();
    const result = await segment(cloud);
    const { overlaps, extraSegments } = scoreSegmentation(result, valuesOf(cloud, "object"));
    expect(Math.min(...overlaps.values())).toBeGreaterThan(0.8);
    expect(extraSegments).toBe(0);
    expect(result.up?.[2]).toBeGreaterThan(0.9);
    const sizes = Array.from(
      { length: result.count },
      (_, at) => result.segmentOfPoint.filter((own) => own === at).length,
    );
    expect(sizes).toEqual([...sizes].sort((a, b) => b - a));
  });

  test.each([
    ["turned over", rotation([2, -1, 0.5]), 1],
    ["in millimetres", scaleAbout(1000), 1000],
    ["in UTM coordinates", compose(translation([701_362, 5_819_822, 310]), rotation([0, 0, 1])), 1],
  ])("a scan %s gives the same answer", async (_, pose, factor) => {
    const [before, after] = [await segment(room), await segment(transformCloud(room, pose))];
    const changed = after.segmentOfPoint.filter((own, point) => own !== before.segmentOfPoint[point]);
    expect(changed.length).toBeLessThan(0.001 * room.count);
    expect(dot(after.up ?? [], rotate(pose, before.up ?? [0, 0, 0])) / factor).toBeCloseTo(1, 3);
    expect(after.settings.gap / factor).toBeCloseTo(before.settings.gap, 2);
  });

  test("the up axis may point down", async () => {
    const { up } = await segment(transformCloud(room, rotation([Math.PI / 2, 0, 0])), { up: "y" });
    expect(up?.[1]).toBeCloseTo(-1, 3);
  });

  test("a heap of missing pixels is no object", async () => {
    const { segmentOfPoint, count } = await segment(
      createCloud("zeros", concatenate([room.positions, new Float32Array(60_000)])),
    );
    expect(count).toBe(5);
    expect(segmentOfPoint.at(-1)).toBe(LEFT_OVER);
  });

  test("stray points join no objects to each other", async () => {
    const strays = generateNoise({ seed: 1, size: 6, points: 1000 });
    const result = await segment(createCloud("strays", concatenate([room.positions, strays.positions])));
    const { overlaps, extraSegments } = scoreSegmentation(
      result,
      concatenate([valuesOf(room, "object"), new Uint32Array(strays.count)]),
    );
    expect(Math.min(...overlaps.values())).toBeGreaterThan(0.8);
    expect(extraSegments).toBe(0);
  });

  test("a given distance takes in what lies within it of the floor", async () => {
    const { segmentOfPoint, settings } = await segment(room, { backgroundDistance: 0.1 });
    const heights = room.positions.filter((_, at) => at % 3 === 2);
    const floor = heights.slice().sort()[1000];
    const lowest = Math.min(...heights.filter((_, point) => segmentOfPoint[point] >= 0));
    expect(lowest - floor).toBeCloseTo(0.1, 1);
    expect(settings.backgroundDistance).toBe(0.1);
  });
});

describe("clouds that are no scene", () => {
  test.each([
    ["a plane", () => generatePlane({ seed: 1, size: 2, points: 5000 })],
    ["an empty room", () => where(room, (object) => object === 0)],
  ])("%s is all background", async (_, generate) => {
    const { segmentOfPoint, count } = await segment(generate());
    expect(count).toBe(0);
    expect(new Set(segmentOfPoint)).toEqual(new Set([BACKGROUND]));
  });

  test.each([
    ["a table", () => generateShape("table", { seed: 2, points: 8000 })],
    ["a chair", () => generateShape("chair", { seed: 2, points: 1000 })],
    ["a horse", () => generateShape("horse", { seed: 2, points: 5000 })],
    ["scatter", () => generateNoise({ seed: 1, size: 1, points: 2000 })],
    [
      "a line",
      () =>
        createCloud(
          "line",
          new Float32Array(900).map((_, at) => Math.floor(at / 3)),
        ),
    ],
    ["a pair of points", () => createCloud("pair", Float32Array.of(0, 0, 0, 1, 2, 3))],
  ])("%s keeps all its points", async (_, generate) => {
    const { segmentOfPoint, up } = await segment(generate());
    expect(new Set(segmentOfPoint)).toEqual(new Set([0]));
    expect(up).toBeNull();
  });

  test("objects without a floor are only split", async () => {
    const { segmentOfPoint, count } = await segment(where(room, (object) => object > 0));
    expect(count).toBe(5);
    expect(segmentOfPoint).not.toContain(BACKGROUND);
  });

  test("identical points are refused", async () => {
    await expect(segment(createCloud("heap", new Float32Array(300)))).rejects.toThrow("identical");
  });
});

test("clusters are those of brute force", () => {
  const property = fc.property(fc.nat(), fc.integer({ min: 1, max: 400 }), fc.nat(120), (seed, distinct, copies) => {
    const random = createRandom(seed);
    const tree = buildTree(
      new Float32Array(3 * (distinct + copies)).map((_, at) => (at < 3 * distinct ? random() ** 2 : 0.3)),
    );
    const most = 0.3 * random();
    const reaches = new Float32Array(tree.count).map((_, slot) => most * (0.3 + tree.points[3 * slot]));
    const unseen = new Set(reaches.keys());
    const expected: number[][] = [];
    for (const first of unseen) {
      const cluster = [first];
      unseen.delete(first);
      for (const slot of cluster) {
        for (const other of unseen) {
          if (
            squaredDistanceBetween(tree.points, slot, tree.points, other) >
            Math.min(reaches[slot], reaches[other]) ** 2
          )
            continue;
          unseen.delete(other);
          cluster.push(other);
        }
      }
      expected.push(cluster.sort((a, b) => a - b));
    }
    expect(findClusters(tree, reaches).map((cluster) => [...cluster])).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

describe("jobs", () => {
  const { removeBackground, splitObjects } = SEGMENTATION_JOBS;
  const beads = (count: number) =>
    createCloud(
      "beads",
      new Float32Array(3 * count).map((_, at) => (at % 3 ? 0 : at / 3)),
    );

  test("the foreground and background share out the points, with their fields", async () => {
    const { foreground, background, counts } = await removeBackground.run(room, {}, serialContext());
    expect(counts.foreground + counts.background).toBe(room.count);
    expect(valuesOf(foreground, "object").filter((object) => object === 0).length).toBeLessThan(
      0.03 * foreground.count,
    );
    expect(background.fields.map(({ name }) => name)).toEqual(room.fields.map(({ name }) => name));
  });

  test("a given gap is exact", async () => {
    const split = (gap: number) =>
      splitObjects.run(beads(20), { gap, leastPoints: 1, keepBackground: true }, serialContext());
    expect((await split(1)).objects.map(({ count }) => count)).toEqual([20]);
    expect((await split(0.99)).objects).toHaveLength(20);
  });

  test("too many objects are refused", async () => {
    const options = { gap: 0.5, leastPoints: 1, keepBackground: true };
    await expect(splitObjects.run(beads(1001), options, serialContext())).rejects.toThrow("limit of 1000");
  });
});

describe.skipIf(!hasPublicData)("public data", () => {
  test("nine in ten of the mOSD objects that stand 2 cm apart are cut out", async () => {
    const apart: number[] = [];
    for (const name of ["learn0", "learn33", "test24", "test35", "test45", "test60"]) {
      const cloud = await loadCloud(`labelled/mosd/${name}.pcd`);
      const truth = valuesOf(cloud, "label").map((label) => label / 10);
      const { overlaps } = scoreSegmentation(await segment(cloud), truth);
      apart.push(...findApartObjects(cloud, truth, 0.02).map((object) => overlaps.get(object) ?? 0));
    }
    expect(apart.length).toBeGreaterThanOrEqual(12);
    expect(apart.filter((overlap) => overlap >= 0.8).length / apart.length).toBeGreaterThanOrEqual(0.9);
  }, 60_000);

  test("a carton alone is no room", async () => {
    const { segmentOfPoint } = await segment(await loadCloud("scans/milk.pcd"));
    expect(segmentOfPoint).not.toContain(BACKGROUND);
  });
});
