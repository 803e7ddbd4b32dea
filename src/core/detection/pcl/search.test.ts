import { openAsBlob, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { animal, centerOf, PCL_CLASSES, PCL_LENGTHS, pclText, trainAsPcl } from "../../../../test/pcl-model.ts";
import { dataPath, hasPublicData, loadCloud } from "../../../../test/public-data.ts";
import { scaledAndShifted } from "../../../../test/shapes.ts";
import { add, createCloud, distance, fileCoordinates } from "../../cloud/cloud.ts";
import { serialContext } from "../../context.ts";
import { generateNoise, generatePlane } from "../../synthetic/backgrounds.ts";
import { DEFAULT_THRESHOLD, searchScene } from "../search.ts";
import { completePclModel, readPclModel } from "./import.ts";
import { castPclVotes, listBallots } from "./voting.ts";

const search = (model, scene, options = {}) =>
  searchScene(model, scene, { threshold: DEFAULT_THRESHOLD, ...options }, serialContext());
const imported = async (blocks) =>
  completePclModel(await readPclModel("m.txt", new Blob([pclText(blocks)])), {
    ...PCL_LENGTHS,
    classes: PCL_CLASSES.join(),
  });
const model = await imported(await trainAsPcl());
const { sigma } = model.classes[0];

function expectOnly({ detections }, name, cloud) {
  expect(detections.map((found) => found.class)).toEqual([name]);
  expect(distance(detections[0].center, centerOf(cloud))).toBeLessThan(sigma);
  return detections[0].score;
}

describe("an imported model", () => {
  test.each(PCL_CLASSES)("gives the %s that it was trained on a score near 1", async (name) => {
    expect(expectOnly(await search(model, animal(name)), name, animal(name))).toBeGreaterThan(0.7);
  });

  test("scores alike however many clouds a class was trained on", async () => {
    const repeated = await imported(await trainAsPcl([new Array(4).fill(animal("horse")), [animal("giraffe")]]));
    expect(expectOnly(await search(repeated, animal("horse")), "horse", animal("horse"))).toBeGreaterThan(0.7);
  });

  test("finds an object that is sampled far more densely", async () => {
    const dense = animal("giraffe", 1, 60_000);
    expectOnly(await search(model, dense), "giraffe", dense);
  });

  test("turns normals to the viewpoint, and reports in the file's coordinates", async () => {
    const far = scaledAndShifted(animal("horse"), 1, [701362, 4485513, 250]);
    expect(far.viewpoint.position).toEqual([701362, 4485513, 250]);
    expect(expectOnly(await search(model, far), "horse", far)).toBeGreaterThan(0.7);
  });

  test("misses none of more objects than PCL's 100 starts could reach", async () => {
    // From far above, the normals of every copy face the same way.
    const viewpoint = { position: [0, 0, 1e6], orientation: [1, 0, 0, 0] };
    const small = PCL_CLASSES.map((name) => ({ ...animal(name, 1, 300), viewpoint }));
    const shifts = Array.from({ length: 110 }, (_, copy) => [4 * (copy % 11), 4 * Math.floor(copy / 11), 0]);
    const coordinates = shifts.flatMap((shift) =>
      [...fileCoordinates(small[0])].map((value, at) => value + shift[at % 3]),
    );
    const herd = createCloud("herd", Float64Array.from(coordinates), { viewpoint });
    const { detections } = await search(await imported(await trainAsPcl(small.map((cloud) => [cloud]))), herd);
    expect(detections.map((found) => found.class)).toEqual(shifts.map(() => "horse"));
    const misses = shifts.map((shift) =>
      Math.min(...detections.map(({ center }) => distance(center, add(shift, centerOf(small[0]))))),
    );
    expect(Math.max(...misses)).toBeLessThan(sigma);
  });

  test("gives one class's own peak when asked, also where another class wins", async () => {
    const { detections } = await search(model, animal("horse"), { class: "giraffe", threshold: 0.001 });
    expect(new Set(detections.map((found) => found.class))).toEqual(new Set(["giraffe"]));
  });

  test.each([generatePlane, generateNoise])("finds nothing in a plane or in noise: %#", async (generate) => {
    const { detections, reason, votes } = await search(model, generate({ size: 2, points: 3000, seed: 1 }));
    expect(detections).toEqual([]);
    expect(reason).toMatch(/under the threshold|No part/);
    expect(votes.positions.every(Number.isFinite)).toBe(true);
  });

  test("keeps each word's strongest votes where all would be too many", () => {
    const words = Int32Array.from({ length: 600 }, (_, keypoint) => keypoint % model.settings.words);
    const keypoints = {
      tree: { points: new Float32Array(1800) },
      normals: new Float32Array(1800).fill(Math.sqrt(1 / 3)),
    };
    const cast = (most) => castPclVotes(keypoints, words, model, listBallots(model, words, "scan.pcd", most));
    const meanWeight = ({ weights, count }) => weights.reduce((sum, weight) => sum + weight) / count;
    expect(cast(undefined).count).toBe(10 * model.learnedWeights.length);
    expect(cast(4000).count).toBeLessThanOrEqual(4000);
    expect(meanWeight(cast(4000))).toBeGreaterThan(1.5 * meanWeight(cast(undefined)));
    expect(() => cast(100)).toThrow("scan.pcd: its 600 keypoints would cast more than 100 votes");
  });
});

describe.skipIf(!hasPublicData)("the model that PCL trained on its tutorial's clouds", () => {
  const names = ["cat", "horse", "lioness", "michael", "wolf"];
  const open = async () =>
    completePclModel(await readPclModel("pcl", await openAsBlob(dataPath("ism/pcl-trained-model.txt"))), {
      voxel: 2,
      normalRadius: 25,
      featureRadius: 30,
    });

  test.each(names)("names the %s, with PCL's votes and at PCL's peak", async (name) => {
    const tutorial = await open();
    const file = `ism_test_${name}.pcd`;
    const rows = readFileSync(dataPath("ism/pcl-results.tsv"), "utf8")
      .split("\n")
      .filter((line) => line.startsWith(file))
      .map((line) => line.split("\t").slice(1).map(Number));
    const { detections, votes } = await search(tutorial, await loadCloud(`ism/${file}`));
    expect(rows).toHaveLength(5);
    for (const [classId, count] of rows) {
      expect(Math.abs(votes.classes.filter((other) => other === classId).length / count - 1)).toBeLessThan(0.01);
    }
    const own = names.indexOf(name);
    expect(detections.map((found) => found.class)).toEqual([String(own)]);
    expect(distance(detections[0].center, rows[own].slice(2, 5))).toBeLessThan(0.25 * tutorial.classes[own].sigma);
  });

  test.each([generatePlane, generateNoise])("finds nothing in a plane or in noise: %#", async (generate) => {
    expect((await search(await open(), generate({ size: 200, points: 3000, seed: 1 }))).detections).toEqual([]);
  });
});
