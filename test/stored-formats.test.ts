// The fixtures stand for users' saved files, so they are never made again.
import { openAsBlob } from "node:fs";
import { expect, test } from "vitest";
import { centroidOf, distance } from "../src/core/cloud/cloud.ts";
import { generateShape } from "../src/core/synthetic/shapes.ts";
import { runJob } from "../src/jobs/jobs.ts";

async function load(job, name) {
  return (await runJob(job, { name, data: await openAsBlob(new URL(`fixtures/${name}`, import.meta.url)) })).result;
}

test.each(["ism", "prism"])("a model of version 3 (%s) opens, and finds and poses its object", async (method) => {
  const scene = generateShape("giraffe", { seed: 1, points: 1000 });
  const model = await load("loadModel", `version-3-${method}.psmodel`);
  const { detections } = (await runJob("detect", { model, scene })).result;
  expect(detections).toMatchObject([{ class: "giraffe", pose: { length: 4 } }]);
  expect(distance(detections[0].center, centroidOf(scene.positions))).toBeLessThan(0.05);
});

test("classes of version 1 open, and sort unseen objects", async () => {
  const classes = await load("loadClasses", "version-1.psclasses");
  const clouds = ["table", "chair"].map((kind) => generateShape(kind, { seed: 9, points: 1000 }));
  const { result } = await runJob("discover", { clouds, classes }, { segmented: true, up: "z" });
  expect(result.topicOfSegment).toEqual([1, 0]);
});
