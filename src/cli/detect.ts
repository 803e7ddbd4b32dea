import { resolve } from "node:path";
import type { Command } from "commander";
import type { Cloud } from "../core/cloud/cloud.ts";
import { supportAsCloud, votesAsCloud } from "../core/detection/exports.ts";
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

interface Outputs {
  readonly votes?: string;
  readonly objects?: string;
  readonly saveModel?: string;
}

export function addDetect(program: Command): void {
  const command = addJobCommand(program, "detect", JOBS.detect)
    .argument("<model>", "model file from train, or from PCL's Implicit Shape Model")
    .argument("[scene...]", "point clouds to search, or folders or zips of them. Only --save-model does without")
    .option("--votes <file>", "PCD file to write the votes to. Several scenes give NAME-1.pcd, NAME-2.pcd and so on")
    .option(
      "--objects <file>",
      "Cloud file for the detections' points, numbered in its field `detection`. Named as --votes",
    );
  addPclFlags(command);

  command.action((modelFile: string, sources: string[], { votes, objects, saveModel }: Outputs) =>
    withWorkers(command, async (pool) => {
      const scenes = await listCloudFiles(sources);
      const inputs = [modelFile, ...(await Promise.all(scenes.map(fileOnDisk)))];
      if (scenes.length === 0 && saveModel === undefined) throw new UsageError("missing required argument 'scene'");
      const report = new Report(command);
      const votesFiles = numberedNames(votes, scenes.length);
      const objectsFiles = numberedNames(objects, scenes.length);
      if (votes !== undefined && objects !== undefined && resolve(votes) === resolve(objects))
        throw new UsageError(`--votes and --objects both name ${votes}.`);
      const saves = new Map<string, (cloud: Cloud) => Promise<void>>();
      for (const output of [...votesFiles, ...objectsFiles]) {
        const save = await report.attempt(output, () => prepareCloudOutput(output, [modelFile, ...scenes]));
        if (!save) return;
        saves.set(output, save);
      }
      const model = await report.attempt(modelFile, () => readModelFile(modelFile, command));
      if (!model) return;
      if (saveModel !== undefined && !(await saveImport(model, saveModel, inputs, report))) return;

      const options = optionsFor(command, JOBS.detect.options);
      for (const [index, file] of scenes.entries()) {
        const saveVotes = saves.get(votesFiles[index]);
        await report.attempt(file, async () => {
          const scene = await readCloudFile(file);
          const { result, ms } = await pool.run("detect", { model, scene }, options, { onProgress: showProgress });
          await saveVotes?.(votesAsCloud(result));
          const { detections, reason, threshold } = result;
          const found = result.peaks.filter(({ status }) => status === "found");
          const objectsFile = found.length > 0 ? objectsFiles.at(index) : undefined;
          if (objectsFile) await saves.get(objectsFile)?.(supportAsCloud(scene, result.keypoints, found));
          report.result({ file, detections, reason, threshold, votes: votesFiles[index], objects: objectsFile }, ms, [
            ...describeSearch(file, result, model),
            ...(saveVotes ? [`  Wrote the votes to ${votesFiles[index]}`] : []),
            ...(objectsFile ? [`  Wrote the objects' points to ${objectsFile}`] : []),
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
      ({ class: name, score, center, example }) =>
        `  ${name.padEnd(nameWidth)}  score ${score.toFixed(2)}  centre ${formatPoint(center, smallestSize)}` +
        (example ? `  fits ${example.name}` : ""),
    ),
  ];
}
