import { expect, test } from "vitest";
import { createCloud } from "../../core/cloud/cloud.ts";
import { packColor } from "../../viewer/content.ts";
import { coloringChoices, paintClouds, resolveColoring } from "./coloring.ts";

const field = (name, values, width = 1) => ({ name, width, values });
const twoPoints = (...fields) => createCloud("a", Float32Array.of(0, 1, 2, 0, 5, 10), { fields });

function paint(coloring, clouds, up = "+Z") {
  const sources = clouds.map((cloud) => ({ cloud }));
  return paintClouds(resolveColoring(coloring, coloringChoices(clouds, false)), sources, up);
}

test("packed colour and channels of any depth give the same paint, without being asked for", () => {
  const channels = (Type, full) =>
    twoPoints(field("red", Type.of(full, 0)), field("green", Type.of(0, 0)), field("blue", Type.of(0, full)));
  const clouds = [
    twoPoints(field("rgb", Uint32Array.of(0xff0000, 0x0000ff))),
    channels(Uint8Array, 255),
    channels(Uint16Array, 255),
    channels(Uint16Array, 65535),
    channels(Float32Array, 1),
  ];
  const expected = [packColor(255, 0, 0), packColor(0, 0, 255)];
  expect(paint(null, clouds).paints.map((painter) => [0, 1].map(painter))).toEqual(clouds.map(() => expected));
});

test("height follows the up axis", () => {
  expect(paint("height", [twoPoints()]).legend).toMatchObject({ low: "2", high: "10" });
  expect(paint("height", [twoPoints()], "−Y").legend).toMatchObject({ low: "-5", high: "-1" });
});

test("clouds share a field's ramp, which leaves out NaN, and one without the field keeps its colour", () => {
  const clouds = [
    twoPoints(field("my pair", Float32Array.of(0, 1, 0, 4), 2)),
    twoPoints(field("my pair", Float32Array.of(0, 4, 0, Number.NaN), 2)),
    twoPoints(),
  ];
  const { paints, legend } = paint("field 1 my pair", clouds);
  expect(legend).toMatchObject({ title: "my pair[1]", low: "1", high: "4" });
  expect(paints[1](0)).toBe(paints[0](1));
  expect(new Set(paints.slice(0, 2).flatMap((painter) => [0, 1].map(painter))).size).toBe(3);
  expect(paints[2]).toBeUndefined();
});

test("a colouring that cannot be met falls back to one colour", () => {
  const choices = coloringChoices([twoPoints()], false);
  expect(["word", "rgb", "field 0 gone"].map((id) => resolveColoring(id, choices).id)).toEqual(Array(3).fill("single"));
});

test("painting again the same way returns the same painter", () => {
  const cloud = twoPoints();
  expect(paint("height", [cloud]).paints[0]).toBe(paint("height", [cloud]).paints[0]);
});
