import { existsSync, readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { distance } from "../src/core/cloud/cloud.ts";
import { at, load, put, putCloud, run, runJson } from "./command.ts";
import { animal, centerOf, PCL_FLAGS, pclText, trainAsPcl } from "./pcl-model.ts";

const giraffe = animal("giraffe", 1, 12_000);

beforeAll(async () => {
  const text = pclText(await trainAsPcl());
  put("pcl.txt", text);
  put("cut.txt", text.slice(0, 0.9 * text.length));
  put("own.psmodel", readFileSync("test/fixtures/version-1.psmodel"));
  await putCloud("scene.pcd", giraffe);
});

test("detect searches with PCL's model, alike on any number of threads, and saves it as one that needs no flags", async () => {
  const imported = runJson(`detect pcl.txt scene.pcd ${PCL_FLAGS} --threads 1 --votes one.pcd`);
  const [{ detections }] = imported.lines;
  expect(detections).toMatchObject([{ class: "1" }]);
  expect(distance(detections[0].center, centerOf(giraffe))).toBeLessThan(0.12);

  const saving = run(`detect pcl.txt ${PCL_FLAGS} --classes horse,giraffe --save-model zoo.psmodel`);
  expect(saving).toMatchObject({ status: 0, stderr: "Wrote zoo.psmodel, with the classes horse, giraffe\n" });
  expect(readFileSync(at("zoo.psmodel"), "latin1")).toMatch(/^pointsight-model 2\n/);
  const saved = runJson("detect zoo.psmodel scene.pcd --threads 3 --votes three.pcd");
  expect(saved.lines[0].detections).toEqual([{ ...detections[0], class: "giraffe" }]);
  expect((await load("one.pcd")).count).toBeGreaterThan(50_000);
  expect(readFileSync(at("three.pcd")).equals(readFileSync(at("one.pcd")))).toBe(true);
});

test.each([
  ["pcl.txt scene.pcd", /--voxel \(.*setSamplingSize\), --normal-radius \(Normal.*\), --feature-radius \(FPFH/],
  ["pcl.txt scene.pcd --voxel 1 --feature-radius 2", /code: --normal-radius \(NormalEstimation::setRadiusSearch\)\./],
  [`pcl.txt scene.pcd ${PCL_FLAGS} --classes horse`, /2 classes \(0, 1\), and the list has 1 name/],
  [`pcl.txt ${PCL_FLAGS} --save-model scene.pcd`, /scene\.pcd is a cloud's name/],
  [`pcl.txt ${PCL_FLAGS}`, /missing required argument 'scene'/],
  ["own.psmodel scene.pcd --voxel 2 --classes a,b", /Leave out --voxel, --classes/],
])("detect %s is wrong usage", (line, message) => {
  expect(run(`detect ${line}`)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

test("a cut model is unusable input, and nothing is saved", () => {
  const { status, lines } = runJson(`detect cut.txt scene.pcd ${PCL_FLAGS} --save-model cut.psmodel`);
  expect(status).toBe(1);
  expect(lines).toEqual([{ file: "cut.txt", error: expect.stringMatching(/cut short in its/) }]);
  expect(existsSync(at("cut.psmodel"))).toBe(false);
});
