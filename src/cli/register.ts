import { basename } from "node:path";
import type { Command } from "commander";
import type { WorkerPool } from "../../workers/client.node.ts";
import { type Cloud, shapeOf } from "../core/cloud/cloud.ts";
import { inSystemOf } from "../core/cloud/georeference.ts";
import { type Pose, transformCloud } from "../core/cloud/pose.ts";
import { requireRigid } from "../core/cloud/rigid.ts";
import { InputError, UsageError } from "../core/errors.ts";
import { isCloudName } from "../core/formats/formats.ts";
import { formatPose } from "../core/formats/pose-file.ts";
import type { Weights } from "../core/neural/weights.ts";
import { JOBS } from "../jobs/jobs.ts";
import { fileOnDisk, listCloudFiles } from "./cloud-files.ts";
import { readPoseFile } from "./input.ts";
import { addFlags, addJobCommand, optionsFor, withWorkers } from "./job-command.ts";
import { numberedNames, prepareCloudOutput, prepareOutput } from "./output.ts";
import { type PairFiles, readPairsFile } from "./pairs-file.ts";
import { describeRegistration } from "./registration-text.ts";
import { printMessage, Report, showProgress } from "./report.ts";
import { readScan } from "./scans.ts";
import { readWeightsFile } from "./weights-input.ts";

interface FileFlags {
  readonly pairs?: string;
  readonly init?: string;
  readonly weights?: string;
  readonly output?: string;
  readonly savePose?: string;
}

/** A file that one pair's result goes to. */
interface Output {
  /** Its name in the JSON line. */
  readonly key: "output" | "poseFile";
  readonly path: string;
  readonly save: (source: Cloud, targetFromSource: Pose, target: Cloud) => Promise<void>;
}

/** What all the pairs of one command share. */
interface Run {
  readonly command: Command;
  readonly pool: WorkerPool;
  readonly report: Report;
  readonly initial?: Pose;
  readonly weights?: Weights;
}

export function addRegister(program: Command): void {
  const command = addFlags(addJobCommand(program, "register", JOBS.register), JOBS.write.options)
    .argument("[source]", "point cloud to move")
    .argument("[target]", "point cloud that stays in place")
    .option("--pairs <file>", 'JSON list of {"source", "target"} to align instead. Outputs are numbered NAME-1, NAME-2')
    .option("--init <file>", "Pose to start from: four lines of four numbers")
    .option("--weights <file>", "Safetensors file for a learned method, in place of its shipped weights")
    .option("-o, --output <file>", "PCD, PLY, LAS or CSV file to write the aligned source to")
    .option("--save-pose <file>", "Text file to write the pose to");

  command.action((source: string | undefined, target: string | undefined, flags: FileFlags) =>
    withWorkers(command, async (pool) => {
      const { pairs: pairsFile, init, weights: weightsFile } = flags;
      const report = new Report(command);
      const pairs = await listPairs(source, target, pairsFile, report);
      if (!pairs) return;
      const clouds = pairs.flatMap((pair) => (pair instanceof InputError ? [] : Object.values(pair.paths)));
      const files = await Promise.all((await listCloudFiles(clouds)).map(fileOnDisk));
      const inputs = [...files, pairsFile, init, weightsFile].filter((path) => path !== undefined);
      const outputs = await prepareOutputs(command, pairs.length, inputs, report);
      if (!outputs) return;
      const initial = init === undefined ? undefined : await report.attempt(init, () => readStart(init));
      if (init !== undefined && !initial) return;
      const weights =
        weightsFile === undefined ? undefined : await report.attempt(weightsFile, () => readWeightsFile(weightsFile));
      if (weightsFile !== undefined && !weights) return;

      for (const [index, pair] of pairs.entries()) {
        if (pair instanceof InputError) report.failure(pairsFile as string, pair);
        else await registerPair(pair, outputs[index], { command, pool, report, initial, weights });
      }
    }),
  );
}

async function listPairs(
  source: string | undefined,
  target: string | undefined,
  pairsFile: string | undefined,
  report: Report,
): Promise<(PairFiles | InputError)[] | undefined> {
  if (pairsFile !== undefined && source === undefined) return report.attempt(pairsFile, () => readPairsFile(pairsFile));
  if (pairsFile !== undefined || source === undefined || target === undefined) {
    throw new UsageError("Give either SOURCE and TARGET, or --pairs PAIRS.json.");
  }
  return [{ names: { source, target }, paths: { source, target } }];
}

/** The outputs of each pair, or undefined when one cannot be written. */
async function prepareOutputs(
  command: Command,
  pairCount: number,
  inputs: readonly string[],
  report: Report,
): Promise<Output[][] | undefined> {
  const { output, savePose } = command.opts<FileFlags>();
  // This also keeps the pose from replacing the aligned cloud.
  if (savePose && isCloudName(savePose))
    throw new UsageError(`${savePose} is a cloud's name. --save-pose writes text.`);
  const outputs = Array.from({ length: pairCount }, (): Output[] => []);
  for (const [pair, path] of numberedNames(output, pairCount).entries()) {
    const options = optionsFor(command, JOBS.write.options);
    const write = await report.attempt(path, () => prepareCloudOutput(path, inputs, options));
    if (!write) return undefined;
    outputs[pair].push({
      key: "output",
      path,
      save: (source, pose, target) => write(inSystemOf(transformCloud(source, pose), target)),
    });
  }
  for (const [pair, path] of numberedNames(savePose, pairCount).entries()) {
    const write = await report.attempt(path, () => prepareOutput(path, inputs));
    if (!write) return undefined;
    outputs[pair].push({ key: "poseFile", path, save: (_, pose) => write(new Blob([formatPose(pose)])) });
  }
  return outputs;
}

/** Gives exactly one result or error. */
async function registerPair({ names, paths }: PairFiles, outputs: readonly Output[], run: Run): Promise<void> {
  const { command, pool, report, initial, weights } = run;
  const source = await report.attempt(paths.source, () => readScan(paths.source), names);
  const target = source && (await report.attempt(paths.target, () => readScan(paths.target), names));
  if (!source || !target) return;
  const input = { source: shapeOf(source), target: shapeOf(target), initial, weights };
  const options = optionsFor(command, JOBS.register.options);
  const align = () => pool.run("register", input, options, { onProgress: showProgress });
  const timed = await report.attempt(paths.source, align, names);
  if (!timed) return;

  const { steps: _steps, matches: _matches, ...result } = timed.result;
  const hasFailed = result.verdict === "failed";
  const written = hasFailed ? [] : outputs;
  for (const { path, save } of written) {
    const isSaved = await report.attempt(
      path,
      () => save(source, result.targetFromSource, target).then(() => true),
      names,
    );
    if (!isSaved) return;
  }
  const files = Object.fromEntries(outputs.map(({ key, path }) => [key, hasFailed ? null : path]));
  report.result({ ...names, ...result, ...files }, timed.ms, [
    `${names.source} onto ${names.target}: ${result.verdict}`,
    ...describeRegistration(timed.result),
    ...written.map(({ path }) => `  Wrote ${path}`),
  ]);
  if (hasFailed) for (const { path } of outputs) printMessage(`${path} is not written, as the alignment failed.`);
}

async function readStart(path: string): Promise<Pose> {
  const pose = await readPoseFile(path);
  requireRigid(pose, `${basename(path)}: This pose`);
  return pose;
}
