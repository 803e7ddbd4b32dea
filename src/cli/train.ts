import type { Command } from "commander";
import { encodeModel } from "../core/detection/model-file.ts";
import { LEAST_OBJECT_POINTS } from "../core/detection/train.ts";
import { InputError, UsageError } from "../core/errors.ts";
import { isCloudName } from "../core/formats/formats.ts";
import { counted } from "../core/text.ts";
import { JOBS } from "../jobs/jobs.ts";
import { fileOnDisk } from "./cloud-files.ts";
import { addJobCommand, optionsFor, withWorkers } from "./job-command.ts";
import { prepareOutput } from "./output.ts";
import { formatFigure, formatSettings, Report, showProgress } from "./report.ts";
import { listTrainingFiles, readExamples } from "./training-files.ts";

export function addTrain(program: Command): void {
  const command = addJobCommand(program, "train", JOBS.train)
    .argument("<source...>", "CLASS=FILE, a folder or zip that holds a folder a class, or a file named after its class")
    .option(
      "--background <source>",
      "A cloud, folder or zip that holds none of the classes, to learn what they are not. May be repeated",
      (source: string, earlier: string[] = []) => [...earlier, source],
    )
    .requiredOption("-o, --output <model>", "Model file to write");

  command.action((sources: string[], { output, background = [] }: { output: string; background?: string[] }) =>
    withWorkers(command, async (pool) => {
      // Forgetting the model's name in `-o *.pcd` would otherwise cost the first cloud.
      if (isCloudName(output)) throw new UsageError(`${output} is a cloud's name. -o takes the model's.`);
      const report = new Report(command);
      const files = await listTrainingFiles(sources, report);
      const others = await listTrainingFiles(
        background.map((source) => `background=${source}`),
        report,
      );
      const paths = await Promise.all([...files, ...others].map(({ path }) => fileOnDisk(path)));
      const save = await report.attempt(output, () => prepareOutput(output, paths));
      if (!save) return;
      const examples = await readExamples(files, LEAST_OBJECT_POINTS, report);
      if (examples.length === 0) throw new InputError("No training cloud is usable, so no model was written.");
      const set = {
        examples,
        background: (await readExamples(others, LEAST_OBJECT_POINTS, report)).map(({ cloud }) => cloud),
      };

      await report.attempt(output, async () => {
        const options = optionsFor(command, JOBS.train.options);
        const { result: model, ms } = await pool.run("train", set, options, { onProgress: showProgress });
        await save(await encodeModel(model));
        const { classes } = model;
        const { method, voxel, normalRadius, featureRadius, up, words, seed } = model.settings;
        const settings = { method, voxel, normalRadius, featureRadius, up, words, seed };
        report.result({ output, classes: classes.map(({ name }) => name), settings }, ms, [
          `Wrote ${output}`,
          ...classes.map(
            ({ name, examples, size }) => `  ${name}: ${counted(examples, "cloud")}, size ${formatFigure(size)}`,
          ),
          `  ${formatSettings(settings)}`,
        ]);
      });
    }),
  );
}
