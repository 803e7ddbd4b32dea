import { boundsOf, createCloud, distance, fileCoordinates } from "../../src/core/cloud/cloud.ts";
import { translation } from "../../src/core/cloud/rigid.ts";
import { objectSize } from "../../src/core/detection/object.ts";
import { createRandom, gaussian, type Random } from "../../src/core/random.ts";
import { joinClouds } from "../../src/core/synthetic/perturb.ts";
import { type Cloud, type Model, runJob, type TrainingExample, transformCloud } from "../../src/index.ts";
import { centerOf } from "../data.ts";
import { printTable } from "../report.ts";
import { BENCHMARK_SEED } from "./clutter-scenes.ts";

/** Objects stand in a square of this many a side. Lengths are LSOOD's, in which Y is up and a car is 20 long. */
const COLUMNS = 4;
const PITCH = 36;
const GROUND_POINTS = 30_000;
const GROUND_NOISE = 0.08;
/** A detection is on an object when it lies within this share of the object's size from its centre. */
const NEAR_IN_SIZES = 0.3;

function setDown(cloud: Cloud, place: number): Cloud {
  const [x, , z] = centerOf(cloud);
  const lowest = boundsOf(fileCoordinates(cloud)).min[1];
  const [column, row] = [place % COLUMNS, Math.floor(place / COLUMNS)];
  return transformCloud(cloud, translation([PITCH * (column + 1) - x, -lowest, PITCH * (row + 1) - z]));
}

function generateGround(random: Random): Cloud {
  const positions = new Float32Array(3 * GROUND_POINTS).map((_, at) =>
    at % 3 === 1 ? GROUND_NOISE * gaussian(random) : PITCH * (COLUMNS + 1) * random(),
  );
  return createCloud("ground", positions);
}

/** Stands labelled objects on a ground, in a random order, and searches those scenes. */
export async function measureStreets(model: Model, objects: readonly TrainingExample[]): Promise<void> {
  const random = createRandom(BENCHMARK_SEED);
  const left = [...objects];
  let found = 0;
  let all = 0;
  while (left.length > 0) {
    const standing = Array.from({ length: Math.min(left.length, COLUMNS ** 2) }, (_, place) => {
      const [{ className, cloud }] = left.splice(Math.floor(random() * left.length), 1);
      return { className, cloud: setDown(cloud, place) };
    });
    const scene = joinClouds("street", [generateGround(random), ...standing.map(({ cloud }) => cloud)]);
    const { detections } = (await runJob("detect", { model, scene })).result;
    all += detections.length;
    found += standing.filter(({ className, cloud }) =>
      detections.some(
        (own) => own.class === className && distance(own.center, centerOf(cloud)) < NEAR_IN_SIZES * objectSize(cloud),
      ),
    ).length;
  }
  printTable(
    "The same objects, standing on a ground",
    ["Objects", "Found and named", "Other detections"],
    [[`${objects.length}`, `${found}`, `${all - found}`]],
  );
}
