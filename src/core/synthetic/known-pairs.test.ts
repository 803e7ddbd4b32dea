import { describe, expect, it } from "vitest";
import { runJob } from "../../jobs/jobs.ts";
import { add, boundsOf, centroidOf, distance, fileCoordinates, pointAt } from "../cloud/cloud.ts";
import { transformCloud, transformPoint } from "../cloud/pose.ts";
import { IDENTITY, poseDifference, translation } from "../cloud/rigid.ts";
import { generateRoomScans } from "./room.ts";
import { generateShape } from "./shapes.ts";

const horse = generateShape("horse", { seed: 1, points: 4000 });
const farHorse = transformCloud(horse, translation([500000, 5400000, 300]));

describe("a test pair", () => {
  it.each([horse, farHorse])("comes together under its pose, which turns by the angle asked for", async (cloud) => {
    const { result } = await runJob("testPair", cloud, { rotation: 70, crop: 0, noise: 0 });
    const { source, target, targetFromSource } = result;
    const center = add(source.origin, centroidOf(source.positions));
    expect(poseDifference(targetFromSource, IDENTITY, center).degrees).toBeCloseTo(70, 6);
    expect(poseDifference(targetFromSource, IDENTITY, center).distance).toBeLessThan(1);
    for (const point of [0, 3999]) {
      expect(distance(transformPoint(targetFromSource, pointAt(source, point)), pointAt(target, point))).toBeLessThan(
        1e-6,
      );
    }
  });

  it("cuts a different quarter from each scan", async () => {
    const { source, target } = (await runJob("testPair", farHorse, { rotation: 0 })).result;
    expect([source.count, target.count]).toEqual([3000, 3000]);
    expect(distance(centroidOf(fileCoordinates(source)), centroidOf(fileCoordinates(target)))).toBeGreaterThan(0.05);
  });
});

describe("scans of the room", () => {
  it("are level, and fill the same room under their poses", () => {
    for (const { cloud, worldFromScan } of generateRoomScans({ seed: 1, stations: 5, points: 5000 })) {
      const { min, max } = boundsOf(fileCoordinates(transformCloud(cloud, worldFromScan)));
      expect(worldFromScan[2].slice(0, 3)).toEqual([0, 0, 1]);
      expect(distance(min, [-4, -3.2, 0])).toBeLessThan(0.1);
      expect(distance(max, [4, 3.2, 2.6])).toBeLessThan(0.1);
    }
  });

  it("make an example that repeats for a seed", async () => {
    const [first, again] = await Promise.all([1, 1].map((seed) => runJob("alignmentExample", null, { seed })));
    expect(Math.abs(first.result.source.count - 60000)).toBeLessThan(1000);
    expect(centroidOf(again.result.source.positions)).toEqual(centroidOf(first.result.source.positions));
  });
});
