import { openAsBlob } from "node:fs";
import { basename, join } from "node:path";
import type { Cloud } from "../src/core/cloud/cloud.ts";
import { readCloud } from "../src/core/formats/formats.ts";

const folder = process.env.POINTSIGHT_DATA ?? "";

/** Tests on public data run under `describe.skipIf(!hasPublicData)`. */
export const hasPublicData = folder !== "";

/** The path of a file in the folder that `POINTSIGHT_DATA` names. */
export function dataPath(relative: string): string {
  return join(folder, relative);
}

export async function loadCloud(relative: string): Promise<Cloud> {
  return readCloud(basename(relative), await openAsBlob(dataPath(relative)));
}
