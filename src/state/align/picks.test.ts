import { expect, test } from "vitest";
import { completePairs, withoutLastPick, withPick } from "./picks.ts";

const picked = (...clicks) => clicks.reduce((picks, [side, x]) => withPick(picks, side, [x, 0, 0]), []);
const pair = (source, target) => ({ source: [source, 0, 0], target: [target, 0, 0] });

test("points pair up in order, whether the clouds are picked in turn or one after the other", () => {
  const expected = [pair(1, 2), pair(3, 4)];
  expect(picked(["source", 1], ["target", 2], ["target", 4], ["source", 3])).toEqual(expected);
  expect(picked(["source", 1], ["source", 3], ["target", 2], ["target", 4])).toEqual(expected);
});

test("half a pair does not count, and taking back a pick undoes it", () => {
  const picks = picked(["source", 1], ["source", 3], ["target", 2]);
  expect(completePairs(picks)).toEqual([pair(1, 2)]);
  for (const side of ["source", "target"])
    expect(withoutLastPick(withPick(picks, side, [9, 9, 9]), side)).toEqual(picks);
});
