import type { Command } from "commander";
import type { Cloud } from "../core/cloud/cloud.ts";
import { determinantOf, type Pose } from "../core/cloud/pose.ts";
import { UsageError } from "../core/errors.ts";
import type { ReadOptions } from "../core/formats/formats.ts";
import { hasWordColumn } from "../core/formats/sniff.ts";
import { counted } from "../core/text.ts";
import { JOBS, runJob } from "../jobs/jobs.ts";
import { openInput, readCloudFile, readPoseFile } from "./input.ts";
import { addFlags, addJobCommand, optionsFor } from "./job-command.ts";
import { isSameFile, prepareCloudOutput } from "./output.ts";
import { Report } from "./report.ts";

/** Samples this close, in voxels, reach nearly every voxel that a surface passes through. */
const SAMPLE_SPACING_IN_VOXELS = 0.4;

interface FileFlags {
  readonly transform?: string;
  readonly surface?: boolean;
}

export function addConvert(program: Command): void {
  const command = addFlags(addJobCommand(program, "convert", JOBS.convert), JOBS.write.options)
    .argument("<in>", "point cloud or mesh")
    .argument("<out>", "PCD, PLY, LAS or CSV file to write, which may be <in>")
    .option("--transform <file>", "Pose to apply: four lines of four numbers")
    .option("--surface", "Write samples of a mesh's surface, not its vertices. --voxel implies this");

  command.action(async (file: string, output: string, { transform: poseFile, surface }: FileFlags) => {
    const report = new Report(command);
    const save = await report.attempt(output, () =>
      prepareCloudOutput(output, poseFile ? [poseFile] : [], optionsFor(command, JOBS.write.options)),
    );
    if (!save) return;
    const transform = poseFile === undefined ? undefined : await report.attempt(poseFile, () => readPoseFile(poseFile));
    if (poseFile !== undefined && !transform) return;

    await report.attempt(file, async () => {
      const options = optionsFor(command, JOBS.convert.options);
      const cloud = await readCloudFile(file, meshOptions(surface, options.voxel, transform));
      if (await isSameFile(file, output)) await refuseLoss(file, cloud);
      const { result, ms } = await runJob("convert", { cloud, transform }, options);
      await save(result);
      report.result({ file, output, points: result.count, dropped: cloud.dropped }, ms, [
        `Wrote ${counted(result.count, "point")} to ${output}`,
        ...(cloud.dropped > 0 ? [`  ${counted(cloud.dropped, "row")} dropped for lack of a position`] : []),
      ]);
    });
  });
}

function meshOptions(isSurfaceWanted = false, voxel = 0, transform?: Pose): ReadOptions {
  if (voxel === 0) return { mesh: isSurfaceWanted ? "surface" : "vertices" };
  // The voxel is measured after the move.
  const scale = transform ? Math.cbrt(Math.abs(determinantOf(transform))) : 1;
  return { mesh: "surface", spacing: (SAMPLE_SPACING_IN_VOXELS * voxel) / scale };
}

/** A file is replaced only by a cloud that has all it held. */
async function refuseLoss(file: string, cloud: Cloud): Promise<void> {
  if (!cloud.mesh && !(await hasWordColumn(file, await openInput(file)))) return;
  const lost = cloud.mesh ? "faces" : "columns of text";
  throw new UsageError(`Writing over ${file} would lose its ${lost}. Give the output another name.`);
}
