import type { Command } from "commander";
import { requireAnalysable } from "../core/cloud/checks.ts";
import { type Cloud, shapeOf } from "../core/cloud/cloud.ts";
import { InputError } from "../core/errors.ts";
import { type ALIGNER_NETWORKS, LEAST_SHAPE_POINTS } from "../core/registration/learned/fit-options.ts";
import { JOBS } from "../jobs/jobs.ts";
import { listCloudFiles } from "./cloud-files.ts";
import { addFitFlags, runFit } from "./fit-run.ts";
import { addFitShapeNets } from "./fit-shapenets.ts";
import { readCloudFile } from "./input.ts";
import { addJobCommand, optionsFor, withWorkers } from "./job-command.ts";
import { Report } from "./report.ts";

export function addFit(program: Command): void {
  const fit = program.command("fit").description("Train a neural network on your own shapes");
  addFitAligner(fit, "dcp");
  addFitAligner(fit, "pointnetlk");
  addFitShapeNets(fit);
}

function addFitAligner(fit: Command, network: (typeof ALIGNER_NETWORKS)[number]): void {
  const all = JOBS.fitAligner.options.omit({ network: true });
  const options = network === "dcp" ? all : all.omit({ variant: true, embedding: true, inputs: true, head: true });
  const command = addFitFlags(addJobCommand(fit, network, { ...JOBS.fitAligner, options })).argument(
    "<source...>",
    "Folders, zips or files of shapes. They need no labels",
  );
  command.action((sources: string[]) =>
    withWorkers(command, async (pool) => {
      const report = new Report(command);
      const paths = await listCloudFiles(sources);
      await runFit(command, report, paths, async (weights, controls) => {
        const shapes = await readShapes(paths, report);
        return pool.run("fitAligner", { shapes, weights }, { ...optionsFor(command, options), network }, controls);
      });
    }),
  );
}

/** Reports the files that cannot be used, and leaves them out. */
async function readShapes(paths: readonly string[], report: Report): Promise<Cloud[]> {
  const shapes: Cloud[] = [];
  for (const path of paths) {
    await report.attempt(path, async () => {
      const cloud = await readCloudFile(path);
      requireAnalysable(cloud, LEAST_SHAPE_POINTS);
      shapes.push(shapeOf(cloud));
    });
  }
  if (shapes.length === 0) throw new InputError("No shape is usable, so no weights were written.");
  return shapes;
}
