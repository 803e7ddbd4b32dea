import { describe, expect, it } from "vitest";
import { pointAt, scale } from "../cloud/cloud.ts";
import { transformPoint } from "../cloud/pose.ts";
import { IDENTITY, invert } from "../cloud/rigid.ts";
import { createRandom } from "../random.ts";
import { scanScene } from "./scanner.ts";
import { standingAt } from "./scene.ts";
import { buildSolids } from "./shapes.ts";
import { box } from "./solids.ts";

const object = (solids, worldFromObject = IDENTITY) => ({ solids, worldFromObject, color: [1, 2, 3] });
const pointsOf = (cloud) => Array.from({ length: cloud.count }, (_, index) => pointAt(cloud, index));
const scan = (scene, options) =>
  scanScene(
    "scan",
    scene,
    { worldFromScanner: IDENTITY, elevations: [-1.5, 1.5], points: 500, rangeNoise: 0, ...options },
    createRandom(1),
  );

describe("scanScene", () => {
  it.each(["elephant", "chair"])("sees only the first surface of a %s along each ray", (name) => {
    const solids = buildSolids(name, createRandom(2));
    const worldFromObject = standingAt([1, 1, 0], 1);
    const worldFromScanner = standingAt([0, -0.2, 0.9], 2);
    const objectFromWorld = invert(worldFromObject);
    const gapAt = (point) => {
      const inObject = transformPoint(objectFromWorld, transformPoint(worldFromScanner, point));
      return Math.min(...solids.map((solid) => solid.signedDistance(...inObject)));
    };
    const points = pointsOf(scan([object(solids, worldFromObject)], { worldFromScanner, points: 200 }));
    expect(points.length).toBeGreaterThan(150);
    for (const point of points) {
      expect(Math.abs(gapAt(point))).toBeLessThan(1e-5);
      const onTheWay = Array.from({ length: 99 }, (_, step) => gapAt(scale(point, step / 99)));
      expect(Math.min(...onTheWay)).toBeGreaterThan(0);
    }
  });

  it("gives about the points asked for, with noise along the rays", () => {
    const cloud = scan([object([box([0, 0, -2], [20, 20, 2])])], { points: 20000, rangeNoise: 0.01 });
    const errors = pointsOf(cloud).map((point) => Math.hypot(...point) * (1 + 1 / point[2]));
    expect(Math.abs(cloud.count / 20000 - 1)).toBeLessThan(0.01);
    expect(Math.hypot(...errors) / Math.sqrt(cloud.count)).toBeCloseTo(0.01, 3);
  });

  it("gives no points when nothing is in view", () => expect(scan([]).count).toBe(0));
});
