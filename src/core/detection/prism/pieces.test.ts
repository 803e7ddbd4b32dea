import { expect, test } from "vitest";
import { rowOf, scaledAndShifted } from "../../../../test/shapes.ts";
import { boundsOf, centroidOf, distance, fileCoordinates } from "../../cloud/cloud.ts";
import { serialContext } from "../../context.ts";
import { generatePlane } from "../../synthetic/backgrounds.ts";
import { joinClouds } from "../../synthetic/perturb.ts";
import { generateShape } from "../../synthetic/shapes.ts";
import { DEFAULT_THRESHOLD, searchScene } from "../search.ts";
import { surveyExamples } from "../settings.ts";
import { trainModel } from "../train.ts";
import { areVaried } from "../variety.ts";

const shape = (name, seed, points = 700) => generateShape(name, { seed, points });
const examplesOf = (names, count) =>
  names.flatMap((className) =>
    Array.from({ length: count }, (_, seed) => ({ className, cloud: shape(className, seed) })),
  );
const model = await trainModel(examplesOf(["chair", "horse"], 12), { seed: 0, up: "z", words: 200 }, serialContext());
const search = (scene) => searchScene(model, scene, { threshold: DEFAULT_THRESHOLD }, serialContext());
const floor = generatePlane({ size: 7, points: 12_000, seed: 1 });

test("many clouds a class get PRISM, which gives a lone object one detection", async () => {
  expect(model.settings.method).toBe("prism");
  for (const name of ["chair", "horse"])
    expect((await search(shape(name, 50))).detections).toMatchObject([{ class: name }]);
});

test("objects that stand on a floor are each found once, by their own keypoints", async () => {
  const names = ["chair", "horse", "chair"];
  const objects = names.map((name, place) => {
    const cloud = shape(name, 60 + place, 1500);
    return scaledAndShifted(cloud, 1, [2 * place - 2, 0, -boundsOf(fileCoordinates(cloud)).min[2]]);
  });
  const scene = joinClouds("room", [floor, ...objects]);
  const { detections, peaks, keypoints, votes } = await search(scene);
  const inOrder = detections.toSorted((a, b) => a.center[0] - b.center[0]);
  expect(inOrder.map((found) => found.class)).toEqual(names);
  for (const [place, { center }] of inOrder.entries())
    expect(distance(center, centroidOf(fileCoordinates(objects[place])))).toBeLessThan(0.15);
  for (const { center, support } of peaks)
    expect(support.every((keypoint) => Math.abs(keypoints.positions[3 * keypoint] - center[0]) < 1.1)).toBe(true);
  expect(votes.keypoints).toEqual(votes.keypoints.toSorted());
  const gapOf = (keypoint, point) => distance(rowOf(keypoints.positions, keypoint), rowOf(scene.positions, point));
  expect(keypoints.keypointOfPoint.every((keypoint, point) => gapOf(keypoint, point) < 2 * model.settings.voxel)).toBe(
    true,
  );
});

test("a bare floor gives nothing", async () => {
  expect(await search(floor)).toMatchObject({ detections: [], reason: expect.any(String) });
});

test("with a few clouds a class, a trial tells poses of one body from a class of unlike things", async () => {
  const isVaried = (examples) => areVaried(examples, surveyExamples(examples, {}), { seed: 0 }, serialContext());
  expect(await isVaried(examplesOf(["horse"], 4))).toBe(false);
  const things = ["horse", "dog", "giraffe", "table"].map((name) => ({ className: "thing", cloud: shape(name, 1) }));
  expect(await isVaried(things)).toBe(true);
});
