import { resolve } from "node:path";
import type { Command } from "commander";
import type { RunControls } from "../../workers/client.node.ts";
import { UsageError } from "../core/errors.ts";
import { isCloudName } from "../core/formats/formats.ts";
import type { Weights } from "../core/neural/weights.ts";
import { runJob, type Timed } from "../jobs/jobs.ts";
import { fileOnDisk } from "./cloud-files.ts";
import { prepareOutput } from "./output.ts";
import { formatFigure, printMessage, type Report, showProgress } from "./report.ts";
import { readWeightsFile } from "./weights-input.ts";

interface FitFlags {
  readonly output: string;
  readonly weights?: string;
  readonly resume?: boolean;
}

export function addFitFlags(command: Command): Command {
  return command
    .requiredOption("-o, --output <weights>", "Safetensors file, written after each epoch. --resume reads it")
    .option("--weights <file>", "Weights to fine-tune: a file, or the name of shipped ones, such as dcp-v2");
}

/**
 * Checks the output, reads the weights to start from, and trains. Each epoch is saved before it is reported, so a run
 * that is stopped can resume from the last line that it printed.
 */
export async function runFit(
  command: Command,
  report: Report,
  dataPaths: readonly string[],
  train: (start: Weights | undefined, controls: RunControls) => Promise<Timed<Weights>>,
): Promise<void> {
  const { output, weights, resume } = command.opts<FitFlags>();
  if (isCloudName(output)) throw new UsageError(`${output} is a cloud's name. -o takes the weights'.`);
  if (resume && weights) throw new UsageError("--resume goes on from the output file. Leave out --weights.");
  // Forgetting --resume would otherwise cost the whole run so far.
  const earlier = resume ? null : (await readWeightsFile(resolve(output)).catch(() => null))?.training;
  if (earlier && earlier.history.length < earlier.epochs) {
    throw new UsageError(`${output} holds a stopped run. Add --resume, or delete it, or give the output another name.`);
  }
  const inputs = [...(await Promise.all(dataPaths.map(fileOnDisk))), ...(weights ? [weights] : [])];
  const save = await report.attempt(output, () => prepareOutput(output, inputs));
  const startPath = resume ? output : weights;
  const start = save && startPath ? await report.attempt(startPath, () => readWeightsFile(startPath)) : undefined;
  if (!save || (startPath && !start)) return;

  let reported = resume ? (start?.training?.history.length ?? 0) : 0;
  let saving = Promise.resolve();
  const stop = new AbortController();
  const keep = async (latest: Weights): Promise<void> => {
    await save((await runJob("saveWeights", latest)).result);
    for (const { ms, ...epoch } of latest.training?.history.slice(reported) ?? []) {
      const [loss, validation] = [epoch.loss, epoch.validationLoss].map((value) =>
        value === null ? "none" : formatFigure(value),
      );
      const stage = epoch.stage ? ` (${epoch.stage})` : "";
      report.result(epoch, ms, [`Epoch ${epoch.epoch}${stage}: loss ${loss}, validation ${validation}`]);
      reported++;
    }
  };
  const onPartial = (partial: unknown): void => {
    saving = saving.then(() => keep(partial as Weights)).catch((error) => stop.abort(error));
  };
  await report.attempt(output, async () => {
    const { result } = await train(start, { onProgress: showProgress, onPartial, signal: stop.signal });
    await saving;
    await keep(result);
    if (resume && reported === start?.training?.history.length)
      printMessage("The run was finished. A higher --epochs extends it.");
    report.summary([`Wrote ${output}`]);
  });
}
