import { invert } from "../../src/core/cloud/rigid.ts";
import { createRandom } from "../../src/core/random.ts";
import { addNoise, randomPose } from "../../src/core/synthetic/perturb.ts";
import { type Cloud, transformCloud } from "../../src/index.ts";
import { centerOf } from "../data.ts";
import { loadModelNet } from "../modelnet.ts";
import { median, printTable } from "../report.ts";
import { saveCloud } from "../scratch.ts";
import { countVerdicts, errorOf, registerAll, type Trial, VERDICTS } from "./trials.ts";

const SEED = 1;
/** No turn maps these onto themselves. Most have a mirror plane, which a rigid pose cannot use. */
const ASYMMETRIC_CLASSES = [
  "airplane",
  "bed",
  "car",
  "chair",
  "guitar",
  "monitor",
  "person",
  "piano",
  "sofa",
  "toilet",
];
const SHAPES_PER_CLASS = 4;
/** Lengths are in radii of a shape. */
const MAX_SHIFT = 0.5;
const NOISE = 0.01;
const RIGHT_DEGREES = 2;

async function measure(label: string, shapes: readonly Cloud[], noise: number): Promise<string[]> {
  const random = createRandom(SEED);
  const poses = shapes.map(() => randomPose(random, MAX_SHIFT));
  const trials: Trial[] = [];
  for (const [index, shape] of shapes.entries()) {
    const source = transformCloud(addNoise(shape, noise, random), poses[index]);
    trials.push({
      source: await saveCloud(source),
      target: await saveCloud(shape),
      targetFromSource: invert(poses[index]),
      center: centerOf(source),
    });
  }
  const answers = registerAll(trials, { method: "go-icp" });
  const errors = answers.map((answer, index) => errorOf(trials[index], answer).degrees);
  const rights = errors.filter((degrees) => degrees < RIGHT_DEGREES).length;
  const times = answers.map(({ ms }) => ms);
  return [
    label,
    `${rights} of ${answers.length} (${((100 * rights) / answers.length).toFixed(0)}%)`,
    median(errors).toFixed(2),
    countVerdicts(answers).join(", "),
    median(times).toFixed(0),
    Math.max(...times).toFixed(0),
  ];
}

export async function measureGoIcp(): Promise<void> {
  const shapes = loadModelNet("modelnet40-test", ASYMMETRIC_CLASSES, SHAPES_PER_CLASS);
  printTable(
    "Go-ICP on ModelNet40 test shapes of 1,024 points, under any rotation",
    ["", `Within ${RIGHT_DEGREES}°`, "Median error in degrees", VERDICTS.join(", "), "Median ms", "Longest"],
    [
      await measure("The same points in both clouds", shapes, 0),
      await measure(`Noise of ${NOISE} radii on the source`, shapes, NOISE),
    ],
  );
}
