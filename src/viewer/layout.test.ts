import { Box3, Vector3 } from "three";
import { expect, test } from "vitest";
import { createCloud } from "../core/cloud/cloud.ts";
import { compose, rotation, translation } from "../core/cloud/rigid.ts";
import { generateNoise } from "../core/synthetic/backgrounds.ts";
import { roundLengthBelow } from "./hud/bearings.ts";
import { sampleLayers, samplePoints } from "./sample.ts";
import { placeSideBySide, shiftBeside } from "./side-by-side.ts";
import { guessUpDirection, worldFromHomeView } from "./up-direction.ts";

function cubeAt(center, size = 1) {
  const { positions } = generateNoise({ size, points: 500, seed: 1 });
  const coordinates = Float64Array.from(positions, (value, at) => value + center[at % 3]);
  return createCloud("cube", coordinates);
}

test("clouds placed side by side do not cover each other in the first view, wherever their files put them", () => {
  const clouds = [
    cubeAt([0, 0, 0]),
    cubeAt([0, 0, 0], 2),
    cubeAt([7e5, 4e6, 10]),
    cubeAt([3, 0, 0]),
    cubeAt([0, 0, 0]),
  ];
  const viewFromWorld = worldFromHomeView("+Z").transpose();
  const boxes = placeSideBySide(clouds, "+Z").map(({ origin }, index) => {
    const points = samplePoints(clouds[index].positions);
    return new Box3().setFromPoints(
      points.map((p) =>
        p
          .add(new Vector3(...origin))
          .applyMatrix4(viewFromWorld)
          .setZ(0),
      ),
    );
  });
  for (const box of boxes) {
    expect(boxes.filter((other) => other.intersectsBox(box))).toHaveLength(1);
    expect(box.max.length()).toBeLessThan(10);
  }
});

test("a posed cloud is drawn beside another, however far apart they are", () => {
  const fixed = cubeAt([7e5, 4e6, 10]);
  const moving = { ...cubeAt([-3e5, 0, 0], 2), pose: rotation([1, 2, 0]) };
  const pose = compose(translation(shiftBeside(moving, fixed, "+Z")), moving.pose);
  const viewFromWorld = worldFromHomeView("+Z").transpose();
  const [left, right] = [{ ...moving, pose }, fixed].map((layer) =>
    new Box3().setFromPoints(sampleLayers([layer]).map((point) => point.applyMatrix4(viewFromWorld))),
  );
  expect(left.max.x).toBeLessThan(right.min.x);
  expect(left.union(right).getSize(new Vector3()).length()).toBeLessThan(8);
});

test("only a cloud in front of a depth camera is taken to have -Y up", () => {
  expect(guessUpDirection(cubeAt([0, 0, 2]))).toBe("−Y");
  expect(guessUpDirection(cubeAt([0.2, 0, 0.9]))).toBe("−Y");
  expect(guessUpDirection(cubeAt([0, 0, 0.5]))).toBe("+Z");
  expect(guessUpDirection(cubeAt([7e5, 4e6, 300]))).toBe("+Z");
});

test("the scale bar takes round lengths at any scale", () => {
  expect([0.000037, 0.99, 1, 19, 730].map(roundLengthBelow)).toEqual([0.00002, 0.5, 1, 10, 500]);
});
