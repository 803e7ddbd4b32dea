import { expect, test } from "vitest";
import { createCloud } from "../../core/cloud/cloud.ts";
import { pointValues } from "./point-values.ts";

test("shows every field of a point as its file has it", () => {
  const fields = [
    { name: "rgb", width: 1, values: Uint32Array.of(0, 0xff102030) },
    { name: "pair", width: 2, values: Float32Array.of(0, 0, 0.1, 2.5) },
    { name: "stamp", width: 1, values: BigUint64Array.of(0n, 2n ** 63n + 1n) },
  ];
  const cloud = createCloud("a", Float32Array.of(0, 0, 0, 0.1, -17.034178, 3), { fields });
  expect(Object.fromEntries(pointValues(cloud, 1))).toEqual({
    x: "0.1",
    y: "-17.034178",
    z: "3",
    rgb: "16, 32, 48",
    pair: "0.1, 2.5",
    stamp: "9223372036854775809",
  });
});

test("keeps the digits of coordinates far from zero", () => {
  const cloud = createCloud("a", Float64Array.of(701362.5625, 4485513.721, 12, 701363, 4485514, 13));
  expect(pointValues(cloud, 0).map(([, text]) => text)).toEqual(["701362.5625", "4485513.721", "12"]);
});
