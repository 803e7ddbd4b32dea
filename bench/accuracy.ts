import { boundsOf, distance, fileCoordinates, type Vec3 } from "../src/core/cloud/cloud.ts";
import { objectSize } from "../src/core/detection/object.ts";
import type { Method } from "../src/core/detection/train.ts";
import { createRandom, gaussian, type Random } from "../src/core/random.ts";
import { generateNoise, generatePlane } from "../src/core/synthetic/backgrounds.ts";
import { cutAway, joinClouds, randomPose } from "../src/core/synthetic/perturb.ts";
import {
  type Cloud,
  type Model,
  runJob,
  type SearchResult,
  type TrainingExample,
  transformCloud,
} from "../src/index.ts";
import { centerOf, loadTutorial, scaleAndShift } from "./data.ts";
import { splitTosca } from "./detect/clutter-scenes.ts";
import { mean, printTable } from "./report.ts";

const train = async (examples: TrainingExample[], method?: Method): Promise<Model> =>
  (await runJob("train", examples, { method })).result;
const search = async (model: Model, scene: Cloud): Promise<SearchResult> =>
  (await runJob("detect", { model, scene })).result;

function change(examples: TrainingExample[], how: (cloud: Cloud) => Cloud): TrainingExample[] {
  return examples.map(({ className, cloud }) => ({ className, cloud: how(cloud) }));
}

/** Whether the result holds the whole object, with its centre within a tenth of its size. */
function isFound({ detections }: SearchResult, { className, cloud }: TrainingExample): boolean {
  return detections.some(
    (found) => found.class === className && distance(found.center, centerOf(cloud)) <= objectSize(cloud) / 10,
  );
}

/** The error is that of the true class's best peak, so a wrong class does not hide it. */
async function classify(model: Model, tests: TrainingExample[], scale = 1): Promise<string> {
  let right = 0;
  const errors: number[] = [];
  for (const { className, cloud } of tests) {
    const { detections, peaks } = await search(model, cloud);
    if (detections[0]?.class === className) right++;
    const peak = peaks.find((candidate) => candidate.class === className);
    errors.push((peak ? distance(peak.center, centerOf(cloud)) : objectSize(cloud)) / scale);
  }
  return `${right} of ${tests.length}; ${mean(errors).toFixed(1)}`;
}

async function findCutObjects(model: Model, tests: TrainingExample[], random: Random): Promise<string> {
  let found = 0;
  for (const test of tests) {
    const direction: Vec3 = [gaussian(random), gaussian(random), gaussian(random)];
    if (isFound(await search(model, cutAway(test.cloud, direction, 1 / 3)), test)) found++;
  }
  return `${found} of ${tests.length}`;
}

/** Each pair stands along X, with a twentieth of the first one's size between their boxes. */
async function findPairs(model: Model, pairs: TrainingExample[][]): Promise<string> {
  let found = 0;
  for (const [left, { className, cloud }] of pairs) {
    const shift =
      boundsOf(fileCoordinates(left.cloud)).max[0] -
      boundsOf(fileCoordinates(cloud)).min[0] +
      objectSize(left.cloud) / 20;
    const right = { className, cloud: scaleAndShift(cloud, 1, shift) };
    const result = await search(model, joinClouds("pair", [left.cloud, right.cloud]));
    if (result.detections.length === 2 && isFound(result, left) && isFound(result, right)) found++;
  }
  return `${found} of ${pairs.length}`;
}

async function searchNothing(model: Model): Promise<string> {
  let best = 0;
  let detections = 0;
  for (const generate of [generatePlane, generateNoise]) {
    for (const sizes of [0.5, 1, 2]) {
      for (const points of [1000, 3400, 10_000]) {
        const result = await search(model, generate({ size: sizes * model.classes[0].size, points, seed: points }));
        best = Math.max(best, result.peaks[0]?.score ?? 0);
        detections += result.detections.length;
      }
    }
  }
  return `${detections}; ${best.toFixed(3)}`;
}

/** `repeats` is how many random poses or cuts each test cloud gets. */
async function evaluate(
  training: TrainingExample[],
  tests: TrainingExample[],
  pairs: TrainingExample[][],
  repeats: number,
  method?: Method,
): Promise<string[]> {
  const random = createRandom(1);
  const model = await train(training, method);
  const repeated = Array.from({ length: repeats }, () => tests).flat();
  const shrink = (cloud: Cloud): Cloud => scaleAndShift(cloud, 0.001);
  return [
    await classify(model, tests),
    await classify(
      model,
      change(repeated, (cloud) => transformCloud(cloud, randomPose(random, 1000))),
    ),
    await classify(await train(change(training, shrink), method), change(tests, shrink), 0.001),
    await findPairs(model, pairs),
    await findCutObjects(model, repeated, random),
    await searchNothing(model),
  ];
}

async function evaluateTosca(trainingPoses: number, method?: Method): Promise<string[]> {
  const { training, unseen } = await splitTosca(trainingPoses);
  const half = unseen.length >> 1;
  const pairs = unseen.slice(0, half).map((test, index) => [test, unseen[half + index]]);
  return evaluate(training, unseen, pairs, 1, method);
}

export async function measureAccuracy(): Promise<void> {
  const tests = await loadTutorial("test");
  const pairs = tests.flatMap((left, index) => tests.slice(index + 1).map((right) => [left, right]));
  const columns = [
    await evaluate(await loadTutorial("train"), tests, pairs, 10),
    await evaluateTosca(1),
    await evaluateTosca(3),
    await evaluate(await loadTutorial("train"), tests, pairs, 10, "prism"),
    await evaluateTosca(1, "prism"),
  ];
  const labels = [
    "Class right; mean centre error",
    "The same, turned and shifted at random",
    "The same, all scaled by 0.001",
    "Two side by side: both found, and no more",
    "A third cut away: found",
    "18 planes and noise clouds: detections; best score",
  ];
  printTable(
    "Accuracy, no options given but the method of the last two",
    ["", "Tutorial", "TOSCA, 1 training pose", "TOSCA, 3", "PRISM: tutorial", "PRISM: TOSCA, 1"],
    labels.map((label, row) => [label, ...columns.map((column) => column[row])]),
  );
}
