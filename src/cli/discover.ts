import type { Command } from "commander";
import { requireAnalysable } from "../core/cloud/checks.ts";
import { type Cloud, shapeOf } from "../core/cloud/cloud.ts";
import { decodeClasses, encodeClasses } from "../core/discovery/classes-file.ts";
import { LEAST_POINTS } from "../core/discovery/cut-out.ts";
import { classesAsSorted, labelCloud, segmentsAsCsv } from "../core/discovery/exports.ts";
import type { Discovery } from "../core/discovery/types.ts";
import { InputError, UsageError } from "../core/errors.ts";
import { isCloudName } from "../core/formats/formats.ts";
import { counted } from "../core/text.ts";
import { JOBS } from "../jobs/jobs.ts";
import { fileOnDisk, listCloudFiles } from "./cloud-files.ts";
import { openInput } from "./disk.ts";
import { readCloudFile } from "./input.ts";
import { addFlags, addJobCommand, optionsFor, withWorkers } from "./job-command.ts";
import { numberedNames, prepareCloudOutput, prepareOutput } from "./output.ts";
import { formatFigure, formatPoint, formatSettings, formatTable, Report, showProgress } from "./report.ts";

interface Flags {
  readonly output?: string;
  readonly csv?: string;
  readonly classes?: string;
  readonly saveClasses?: string;
}

/** Saved classes settle these. */
const LEARNING_FLAGS = [
  "topics",
  "method",
  "linkage",
  "preset",
  "descriptor",
  "support",
  "resolution",
  "levels",
  "alpha",
  "beta",
  "chains",
];

export function addDiscover(program: Command): void {
  const command = addFlags(addJobCommand(program, "discover", JOBS.discover), JOBS.write.options)
    .argument("<file...>", "point clouds, or folders or zips of them")
    .option(
      "-o, --output <file>",
      "Write each cloud with its objects and classes as fields. Several get -1, -2 and so on",
    )
    .option("--csv <file>", "Write a row for each object")
    .option("--save-classes <file>", "Write the classes, to apply them to other scans");
  command.addOption(
    command.createOption("--classes <file>", "Apply saved classes, and learn none").conflicts(LEARNING_FLAGS),
  );

  command.action((sources: string[], flags: Flags) =>
    withWorkers(command, async (pool) => {
      const report = new Report(command);
      const files = await listCloudFiles(sources);
      const classes =
        flags.classes === undefined ? undefined : await decodeClasses(flags.classes, await openInput(flags.classes));
      const write = await prepareOutputs(command, flags, files);
      const scans: { file: string; cloud: Cloud }[] = [];
      for (const file of files) {
        await report.attempt(file, async () => {
          const cloud = await readCloudFile(file);
          requireAnalysable(cloud, LEAST_POINTS);
          scans.push({ file, cloud });
        });
      }
      if (scans.length === 0) throw new InputError("No cloud is usable.");

      await report.attempt(sources[0], async () => {
        const input = { clouds: scans.map(({ cloud }) => shapeOf(cloud)), classes };
        const options = optionsFor(command, JOBS.discover.options);
        const { result, ms } = await pool.run("discover", input, options, { onProgress: showProgress });
        await write(scans, result);
        const { topics, topicOfSegment, settings, lda } = result;
        const segments = result.segments.map(({ scan, center, points, size }, segment) => ({
          file: scans[scan].file,
          topic: topicOfSegment[segment],
          center,
          points,
          size,
          mixture: Array.from(lda.mixtures.subarray(segment * topics, (segment + 1) * topics), (share) =>
            Number(share.toFixed(4)),
          ),
        }));
        const { names } = result.classes;
        const converged = lda.sampling?.converged ?? null;
        const rows = segments
          .toSorted((a, b) => a.topic - b.topic)
          .map(({ file, topic, center, points, size }) => [
            names[topic],
            file,
            `${points}`,
            formatFigure(size),
            formatPoint(center, size),
          ]);
        report.result({ topics, names, segments, converged, settings }, ms, [
          ...formatTable([["class", "file", "points", "size", "centre"], ...rows]),
          `${counted(segments.length, "object")} in ${counted(topics, "class", "classes")}`,
          ...(converged === false ? ["  The sampler had not settled when it stopped."] : []),
          `  ${formatSettings(settings)}`,
        ]);
      });
    }),
  );
}

/** Checks the outputs before the long work, and gives the function that writes them. */
async function prepareOutputs(
  command: Command,
  { output, csv, classes, saveClasses }: Flags,
  files: readonly string[],
): Promise<(scans: readonly { file: string; cloud: Cloud }[], discovery: Discovery) => Promise<void>> {
  // Forgetting the name in `--csv *.pcd` would otherwise cost the first cloud.
  for (const name of [csv?.replace(/\.csv$/i, ""), saveClasses]) {
    if (name !== undefined && isCloudName(name))
      throw new UsageError(`${name} is a cloud's name. Give the output another.`);
  }
  const cloudNames = numberedNames(output, files.length);
  const names = [...cloudNames, csv, saveClasses].filter((name) => name !== undefined);
  if (new Set(names).size < names.length) throw new UsageError("Two outputs have the same name.");
  const inputs = [...(await Promise.all(files.map(fileOnDisk))), ...(classes === undefined ? [] : [classes])];
  const [writeCsv, writeClasses] = await Promise.all(
    [csv, saveClasses].map((name) => (name === undefined ? undefined : prepareOutput(name, inputs))),
  );
  const cloudWriters = new Map<string, (cloud: Cloud) => Promise<void>>();
  for (const [index, name] of cloudNames.entries()) {
    cloudWriters.set(files[index], await prepareCloudOutput(name, inputs, optionsFor(command, JOBS.write.options)));
  }
  return async (scans, discovery) => {
    await writeCsv?.(
      new Blob([
        segmentsAsCsv(
          scans.map(({ file }) => file),
          discovery,
        ),
      ]),
    );
    await writeClasses?.(encodeClasses(classesAsSorted(discovery)));
    for (const [scan, { file, cloud }] of scans.entries())
      await cloudWriters.get(file)?.(labelCloud(cloud, scan, discovery));
  };
}
