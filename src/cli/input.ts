import type { Cloud } from "../core/cloud/cloud.ts";
import type { Pose } from "../core/cloud/pose.ts";
import { serialContext } from "../core/context.ts";
import { InputError } from "../core/errors.ts";
import { withoutGzip } from "../core/formats/archive-names.ts";
import { type ReadOptions, readCloud } from "../core/formats/formats.ts";
import { readPose } from "../core/formats/pose-file.ts";
import { counted } from "../core/text.ts";
import { listContainer, openCloudData } from "./cloud-files.ts";
import { openInput } from "./disk.ts";
import { showProgress } from "./report.ts";

export { causeOf, openInput } from "./disk.ts";

/** Reads a file, a member of a zip, or the only cloud in a folder or a zip. */
export async function readCloudFile(path: string, options?: ReadOptions): Promise<Cloud> {
  const files = (await listContainer(path)) ?? [path];
  const [file] = files;
  if (files.length > 1) {
    const held = counted(files.length, "point cloud");
    throw new InputError(`${path}: It holds ${held}, and one is needed here. Name one, such as ${file}.`);
  }
  return readCloud(withoutGzip(file), await openCloudData(file), serialContext(showProgress), options);
}

export async function readPoseFile(path: string): Promise<Pose> {
  return readPose(path, await openInput(path));
}
