import { describe, expect, test } from "vitest";
import { hasPublicData, loadCloud } from "../../../test/public-data.ts";
import { loadRigidObjects, SCANS_WITHOUT_THEM } from "../../../test/rigid-objects.ts";
import { rowOf, scaledAndShifted } from "../../../test/shapes.ts";
import { centroidOf, distance, dot, fileCoordinates, findField, pointAt, subtract } from "../cloud/cloud.ts";
import { transformCloud } from "../cloud/pose.ts";
import { compose, poseDifference, translation } from "../cloud/rigid.ts";
import { indicesWhere, keepPoints } from "../cloud/subset.ts";
import { serialContext } from "../context.ts";
import { createRandom } from "../random.ts";
import { generatePlane } from "../synthetic/backgrounds.ts";
import { generateClutteredScene } from "../synthetic/clutter.ts";
import { joinClouds, randomPose } from "../synthetic/perturb.ts";
import { generateShape } from "../synthetic/shapes.ts";
import { posedTrainingCloud, supportAsCloud } from "./exports.ts";
import { decodeModel, encodeModel } from "./model-file.ts";
import { DEFAULT_THRESHOLD, searchScene } from "./search.ts";
import { sliceScores } from "./slice.ts";
import { withThreshold } from "./threshold.ts";
import { trainModel } from "./train.ts";

const train = (examples, options = {}) => trainModel(examples, { seed: 0, ...options }, serialContext());
const search = (model, scene, options = {}) =>
  searchScene(model, scene, { threshold: DEFAULT_THRESHOLD, ...options }, serialContext());
const centerOf = (cloud) => centroidOf(fileCoordinates(cloud));
const example = (className, seed, points = 4000) => ({ className, cloud: generateShape(className, { seed, points }) });
const picture = (objects, options) =>
  generateClutteredScene(objects, { seed: 1, clutter: 4, columns: 400, ...options });

function expectPose(detection, sceneFromTraining, cloud, reach) {
  const error = poseDifference(detection.pose, sceneFromTraining, centerOf(cloud));
  expect(error.degrees).toBeLessThan(2);
  expect(error.distance).toBeLessThan(reach);
}

const training = [example("horse", 1), example("horse", 2), example("elephant", 1), example("elephant", 2)];
const model = await train(training);
const { scene, truth } = picture([
  example("horse", 2, 20_000),
  example("elephant", 1, 20_000),
  example("horse", 2, 20_000),
]);
const EXAMPLE_OF_OBJECT = [1, 2, 1];
const result = await search(model, scene);
const found = result.peaks.filter(({ status }) => status === "found");
const nearest = (detections, center) =>
  detections.toSorted((a, b) => distance(a.center, center) - distance(b.center, center))[0];

describe("rigid objects in one view among clutter", () => {
  test("are each found once, with their training cloud and its pose", () => {
    expect(result.detections).toHaveLength(3);
    truth.forEach(({ className, center, sceneFromObject }, index) => {
      const detection = nearest(result.detections, center);
      expect(detection).toMatchObject({ class: className, scale: 1, example: { index: EXAMPLE_OF_OBJECT[index] } });
      expectPose(detection, sceneFromObject, training[EXAMPLE_OF_OBJECT[index]].cloud, 0.02);
    });
  });

  test("lie within their boxes, hidden sides included", () => {
    for (const detection of result.detections) {
      const posed = posedTrainingCloud(model, detection);
      const { center, axes, sides } = detection.box;
      axes.forEach((axis, index) => {
        const along = Array.from({ length: posed.count }, (_, point) =>
          dot(axis, subtract(pointAt(posed, point), center)),
        );
        expect(Math.min(...along)).toBeCloseTo(-sides[index] / 2, 3);
        expect(Math.max(...along)).toBeCloseTo(sides[index] / 2, 3);
      });
    }
  });

  test("are supported by their own points, and by none twice", () => {
    const keypoints = result.peaks.flatMap(({ support }) => [...support]);
    expect(new Set(keypoints).size).toBe(keypoints.length);
    truth.forEach(({ center }, index) => {
      const ofObject = (cloud) => findField(cloud, "object").values.filter((number) => number === index + 1).length;
      const support = supportAsCloud(scene, result.keypoints, [nearest(found, center)]);
      expect(ofObject(support) / support.count).toBeGreaterThan(0.95);
      expect(ofObject(support) / ofObject(scene)).toBeGreaterThan(0.9);
    });
  });

  test("keep their poses when scene and training clouds are turned, in millimetres, and far from zero", async () => {
    const change = compose(translation([5e8, 4e9, 0]), randomPose(createRandom(1), 0));
    const move = (cloud) => transformCloud(scaledAndShifted(cloud, 1000), change);
    const cloud = scaledAndShifted(training[2].cloud, 1000, [-3e8, 1e9, 0]);
    const { detections } = await search(await train([{ className: "elephant", cloud }]), move(scene));
    expect(detections).toHaveLength(1);
    const expected = move(transformCloud(training[2].cloud, truth[1].sceneFromObject));
    const posed = transformCloud(cloud, detections[0].pose);
    for (const point of [0, 1000, 3999])
      expect(distance(pointAt(posed, point), pointAt(expected, point))).toBeLessThan(30);
  });

  test("get a level pose and box from an upright model", async () => {
    const upright = picture([example("horse", 1, 20_000)], { isUpright: true });
    const [detection] = (await search(await train([training[0]], { up: "z" }), upright.scene)).detections;
    expectPose(detection, upright.truth[0].sceneFromObject, training[0].cloud, 0.02);
    expect(detection.pose[2][2]).toBeCloseTo(1, 9);
    expect(detection.box.axes[2][2]).toBeCloseTo(1, 9);
  });

  test("are found and posed by PRISM too, also from its file", async () => {
    const prism = await train([training[2]], { method: "prism", words: 300 });
    const reopened = await decodeModel("prism.psmodel", await encodeModel(prism));
    expect(reopened.shapes[0].center).toEqual(prism.shapes[0].center);
    expect(reopened.views.projection).toEqual(prism.views.projection);
    const [best] = (await search(reopened, scene)).detections;
    expectPose(best, truth[1].sceneFromObject, training[2].cloud, 0.02);
    const [unposed] = (await search({ ...reopened, shapes: [] }, scene)).detections;
    expect(distance(unposed.center, truth[1].center)).toBeLessThan(truth[1].size / 10);
  });
});

