import { expect, test } from "vitest";
import { distance } from "../../core/cloud/cloud.ts";
import { transformPoint } from "../../core/cloud/pose.ts";
import { IDENTITY, rotation, translation, turnOnto } from "../../core/cloud/rigid.ts";
import { createPath, poseAt, stepAt } from "./path.ts";

const shifts = (...xs) =>
  createPath(
    xs.map((x) => translation([x, 0, 0])),
    [0, 0, 0],
    1,
  );

test("a step four times as long takes twice the time, and the ends are exact", () => {
  const path = shifts(0, 4, 5);
  expect(path.times).toEqual([0, 2 / 3, 1]);
  expect([0, 1 / 3, 0.9, 1].map((time) => stepAt(path, time))).toEqual([0, 1, 2, 2]);
  expect(poseAt(path, 1 / 3)[0][3]).toBeCloseTo(2);
  expect(poseAt(path, 0)).toBe(path.poses[0]);
  expect(poseAt(path, 1)).toBe(path.poses[2]);
});

test("steps that do not move give finite poses", () => {
  for (const path of [shifts(1), shifts(1, 1), shifts(1, 1, 1)]) {
    expect([0, 0.5, 1].map((time) => poseAt(path, time)[0][3])).toEqual([1, 1, 1]);
  }
});

test("a cloud far from zero turns on the spot", () => {
  const center = [701362, 4485513, 250];
  const path = createPath([IDENTITY, turnOnto(rotation([0, 0, 3]), center, center)], center, 10);
  expect(distance(transformPoint(poseAt(path, 0.4), center), center)).toBeLessThan(1e-6);
});
