import type { Command } from "commander";
import { counted } from "../core/text.ts";
import { JOBS, runJob } from "../jobs/jobs.ts";
import { readCloudFile, readPoseFile } from "./input.ts";
import { addFlags, addJobCommand, optionsFor } from "./job-command.ts";
import { prepareCloudOutput } from "./output.ts";
import { Report } from "./report.ts";

export function addConvert(program: Command): void {
  const command = addFlags(addJobCommand(program, "convert", JOBS.convert), JOBS.write.options)
    .argument("<in>", "point cloud")
    .argument("<out>", "file to write, which may be <in>")
    .option("--transform <file>", "Pose to apply: four lines of four numbers");

  command.action(async (file: string, output: string, { transform: poseFile }: { transform?: string }) => {
    const report = new Report(command);
    const save = await report.attempt(output, () =>
      prepareCloudOutput(output, poseFile ? [poseFile] : [], optionsFor(command, JOBS.write.options)),
    );
    if (!save) return;
    const transform = poseFile === undefined ? undefined : await report.attempt(poseFile, () => readPoseFile(poseFile));
    if (poseFile !== undefined && !transform) return;

    await report.attempt(file, async () => {
      const cloud = await readCloudFile(file);
      const { result, ms } = await runJob("convert", { cloud, transform }, optionsFor(command, JOBS.convert.options));
      await save(result);
      report.result({ file, output, points: result.count, dropped: cloud.dropped }, ms, [
        `Wrote ${counted(result.count, "point")} to ${output}`,
        ...(cloud.dropped > 0 ? [`  ${counted(cloud.dropped, "row")} dropped as not finite`] : []),
      ]);
    });
  });
}
