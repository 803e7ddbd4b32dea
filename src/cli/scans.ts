import { allocateShared, concatenate } from "../core/arrays.ts";
import { requireAnalysable } from "../core/cloud/checks.ts";
import type { Cloud } from "../core/cloud/cloud.ts";
import { LEAST_POINTS } from "../core/registration/scan.ts";
import { readCloudFile } from "./input.ts";

/** Reads a cloud to align, with its positions in memory that the workers see without a copy. */
export async function readScan(path: string): Promise<Cloud> {
  const cloud = await readCloudFile(path);
  requireAnalysable(cloud, LEAST_POINTS);
  return { ...cloud, positions: concatenate([cloud.positions], allocateShared) };
}
