import { writeFile } from "node:fs/promises";
import { translation } from "../../src/core/cloud/rigid.ts";
import type { Method } from "../../src/core/detection/train.ts";
import { createRandom } from "../../src/core/random.ts";
import { generateClutteredScene } from "../../src/core/synthetic/clutter.ts";
import { joinClouds, randomPose } from "../../src/core/synthetic/perturb.ts";
import {
  type Cloud,
  type Detection,
  encodeModel,
  type Model,
  poseDifference,
  runJob,
  transformCloud,
} from "../../src/index.ts";
import { loadRigidObjects, SCANS_WITHOUT_THEM } from "../../test/rigid-objects.ts";
import { centerOf, dataPath, loadCloud, loadTutorial } from "../data.ts";
import { runCommandForLines } from "../programs.ts";
import { printTable } from "../report.ts";
import { saveCloud, scratchPath } from "../scratch.ts";
import { BENCHMARK_SEED, drawScene, nameMethod, scoreTrials, splitTosca, type Trial } from "./clutter-scenes.ts";

const SCENES = 30;
const LARGE_SCENE_POINTS = 2_000_000;

interface Line {
  readonly detections: Detection[];
  readonly ms: number;
}

/** Each search is a new process. */
async function detect(model: Model, sceneFile: string): Promise<Line & { peakMegabytes?: number }> {
  const modelFile = scratchPath("clutter.psmodel");
  await writeFile(modelFile, (await encodeModel(model)).stream());
  const { lines, peakMegabytes } = runCommandForLines<Line>(["detect", modelFile, sceneFile]);
  return { ...lines[0], peakMegabytes };
}

export async function measureRigidObjects(): Promise<void> {
  const rows: string[][] = [];
  const objects = await loadRigidObjects((file) => loadCloud(dataPath(file)), BENCHMARK_SEED);
  for (const method of [undefined, "prism"] as const) {
    for (const { className, cloud, sceneFile, sceneFromTraining } of objects) {
      const { result: model } = await runJob("train", [{ className, cloud }], { method });
      const { detections, ms } = await detect(model, dataPath(sceneFile));
      const pose = detections[0]?.pose;
      const error = pose && poseDifference(pose, sceneFromTraining, centerOf(cloud));
      const elsewhere: number[] = [];
      for (const file of SCANS_WITHOUT_THEM) elsewhere.push((await detect(model, dataPath(file))).detections.length);
      rows.push([
        `${className}, ${nameMethod(model, method)}`,
        `${detections.length}`,
        error ? `${error.degrees.toFixed(1)}°, ${(1000 * error.distance).toFixed(1)} mm` : "no pose",
        ms.toFixed(0),
        elsewhere.join(", "),
      ]);
    }
  }
  printTable(
    "Rigid objects in real scans",
    ["", "Detections", "Pose error", "ms", "In the office, on the table"],
    rows,
  );
}

export async function measureClutter(): Promise<void> {
  const rows: string[][] = [];
  const runs: [poses: number, methods: (Method | undefined)[]][] = [
    [3, [undefined, "prism"]],
    [1, [undefined]],
  ];
  for (const [poses, methods] of runs) {
    const { training, unseen } = await splitTosca(poses);
    const scenes = Array.from({ length: SCENES }, (_, index) => drawScene(unseen, BENCHMARK_SEED + index));
    for (const method of methods) {
      const { result: model } = await runJob("train", training, { method });
      const trials: Trial[] = [];
      for (const { scene, truth } of scenes)
        trials.push({ truth, result: { peaks: (await runJob("detect", { model, scene })).result.peaks } });
      const { averagePrecision, precision, recall } = scoreTrials(trials);
      rows.push([
        nameMethod(model, method),
        `${poses}`,
        ...[averagePrecision, precision, recall].map((share) => share.toFixed(2)),
      ]);
    }
  }
  printTable(
    `Unseen TOSCA poses in ${SCENES} one-view scenes`,
    ["Method", "Training poses", "Average precision", "Precision", "Recall"],
    rows,
  );
}

/** Copies of some clouds on a square grid, as many as make a large scene. */
function tile(clouds: readonly Cloud[], pitch: number, objectsEach: number): [scene: Cloud, objects: number] {
  const count = Math.ceil((LARGE_SCENE_POINTS * clouds.length) / clouds.reduce((sum, cloud) => sum + cloud.count, 0));
  const columns = Math.ceil(Math.sqrt(count));
  const copies = Array.from({ length: count }, (_, copy) =>
    transformCloud(
      clouds[copy % clouds.length],
      translation([pitch * (copy % columns), pitch * Math.floor(copy / columns), 0]),
    ),
  );
  return [joinClouds("large", copies), count * objectsEach];
}

export async function measureLargeScenes(): Promise<void> {
  const { result: model } = await runJob("train", await loadTutorial("train"));
  const tests = await loadTutorial("test");
  const random = createRandom(BENCHMARK_SEED);
  const pictures = [0, 1, 2, 3, 4].map(
    (index) => generateClutteredScene(tests, { seed: BENCHMARK_SEED + index, clutter: 8 }).scene,
  );
  const turned = tests.map(({ cloud }) => transformCloud(cloud, randomPose(random, 0)));
  const scenes: [string, Cloud, number][] = [
    ["One-view scenes, side by side", ...tile(pictures, 1500, tests.length)],
    ["Whole test clouds, side by side", ...tile(turned, 500, 1)],
  ];
  const rows: string[][] = [];
  for (const [name, scene, objects] of scenes) {
    const { detections, ms, peakMegabytes = 0 } = await detect(model, await saveCloud(scene));
    rows.push([name, `${objects}`, `${detections.length}`, (ms / 1000).toFixed(1), peakMegabytes.toFixed(0)]);
  }
  printTable("2 million points", ["", "Objects", "Detections", "Seconds", "Peak memory in MB"], rows);
}
