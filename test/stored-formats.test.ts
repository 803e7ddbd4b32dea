// The fixtures stand for users' saved files, so they are never made again.
import { openAsBlob } from "node:fs";
import { expect, test } from "vitest";
import { centroidOf, distance } from "../src/core/cloud/cloud.ts";
import { transformCloud } from "../src/core/cloud/pose.ts";
import { poseDifference, rotation } from "../src/core/cloud/rigid.ts";
import { generateClutteredScene } from "../src/core/synthetic/clutter.ts";
import { generateShape } from "../src/core/synthetic/shapes.ts";
import { runJob } from "../src/jobs/jobs.ts";

async function load(job, name) {
  return (await runJob(job, { name, data: await openAsBlob(new URL(`fixtures/${name}`, import.meta.url)) })).result;
}

test.each(["3-ism", "3-prism", "4-prism"])(
  "a model of version %s opens, and finds and poses its object",
  async (kind) => {
    const scene = generateShape("giraffe", { seed: 1, points: 1000 });
    const model = await load("loadModel", `version-${kind}.psmodel`);
    const { detections } = (await runJob("detect", { model, scene })).result;
    expect(detections).toMatchObject([{ class: "giraffe", pose: { length: 4 } }]);
    expect(distance(detections[0].center, centroidOf(scene.positions))).toBeLessThan(0.05);
  },
);

test("a model of version 4 finds its object in one view, without a pose to help", async () => {
  const cloud = generateShape("giraffe", { seed: 1, points: 8000 });
  const { scene, truth } = generateClutteredScene([{ className: "giraffe", cloud }], {
    seed: 1,
    clutter: 1,
    columns: 240,
  });
  const model = { ...(await load("loadModel", "version-4-prism.psmodel")), shapes: [] };
  const [best] = (await runJob("detect", { model, scene })).result.detections;
  expect(distance(best.center, truth[0].center)).toBeLessThan(truth[0].size / 10);
});

test("a model of version 2, imported from PCL, opens and finds its object", async () => {
  const scene = generateShape("giraffe", { seed: 1, points: 1500 });
  const { detections } = (await runJob("detect", { model: await load("loadModel", "version-2.psmodel"), scene }))
    .result;
  expect(detections).toMatchObject([{ class: "giraffe" }]);
  expect(distance(detections[0].center, centroidOf(scene.positions))).toBeLessThan(0.12);
});

test("classes of version 1 open, and sort unseen objects", async () => {
  const classes = await load("loadClasses", "version-1.psclasses");
  const clouds = ["table", "chair"].map((kind) => generateShape(kind, { seed: 9, points: 1000 }));
  const { result } = await runJob("discover", { clouds, classes }, { segmented: true, up: "z" });
  expect(result.topicOfSegment).toEqual([1, 0]);
});

test("weights of version 1 open, align a shape, and resume their stopped run", async () => {
  const weights = await load("loadWeights", "version-1.safetensors");
  const source = generateShape("dog", { seed: 0, points: 200 });
  const turn = rotation([0.1, 0.2, -0.1]);
  const input = { source, target: transformCloud(source, turn), weights };
  const { targetFromSource } = (await runJob("register", input, { method: "pointnetlk" })).result;
  expect(poseDifference(targetFromSource, turn, [0, 0, 0]).degrees).toBeLessThan(0.01);
  const { result } = await runJob("fitAligner", { shapes: [source], weights }, { network: "pointnetlk", resume: true });
  expect(result.training.history).toMatchObject([weights.training.history[0], { epoch: 2 }]);
});
