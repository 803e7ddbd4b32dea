import type { Command } from "commander";
import { type Cloud, shapeOf } from "../core/cloud/cloud.ts";
import { joinScans } from "../core/cloud/join.ts";
import type { Merge, PlacedScan } from "../core/registration/types.ts";
import { counted } from "../core/text.ts";
import { JOBS, type Timed } from "../jobs/jobs.ts";
import { listCloudFiles } from "./cloud-files.ts";
import { addFlags, addJobCommand, optionsFor, withWorkers } from "./job-command.ts";
import { prepareCloudOutput } from "./output.ts";
import { describeLinks } from "./registration-text.ts";
import { formatMatrix, printMessage, Report, showProgress } from "./report.ts";
import { readScan } from "./scans.ts";

export function addMerge(program: Command): void {
  const command = addFlags(addJobCommand(program, "merge", JOBS.merge), JOBS.write.options)
    .argument("<file...>", "point clouds, or folders or zips of them. The first cloud stays in place")
    .option("-o, --output <file>", "PCD, PLY, LAS or CSV file to write the aligned scans to, as one cloud");

  command.action((sources: string[], { output }: { output?: string }) =>
    withWorkers(command, async (pool) => {
      const report = new Report(command);
      const files = await listCloudFiles(sources);
      const writeOptions = optionsFor(command, JOBS.write.options);
      const save =
        output === undefined
          ? undefined
          : await report.attempt(output, () => prepareCloudOutput(output, files, writeOptions));
      if (output !== undefined && !save) return;
      const readings: (Cloud | Error)[] = [];
      for (const file of files) readings.push(await readScan(file).catch((error: Error) => error));
      const clouds = readings.filter((reading): reading is Cloud => !(reading instanceof Error));

      const options = optionsFor(command, JOBS.merge.options);
      const merged =
        clouds.length > 0
          ? await pool.run("merge", clouds.map(shapeOf), options, { onProgress: showProgress })
          : { result: { scans: [], links: [] }, ms: 0 };
      reportScans(files, readings, merged, report);
      if (output === undefined || !save) return;

      const aligned = merged.result.scans.flatMap(({ verdict, worldFromScan: pose }, index) =>
        verdict === "aligned" && pose ? { cloud: clouds[index], pose } : [],
      );
      if (aligned.length === 0) return printMessage(`${output} is not written, as no scan is aligned.`);
      await report.attempt(output, async () => {
        const joined = joinScans(output, aligned);
        await save(joined);
        if (!joined.las?.system && aligned[0].cloud.las?.system) {
          printMessage(`${output} has no coordinate system, as the scans do not agree on one.`);
        }
        report.summary([`Wrote ${counted(joined.count, "point")} of ${counted(aligned.length, "scan")} to ${output}`]);
        const leftOut = files.filter((_, index) => !aligned.some(({ cloud }) => cloud === readings[index]));
        if (leftOut.length > 0) printMessage(`Left out of ${output}, as not aligned: ${leftOut.join(", ")}`);
      });
    }),
  );
}

/** A result or an error for each file, in their order. The merge numbers only the files that could be read. */
function reportScans(
  files: readonly string[],
  readings: readonly (Cloud | Error)[],
  { result: { scans, links }, ms }: Timed<Omit<Merge, "settings">>,
  report: Report,
): void {
  const usableFiles = files.filter((_, index) => !(readings[index] instanceof Error));
  let nextScan = 0;
  for (const [index, file] of files.entries()) {
    if (readings[index] instanceof Error) {
      report.failure(file, readings[index]);
      continue;
    }
    const scan = nextScan++;
    const ownLinks = links
      .filter(({ source, target }) => source === scan || target === scan)
      .map((link) => ({ ...link, source: usableFiles[link.source], target: usableFiles[link.target] }));
    report.result({ file, ...scans[scan], links: ownLinks }, ms, describeScan(file, scans[scan]));
  }
  if (scans.length > 0) report.summary(describeLinks(links, usableFiles));
}

function describeScan(file: string, { verdict, reason, worldFromScan }: PlacedScan): string[] {
  return [`${file}: ${verdict}`, `  ${reason}`, ...(worldFromScan ? formatMatrix(worldFromScan) : [])];
}
