import { expect, test } from "vitest";
import { boundsOf } from "../../../core/cloud/cloud.ts";
import { translation } from "../../../core/cloud/rigid.ts";
import { matchEnds, slideAnnotations } from "./overlays.ts";

test("match lines follow the source's pose, and keep their digits far from zero", () => {
  const clouds = { source: { origin: [-5e6, 0, 0] }, target: { origin: [5e6, 0, 0] } };
  const matches = {
    source: Float32Array.of(9, 9, 9, 0.125, 2, 3),
    target: Float32Array.of(8, 8, 8, 4, 5, 6),
    agrees: Uint8Array.of(0, 1),
  };
  expect([...matchEnds(matches, true, clouds, translation([1e7, 1, 0]))]).toEqual([0.125, 3, 3, 4, 5, 6]);
});

test("a shift is drawn along its axis and a turn around it, each with its name", () => {
  const through = [10, 20, 30];
  const slides = [
    { kind: "shift", axis: [0, -1, 0], through },
    { kind: "turn", axis: [0, 0, 1], through },
    { kind: "shift", axis: [-0.8, 0.6, 0], through },
  ];
  const { overlays, labels } = slideAnnotations(slides, 2, {});
  expect(labels.map(({ text }) => text)).toEqual([
    "Can slide along Y",
    "Can turn about Z",
    "Can slide along (-0.8, 0.6, 0)",
  ]);
  const [shift, turn] = overlays.map(({ positions }) => boundsOf(positions).max.map(Math.round));
  expect([shift, turn]).toEqual([
    [0, 2, 0],
    [1, 1, 0],
  ]);
  expect(overlays[0].origin).toEqual(through);
});
