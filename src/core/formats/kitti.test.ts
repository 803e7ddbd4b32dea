import { describe, expect, it } from "vitest";
import { coordinatesOf, expectDamageSurvived, expectRefusal, readParts, valuesByName } from "../../../test/files.ts";
import { createRandom, gaussian } from "../random.ts";

const NAME = "000000.bin";
const random = createRandom(1);
/** One sweep of a lidar, with `width` values a point. */
const sweep = (width, count = 420) =>
  Array.from({ length: count }, (_, at) =>
    [20 * Math.cos(at / 70), 20 * Math.sin(at / 70), 1.7, random(), at % 32, 9, 9].slice(0, width),
  ).flat();

describe("a KITTI scan", () => {
  it("is four floats a point, however few", async () => {
    const cloud = await readParts(NAME, Float32Array.of(1, 2, 3, 0.5, -4, 5, 6, 0));
    expect([coordinatesOf(cloud), valuesByName(cloud)]).toEqual([[1, 2, 3, -4, 5, 6], { intensity: [0.5, 0] }]);
  });

  it("reads in any order of its points", async () => {
    for (const offset of [0, 50]) {
      const shuffled = new Float32Array(4000).map((_, at) => (at % 4 === 3 ? random() : offset + 2 * random() - 1));
      expect((await readParts(NAME, shuffled)).count).toBe(1000);
    }
  });

  it("is told from one of nuScenes, which has five", async () => {
    const cloud = await readParts(NAME, Float32Array.from(sweep(5)));
    expect([cloud.count, Object.keys(valuesByName(cloud))]).toEqual([420, ["intensity", "ring"]]);
  });

  it.each([
    ["is cut", new Blob([Float32Array.from(sweep(4))]).slice(0, -4), /not a whole number of points/],
    ["has three values a point", Float32Array.from(sweep(3)), /3 values a point/],
    ["has six", Float32Array.from(sweep(6)), /6 values a point/],
    ["has doubles", Float64Array.from(sweep(4)), /not the coordinates/],
    ["has integers", Int32Array.from(sweep(4)), /not the coordinates/],
    ["has a network's weights", new Float32Array(4000).map(() => gaussian(random)), /some are negative/],
    ["is noise", new Uint8Array(4096).map(() => 256 * random()), /not the coordinates/],
    ["is zeros", new Uint8Array(4096), /not the coordinates/],
  ])("is refused when it %s", (_, content, cause) => expectRefusal(NAME, [content], cause));

  it("survives damage", () => expectDamageSurvived(NAME, new Blob([Float32Array.from(sweep(4, 60))])));
});
