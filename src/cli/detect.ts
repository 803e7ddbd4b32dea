import type { Command } from "commander";
import { votesAsCloud } from "../core/detection/exports.ts";
import { encodeModel } from "../core/detection/model-file.ts";
import type { Model, SearchResult } from "../core/detection/types.ts";
import { UsageError } from "../core/errors.ts";
import { isCloudName } from "../core/formats/formats.ts";
import { counted } from "../core/text.ts";
import { JOBS } from "../jobs/jobs.ts";
import { fileOnDisk, listCloudFiles } from "./cloud-files.ts";
import { readCloudFile } from "./input.ts";
import { addJobCommand, optionsFor, withWorkers } from "./job-command.ts";
import { addPclFlags, readModelFile } from "./model-input.ts";
import { numberedNames, prepareCloudOutput, prepareOutput } from "./output.ts";
import { formatPoint, printMessage, Report, showProgress } from "./report.ts";

export function addDetect(program: Command): void {
  const command = addJobCommand(program, "detect", JOBS.detect)
    .argument("<model>", "model file from train, or from PCL's Implicit Shape Model")
    .argument("[scene...]", "point clouds to search, or folders or zips of them. Only --save-model does without")
    .option("--votes <file>", "PCD file to write the votes to. Several scenes give NAME-1.pcd, NAME-2.pcd and so on");
  addPclFlags(command);

  command.action((modelFile: string, sources: string[], { votes, saveModel }: { votes?: string; saveModel?: string }) =>
    withWorkers(command, async (pool) => {
      const scenes = await listCloudFiles(sources);
      const inputs = [modelFile, ...(await Promise.all(scenes.map(fileOnDisk)))];
      if (scenes.length === 0 && saveModel === undefined) throw new UsageError("missing required argument 'scene'");
      const report = new Report(command);
      const votesFiles = numberedNames(votes, scenes.length);
      const saves = [];
      for (const votesFile of votesFiles) {
        const save = await report.attempt(votesFile, () => prepareCloudOutput(votesFile, inputs));
        if (!save) return;
        saves.push(save);
      }
      const model = await report.attempt(modelFile, () => readModelFile(modelFile, command));
      if (!model) return;
      if (saveModel !== undefined && !(await saveImport(model, saveModel, inputs, report))) return;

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

/** Says so in a message, as each line of the output is a scene's. */
function saveImport(
  model: Model,
  output: string,
  inputs: readonly string[],
  report: Report,
): Promise<true | undefined> {
  // Forgetting the model's name in `--save-model *.pcd` would otherwise cost the first cloud.
  if (isCloudName(output)) throw new UsageError(`${output} is a cloud's name. --save-model takes the model's.`);
  return report.attempt(output, async () => {
    const save = await prepareOutput(output, inputs);
    await save(await encodeModel(model));
    printMessage(`Wrote ${output}, with the classes ${model.classes.map(({ name }) => name).join(", ")}`);
    return true as const;
  });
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
