import { type Axis, dot } from "../../core/cloud/cloud.ts";
import { determinantOf, type Pose } from "../../core/cloud/pose.ts";
import { InputError } from "../../core/errors.ts";
import { enqueue, type Work } from "../activity.ts";
import type { PairWork } from "./alignments.ts";
import { useDisplay } from "./display.ts";
import { activePair } from "./pair.ts";
import { completePairs, LEAST_PAIRS } from "./picks.ts";
import { adoptPose } from "./register.ts";

/** Lets through a rotation that was printed with three decimals. */
const RIGID_TOLERANCE = 3e-3;

/** `name` is what the message calls the matrix. */
export function requireRigid(name: string, pose: Pose): Pose {
  const rows = pose.slice(0, 3);
  const keepsLengths = rows.every((a, i) =>
    rows.every((b, j) => Math.abs(dot(a, b) - Number(i === j)) < RIGID_TOLERANCE),
  );
  if (keepsLengths && determinantOf(pose) > 0) return pose;
  const fault = keepsLengths ? "mirrors" : "scales or shears";
  throw new InputError(`${name}: The matrix ${fault} the cloud. A pose may only turn and shift it.`);
}

export function isPoseFile(name: string): boolean {
  return /\.(txt|csv|mat|xf|pose)$/i.test(name);
}

export async function readPoseFile(work: Work, name: string, data: Blob): Promise<Pose> {
  work.announce(`Opening ${name}`);
  return requireRigid(name, (await work.run("loadPose", { name, data })).result);
}

/** Makes a dropped matrix the chosen pair's pose. */
export async function openPoseFile(work: Work, name: string, data: Blob): Promise<void> {
  const pose = await readPoseFile(work, name, data);
  const pair = activePair();
  if (!pair) throw new InputError(`${name}: Choose a source and a target before loading a matrix.`);
  await adoptPose(work, pair, pose, "matrix");
}

/** Finds the pose that the picks give. What is wrong with them is shown beside them, since more picks may mend it. */
export function fitPicks(picks: PairWork["picks"], up: Axis | undefined): void {
  const pairs = completePairs(picks);
  if (pairs.length < LEAST_PAIRS) return;
  enqueue(async (work) => {
    const outcome = await work.run("pointPairs", pairs, { up }).then(
      ({ result }) => result,
      (error) => (error instanceof InputError ? error.message : Promise.reject(error)),
    );
    useDisplay.setState({ fit: { picks, outcome } });
  });
}
