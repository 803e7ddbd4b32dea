import { expect, test } from "vitest";
import { formatCoordinate, formatNumber } from "./format.ts";

test("small lengths keep their digits, and large numbers their whole part", () => {
  expect([0.000012345678, 1.23456, 5819822.652, 184].map((value) => formatNumber(value))).toEqual([
    "0.00001235",
    "1.235",
    "5819823",
    "184",
  ]);
});

test("a coordinate's decimals follow the object's size, not its distance from zero", () => {
  expect(formatCoordinate(5819822.6521, 2)).toBe("5819822.652");
  expect(formatCoordinate(12.3456, 150)).toBe("12.3");
  expect(formatCoordinate(0.00123456, 0.002)).toBe("0.001235");
  expect(formatCoordinate(-0.0001, 150)).toBe("0.0");
});
