import { SHIPPED_NAMES } from "../core/neural/names.ts";
import type { Weights } from "../core/neural/weights.ts";
import { runJob } from "../jobs/jobs.ts";
import { openInput, statIfPresent } from "./disk.ts";

/** Reads a weights file, or takes the shipped weights of that name where there is no such file. */
export async function readWeightsFile(path: string): Promise<Weights> {
  const shipped = SHIPPED_NAMES.find((name) => name === path);
  if (shipped && !(await statIfPresent(path))?.isFile()) return (await runJob("shippedWeights", shipped)).result;
  return (await runJob("loadWeights", { name: path, data: await openInput(path) })).result;
}
