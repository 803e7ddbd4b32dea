import { expect, test } from "vitest";
import { transformPoint } from "../../core/cloud/pose.ts";
import { distanceAlong, fromCorner, placeOf, toCorner } from "../shared/projection.ts";
import { legsAsText, legsBetween, totalLength } from "./measurement.ts";
import { NO_MOVE, poseOfMove } from "./move.ts";

test("a measurement at surveyed coordinates has the file's digits, and no others", () => {
  const legs = legsBetween([
    [701362.56, 4485513.72, 0],
    [701362.59, 4485513.76, 0],
    [701362.59, 4485513.76, -0.1],
  ]);
  expect(legs.map(({ distance, offset }) => [distance, ...offset])).toEqual([
    [0.05, 0.03, 0.04, 0],
    [0.1, 0, 0, -0.1],
  ]);
  expect(totalLength(legs)).toBe(0.15);
  expect(legsAsText(legs).split("\n")[1]).toBe(
    "0.05\t0.03\t0.04\t0\t701362.56\t4485513.72\t0\t701362.59\t4485513.76\t0",
  );
});

test("the transform form gives a pose, or says what it lacks", () => {
  const poseOf = (move) => poseOfMove({ ...NO_MOVE, ...move }, [10, 0, 0]);
  const moved = (move) => transformPoint(poseOf(move), [11, 0, 0]);
  expect(moved({ shift: [NaN, 2, 0], degrees: 90 })).toEqual([11, 2, 0]);
  expect(moved({ kind: "turn", degrees: 90 })).toEqual([10, 1, 0]);
  expect(moved({ kind: "scale", factor: 2, pivot: "origin" })).toEqual([22, 0, 0]);
  expect(moved({ kind: "matrix", matrix: "2 0 0 1\n0 1 0 0\n0 0 1 0\n0 0 0 1", isInverse: true })).toEqual([5, 0, 0]);
  expect(poseOf({ kind: "turn", degrees: 360 })).toMatch("Type an angle");
  expect(poseOf({ kind: "scale", factor: -1 })).toMatch("above 0");
  expect(poseOf({ kind: "scale", factor: 1e308 })).toMatch("too large");
  expect(poseOf({ kind: "matrix", matrix: "1 0 0 0" })).toMatch("1 row of numbers");
});

test("a dragged handle stays under the pointer, in perspective", () => {
  const clipFromWorld = [
    [1, 0, 0, 0],
    [0, 2, 0, 0],
    [0, 0, -1, -0.2],
    [0, 0, -1, 0],
  ];
  const view = { clipFromWorld, width: 800, height: 400 };
  expect(placeOf(view, [1, 1, -4])).toEqual([500, 100]);
  expect(placeOf(view, [1, 1, 4])).toBeUndefined();
  expect(distanceAlong(view, [1, 1, -4], [0, 0, 1], placeOf(view, [1, 1, -9]))).toBeCloseTo(-5);
  expect(distanceAlong(view, [1, 1, -4], [1, 0, 0], [700, 333])).toBeCloseTo(2);
  expect(distanceAlong(view, [0, 0, -4], [0, 0, 1], [10, 10])).toBeUndefined();
  expect(fromCorner(view, toCorner(view, [600, 100]))).toEqual([600, 100]);
});
