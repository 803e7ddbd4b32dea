import type { Command } from "commander";
import { shapeOf } from "../core/cloud/cloud.ts";
import { LEAST_POINTS } from "../core/completion/types.ts";
import type { TrainingExample } from "../core/detection/types.ts";
import { InputError } from "../core/errors.ts";
import { JOBS } from "../jobs/jobs.ts";
import { addFitFlags, runFit } from "./fit-run.ts";
import { addJobCommand, optionsFor, withWorkers } from "./job-command.ts";
import { Report } from "./report.ts";
import { listTrainingFiles, readExamples, type TrainingFile } from "./training-files.ts";

interface SourceFlags {
  readonly background?: string[];
  readonly damaged?: string[];
}

export function addFitShapeNets(fit: Command): void {
  const gather = (source: string, earlier: string[] = []): string[] => [...earlier, source];
  const command = addFitFlags(addJobCommand(fit, "shapenets", JOBS.fitShapeNets))
    .argument("<source...>", "A folder or zip that holds a folder of whole shapes a class, or CLASS=FILE")
    .option("--background <source>", 'Shapes that should be called "none of these". May be repeated', gather)
    .option("--damaged <source>", "Shapes by class that lack parts, and teach only classify. May be repeated", gather);

  command.action((sources: string[], { background = [], damaged = [] }: SourceFlags) =>
    withWorkers(command, async (pool) => {
      const report = new Report(command);
      const lists: TrainingFile[][] = [];
      for (const ofKind of [sources, damaged, background.map((source) => `background=${source}`)]) {
        lists.push(await listTrainingFiles(ofKind, report));
      }
      const read = async (files: readonly TrainingFile[]): Promise<TrainingExample[]> =>
        (await readExamples(files, LEAST_POINTS, report)).map((example) => ({
          ...example,
          cloud: shapeOf(example.cloud),
        }));
      const paths = lists.flat().map(({ path }) => path);
      await runFit(command, report, paths, async (weights, controls) => {
        const examples = await read(lists[0]);
        if (examples.length === 0) throw new InputError("No shape is usable, so no weights were written.");
        const input = {
          examples,
          damaged: await read(lists[1]),
          background: (await read(lists[2])).map(({ cloud }) => cloud),
          weights,
        };
        return pool.run("fitShapeNets", input, optionsFor(command, JOBS.fitShapeNets.options), controls);
      });
    }),
  );
}
