import { expect, test } from "vitest";
import { packHex } from "../../viewer/content.ts";
import { HEAT_BINS, HEAT_COLORS, paintDistances, shareOfDistances } from "./heat-map.ts";

test("the histogram counts each point in the colour that it is painted", () => {
  const distances = Float32Array.of(0, 0, 1, 2, 2.5, Infinity);
  const bins = [0, 0, HEAT_BINS / 2, HEAT_BINS - 1, HEAT_BINS, HEAT_BINS];
  expect([...distances.keys()].map(paintDistances(distances, 2))).toEqual(bins.map((bin) => packHex(HEAT_COLORS[bin])));
  expect(shareOfDistances(distances, 2)).toEqual(HEAT_COLORS.map((_, bin) => bins.filter((b) => b === bin).length / 6));
});
