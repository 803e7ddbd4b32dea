import type { Command } from "commander";
import { distance } from "../core/cloud/cloud.ts";
import { counted } from "../core/text.ts";
import type { CloudInfo } from "../jobs/info.ts";
import { JOBS, runJob } from "../jobs/jobs.ts";
import { readCloudFile } from "./input.ts";
import { addJobCommand } from "./job-command.ts";
import { formatFigure, formatPoint, Report } from "./report.ts";

export function addInfo(program: Command): void {
  const command = addJobCommand(program, "info", JOBS.info).argument("<file...>", "point clouds");
  command.action(async (files: string[]) => {
    const report = new Report(command);
    for (const file of files) {
      await report.attempt(file, async () => {
        const { result, ms } = await runJob("info", await readCloudFile(file, { mesh: "vertices" }));
        report.result({ file, ...result }, ms, describeCloud(file, result));
      });
    }
  });
}

function describeCloud(file: string, { points, dropped, min, max, fields, spacing }: CloudInfo): string[] {
  const size = distance(min, max);
  return [
    `${file}: ${counted(points, "point")}${dropped > 0 ? `, ${counted(dropped, "row")} dropped as not finite` : ""}`,
    `  min      ${formatPoint(min, size)}`,
    `  max      ${formatPoint(max, size)}`,
    `  spacing  ${spacing === null ? "none" : formatFigure(spacing)}`,
    `  fields   ${fields.join(" ")}`,
  ];
}
