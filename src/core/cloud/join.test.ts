import { describe, expect, it } from "vitest";
import { createCloud, fileCoordinates, findField } from "./cloud.ts";
import { joinScans } from "./join.ts";
import { IDENTITY, rotation, translation } from "./rigid.ts";

const scan = (columns = {}, pose = IDENTITY) => {
  const fields = Object.entries(columns).map(([name, values]) => ({ name, width: values.length / 2, values }));
  return { cloud: createCloud("scan", Float32Array.of(1, 2, 3, -1, 0, 0), { fields }), pose };
};
const valuesOf = (scans, name) => findField(joinScans("all", scans), name).values;

describe("joinScans", () => {
  it("stays in float32 near zero, and keeps every digit far from it", () => {
    expect(fileCoordinates(joinScans("near", [scan(), scan({}, rotation([0, 0, 1]))]))).toBeInstanceOf(Float32Array);
    const far = joinScans("far", [scan(), scan({}, translation([5400000.001, 0, 0]))]);
    expect([...fileCoordinates(far)]).toEqual([1, 2, 3, -1, 0, 0, 5400001.001, 2, 3, 5399999.001, 0, 0]);
  });

  it("turns normals", () => {
    const normals = { normal_x: Float32Array.of(1, 1), normal_y: new Float32Array(2), normal_z: new Float32Array(2) };
    expect([...valuesOf([scan(normals), scan(normals, rotation([0, 0, Math.PI / 2]))], "normal_y")]).toEqual([
      0, 0, 1, 1,
    ]);
  });

  it.each([
    [Float32Array.of(1, 2), undefined, Float32Array.of(1, 2, NaN, NaN)],
    [undefined, Uint16Array.of(1, 2), Uint16Array.of(0, 0, 1, 2)],
    [Uint8Array.of(255, 0), Int8Array.of(-1, 2), Int16Array.of(255, 0, -1, 2)],
    [Uint16Array.of(1, 2), Float32Array.of(0.5, 3), Float32Array.of(1, 2, 0.5, 3)],
    [Uint32Array.of(2 ** 32 - 1, 2), Float32Array.of(0.5, 3), Float64Array.of(2 ** 32 - 1, 2, 0.5, 3)],
    [BigInt64Array.of(2n ** 60n + 1n, 0n), Int8Array.of(-1, 2), BigInt64Array.of(2n ** 60n + 1n, 0n, -1n, 2n)],
    [Uint8Array.of(1, 2), Uint8Array.of(3, 4, 5, 6), Uint8Array.of(1, 0, 2, 0, 3, 4, 5, 6)],
  ])("loses no value of a field that differs between scans (%#)", (first, second, joined) => {
    expect(
      valuesOf(
        [first, second].map((value) => scan(value && { value })),
        "value",
      ),
    ).toEqual(joined);
  });

  it("numbers the scans, and keeps the numbers of an earlier join", () => {
    const scans = [{ cloud: joinScans("two", [scan(), scan()]), pose: IDENTITY }, scan()];
    expect([...valuesOf(scans, "scan")]).toEqual([1, 1, 1, 1, 2, 2]);
    expect([...valuesOf(scans, "earlier_scan")]).toEqual([1, 1, 2, 2, 0, 0]);
  });
});