test("unseen poses in one view among clutter are named and centred", async () => {
  const unseen = picture([example("horse", 7, 20_000), example("elephant", 8, 20_000)], { seed: 2 });
  const { detections } = await search(model, unseen.scene);
  expect(detections).toHaveLength(2);
  for (const { className, center, size } of unseen.truth) {
    expect(nearest(detections, center).class).toBe(className);
    expect(distance(nearest(detections, center).center, center)).toBeLessThan(size / 10);
  }
});

test("the clutter and the ground alone give nothing", async () => {
  const { values } = findField(scene, "object");
  const rest = keepPoints(
    scene,
    indicesWhere(scene.count, (point) => values[point] === 0),
  );
  expect((await search(model, rest)).detections).toEqual([]);
});

test("the ground is set aside, and the objects on it are not", () => {
  const { count, onGround, keypointOfPoint } = result.keypoints;
  const shareOnGround = (isListed) => {
    const listed = indicesWhere(scene.count, (point) => isListed(rowOf(scene.positions, point)[2] + scene.origin[2]));
    return listed.filter((point) => keypointOfPoint[point] >= count - onGround).length / listed.length;
  };
  expect(shareOnGround((height) => height < 0.01)).toBeGreaterThan(0.97);
  expect(shareOnGround((height) => height > 0.06)).toBe(0);
});

test("a bare sheet of a table's size is no table", async () => {
  const tables = await train([example("table", 1, 2000)], { up: "z" });
  for (const size of [0.7, 1.5])
    expect((await search(tables, generatePlane({ size, points: 5000, seed: 1 }))).detections).toEqual([]);
});

test("another threshold needs no new search", async () => {
  const pair = joinClouds("pair", [training[0].cloud, scaledAndShifted(example("elephant", 9).cloud, 1, [0, 2, 0])]);
  const first = await search(model, pair);
  const [high, low] = first.detections.map(({ score }) => score);
  for (const threshold of [first.leastThreshold, (high + low) / 2]) {
    const { peaks, detections } = await search(model, pair, { threshold });
    expect(withThreshold(first, threshold)).toMatchObject({ peaks, detections });
  }
  expect(withThreshold(first, 1.1)).toMatchObject({
    detections: [],
    reason: expect.stringMatching(/under the threshold/),
  });
});

test("a slice through a centre is highest there", async () => {
  const cloud = scaledAndShifted(example("horse", 9).cloud, 1, [5e5, 4e6, 100]);
  const horse = await search(model, cloud);
  const { center, score } = horse.detections[0];
  const { corner, columnStep, rowStep, columns, values } = sliceScores(
    { model, result: horse, classIndex: 0 },
    { axis: "y", at: center[1] },
  );
  const top = values.indexOf(Math.max(...values));
  const place = corner.map(
    (start, axis) => start + (top % columns) * columnStep[axis] + Math.floor(top / columns) * rowStep[axis],
  );
  expect(distance(place, center)).toBeLessThan(0.1);
  expect(values[top] / score).toBeCloseTo(1, 0);
});

test("a range of scales is refused for an Implicit Shape Model", async () => {
  await expect(search(model, scene, { maxScale: 2 })).rejects.toThrow(/method prism/);
});

describe.skipIf(!hasPublicData)("in real scans", () => {
  test.each([0, 1])("rigid object %d is found once and posed, and is not found elsewhere", async (index) => {
    const { className, cloud, sceneFile, sceneFromTraining } = (await loadRigidObjects(loadCloud, 1))[index];
    const own = await train([{ className, cloud }]);
    const { detections } = await search(own, await loadCloud(sceneFile));
    expect(detections).toHaveLength(1);
    expectPose(detections[0], sceneFromTraining, cloud, 0.01);
    for (const file of SCANS_WITHOUT_THEM) expect((await search(own, await loadCloud(file))).detections).toEqual([]);
  });
});
