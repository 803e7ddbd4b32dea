import type { Command } from "commander";
import { counted } from "../core/text.ts";
import { JOBS } from "../jobs/jobs.ts";
import { listCloudFiles } from "./cloud-files.ts";
import { readCloudFile } from "./input.ts";
import { addFlags, addJobCommand, optionsFor, withWorkers } from "./job-command.ts";
import { prepareCloudOutput } from "./output.ts";
import { formatSettings, Report, showProgress } from "./report.ts";

export function addFeatures(program: Command): void {
  const command = addFlags(addJobCommand(program, "features", JOBS.features), JOBS.write.options)
    .argument("<in>", "point cloud")
    .requiredOption("-o, --output <file>", "PCD, PLY, LAS or CSV file to write");

  command.action((file: string, { output }: { output: string }) =>
    withWorkers(command, async (pool) => {
      const report = new Report(command);
      const inputs = await listCloudFiles([file]);
      const save = await report.attempt(output, () =>
        prepareCloudOutput(output, inputs, optionsFor(command, JOBS.write.options)),
      );
      if (!save) return;

      await report.attempt(file, async () => {
        const options = optionsFor(command, JOBS.features.options);
        const { result, ms } = await pool.run("features", await readCloudFile(file), options, {
          onProgress: showProgress,
        });
        const { cloud, settings, invalid } = result;
        await save(cloud);
        report.result({ file, output, points: cloud.count, settings, invalid }, ms, [
          `Wrote ${counted(cloud.count, "point")} to ${output}`,
          ...(invalid > 0 ? [`  ${counted(invalid, "point")} had too few neighbours to be described`] : []),
          `  ${formatSettings(settings)}`,
        ]);
      });
    }),
  );
}
