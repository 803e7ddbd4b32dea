import type { Axis } from "../../core/cloud/cloud.ts";
import { requireRigid } from "../../core/cloud/rigid.ts";
import { InputError } from "../../core/errors.ts";
import { enqueue, type Work } from "../activity.ts";
import type { PairWork } from "./alignments.ts";
import { useDisplay } from "./display.ts";
import { activePair } from "./pair.ts";
import { completePairs, LEAST_PAIRS } from "./picks.ts";
import { adoptPose } from "./register.ts";

/** A text with no more rows of numbers than this is taken for a matrix, if a faulty one, and not for a scan. */
const MOST_MATRIX_ROWS = 8;
const MOST_MATRIX_BYTES = 1 << 16;

export async function holdsPose(name: string, data: Blob): Promise<boolean> {
  if (/\.(mat|xf|pose)$/i.test(name)) return true;
  if (!/\.(txt|csv|tsv)$/i.test(name) || data.size > MOST_MATRIX_BYTES) return false;
  const lines = (await data.text()).split(/[\r\n]+/);
  return lines.filter((line) => /^[^#%/]*\d/.test(line)).length <= MOST_MATRIX_ROWS;
}

/** Makes a dropped matrix the chosen pair's pose. */
export async function openPoseFile(work: Work, name: string, data: Blob): Promise<void> {
  work.announce(`Opening ${name}`);
  const { result: pose } = await work.run("loadPose", { name, data });
  requireRigid(pose, `${name}: The matrix`);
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
