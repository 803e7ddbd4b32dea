import { existsSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { findField } from "../src/core/cloud/cloud.ts";
import { poseDifference } from "../src/core/cloud/rigid.ts";
import { generatePlane } from "../src/core/synthetic/backgrounds.ts";
import { generateClutteredScene } from "../src/core/synthetic/clutter.ts";
import { generateShape } from "../src/core/synthetic/shapes.ts";
import { at, load, putCloud, run, runJson } from "./command.ts";

const elephant = (points) => generateShape("elephant", { seed: 1, points });
const { scene, truth } = generateClutteredScene([{ className: "elephant", cloud: elephant(20_000) }], {
  seed: 1,
  clutter: 2,
  columns: 300,
});

beforeAll(async () => {
  await putCloud("elephant.pcd", elephant(4000));
  await putCloud("scene.pcd", scene);
  await putCloud("floor.pcd", generatePlane({ size: 4, points: 5000, seed: 1 }));
});

test.each(["ism", "prism"])("with %s, detect gives a pose, and writes the points of what it finds", async (method) => {
  const [{ settings }] = runJson(`train elephant.pcd --background floor.pcd --method ${method} -o zoo.psmodel`).lines;
  expect(settings.method).toBe(method);
  const [found, empty] = runJson(`detect zoo.psmodel scene.pcd floor.pcd --objects ${method}.pcd`).lines;
  const [{ pose, example }] = found.detections;
  expect(example).toEqual({ index: 0, name: expect.stringContaining("elephant.pcd") });
  expect(poseDifference(pose, truth[0].sceneFromObject, [0, 0, 0]).degrees).toBeLessThan(2);

  const objects = await load(found.objects);
  const [numbers, detections] = ["object", "detection"].map((name) => findField(objects, name).values);
  const best = numbers.filter((_, point) => detections[point] === 0);
  expect(best.filter((number) => number === 1).length / best.length).toBeGreaterThan(0.95);
  expect(empty.detections).toEqual([]);
  expect(existsSync(at(`${method}-2.pcd`))).toBe(false);
});

test("votes and objects cannot go to one file", () => {
  expect(run("detect zoo.psmodel scene.pcd --votes out.pcd --objects ./out.pcd")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/both name out\.pcd/),
  });
});
