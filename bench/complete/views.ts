import { add, boundsOf, centroidOf, distance, fileCoordinates, scale } from "../../src/core/cloud/cloud.ts";
import { type Pose, transformCloud } from "../../src/core/cloud/pose.ts";
import { rotation } from "../../src/core/cloud/rigid.ts";
import { scanFrom } from "../../src/core/completion/virtual-scan.ts";
import { createRandom } from "../../src/core/random.ts";
import { between } from "../../src/core/synthetic/between.ts";
import type { Cloud, Vec3, View } from "../../src/index.ts";
import { runJob } from "./built.ts";

export interface TakenView {
  readonly fileFromModel: Pose;
  /** The turned model. */
  readonly whole: Cloud;
  readonly scan: Cloud;
  readonly viewpoint: Vec3;
}

/** Turns a model at random, and scans it from any side, 10° to 50° above the horizon and 1.5 to 3 diagonals away. */
export function takeView(model: Cloud, seed: number): TakenView {
  const random = createRandom(seed);
  const fileFromModel = rotation([0, 0, 2 * Math.PI * random()]);
  const whole = transformCloud(model, fileFromModel);
  const { min, max } = boundsOf(model.positions);
  const [azimuth, elevation] = [2 * Math.PI * random(), (between(random, 10, 50) * Math.PI) / 180];
  const direction: Vec3 = [
    Math.cos(azimuth) * Math.cos(elevation),
    Math.sin(azimuth) * Math.cos(elevation),
    Math.sin(elevation),
  ];
  const viewpoint = add(
    centroidOf(fileCoordinates(whole)),
    scale(direction, between(random, 1.5, 3) * distance(min, max)),
  );
  return { fileFromModel, whole, scan: scanFrom(whole, viewpoint), viewpoint };
}

/** The classes do not depend on the chains, so one round of one is enough. */
export async function nameFromViews(views: readonly View[]): Promise<string> {
  return (await runJob("complete", { views }, { up: "z", chains: 1, rounds: 1 })).result.classes[0].name;
}
