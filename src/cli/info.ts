import type { Command } from "commander";
import { distance } from "../core/cloud/cloud.ts";
import { counted } from "../core/text.ts";
import type { CloudInfo } from "../jobs/info.ts";
import { JOBS, runJob } from "../jobs/jobs.ts";
import { listCloudFiles } from "./cloud-files.ts";
import { readCloudFile } from "./input.ts";
import { addJobCommand } from "./job-command.ts";
import { formatFigure, formatPoint, Report } from "./report.ts";

export function addInfo(program: Command): void {
  const command = addJobCommand(program, "info", JOBS.info).argument(
    "<file...>",
    "point clouds, or folders or zips of them",
  );
  command.action(async (files: string[]) => {
    const report = new Report(command);
    for (const file of await listCloudFiles(files)) {
      await report.attempt(file, async () => {
        const cloud = await readCloudFile(file, { mesh: "vertices" });
        const { result, ms } = await runJob("info", cloud);
        const coordinateSystem = cloud.las?.system?.name;
        report.result({ file, ...result, coordinateSystem }, ms, [
          ...describeCloud(file, result),
          ...(coordinateSystem ? [`  system   ${coordinateSystem}`] : []),
        ]);
      });
    }
  });
}

function describeCloud(file: string, { points, dropped, faces, min, max, fields, spacing }: CloudInfo): string[] {
  const size = distance(min, max);
  return [
    `${file}: ${counted(points, "point")}${dropped > 0 ? `, ${counted(dropped, "row")} dropped for lack of a position` : ""}`,
    ...(faces === undefined ? [] : [`  faces    ${faces.toLocaleString("en-US")}`]),
    `  min      ${formatPoint(min, size)}`,
    `  max      ${formatPoint(max, size)}`,
    `  spacing  ${spacing === null ? "none" : formatFigure(spacing)}`,
    `  fields   ${fields.join(" ")}`,
  ];
}
