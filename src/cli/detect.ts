import type { Command } from "commander";
import { votesAsCloud } from "../core/detection/exports.ts";
import { decodeModel } from "../core/detection/model-file.ts";
import type { Model, SearchResult } from "../core/detection/types.ts";
import { counted } from "../core/text.ts";
import { JOBS } from "../jobs/jobs.ts";
import { openInput, readCloudFile } from "./input.ts";
import { addJobCommand, optionsFor, withWorkers } from "./job-command.ts";
import { numberedNames, prepareCloudOutput } from "./output.ts";
import { formatPoint, Report, showProgress } from "./report.ts";

export function addDetect(program: Command): void {
  const command = addJobCommand(program, "detect", JOBS.detect)
    .argument("<model>", "model file from train")
    .argument("<scene...>", "point clouds to search")
    .option("--votes <file>", "PCD file to write the votes to. Several scenes give NAME-1.pcd, NAME-2.pcd and so on");

  command.action((modelFile: string, scenes: string[], { votes }: { votes?: string }) =>
    withWorkers(command, async (pool) => {
      const report = new Report(command);
      const votesFiles = numberedNames(votes, scenes.length);
      const saves = [];
      for (const votesFile of votesFiles) {
        const save = await report.attempt(votesFile, () => prepareCloudOutput(votesFile, [modelFile, ...scenes]));
        if (!save) return;
        saves.push(save);
      }
      const model = await report.attempt(modelFile, async () => decodeModel(modelFile, await openInput(modelFile)));
      if (!model) return;

      const options = optionsFor(command, JOBS.detect.options);
      for (const [index, file] of scenes.entries()) {
        const saveVotes = saves.at(index);
        await report.attempt(file, async () => {
          const scene = await readCloudFile(file);
          const { result, ms } = await pool.run("detect", { model, scene }, options, { onProgress: showProgress });
          await saveVotes?.(votesAsCloud(result));
          const { detections, reason, threshold } = result;
          report.result({ file, detections, reason, threshold, votes: votesFiles[index] }, ms, [
            ...describeSearch(file, result, model),
            ...(saveVotes ? [`  Wrote the votes to ${votesFiles[index]}`] : []),
          ]);
        });
      }
    }),
  );
}

function describeSearch(file: string, { detections, reason }: SearchResult, { classes }: Model): string[] {
  if (detections.length === 0) return [`${file}: nothing found`, `  ${reason}`];
  const nameWidth = Math.max(...detections.map((detection) => detection.class.length));
  const smallestSize = Math.min(...classes.map(({ size }) => size));
  return [
    `${file}: ${counted(detections.length, "object")}`,
    ...detections.map(
      ({ class: name, score, center }) =>
        `  ${name.padEnd(nameWidth)}  score ${score.toFixed(2)}  centre ${formatPoint(center, smallestSize)}`,
    ),
  ];
}
