import type { Model, TrainingExample } from "../../core/detection/types.ts";
import type { JobResult, Timed } from "../../jobs/jobs.ts";
import { enqueue, type Work } from "../activity.ts";
import { dismissMessages } from "../messages.ts";
import { type OptionValues, useOptions } from "../options.ts";
import { addModel, type CloudEntry, cloudsWithRole, type ModelEntry, useWorkspace } from "../workspace.ts";
import { searchScene } from "./search.ts";
import { fingerprintOf, trainingRecipe } from "./staleness.ts";

export const METHOD_TITLES: Readonly<Record<Model["settings"]["method"], string>> = {
  ism: "Implicit Shape Model",
  prism: "PRISM",
  pcl: "Implicit Shape Model",
};

export const METHOD_NAMES: typeof METHOD_TITLES = { ism: "ISM", prism: "PRISM", pcl: "ISM" };

export function asExamples(entries: readonly CloudEntry[]): TrainingExample[] {
  return entries.map(({ className, cloud }) => ({ className, cloud }));
}

/** Trains on some examples, and against the background clouds. */
export function runTraining(
  work: Work,
  examples: readonly CloudEntry[],
  options: OptionValues | undefined,
): Promise<Timed<JobResult<"train">>> {
  const background = cloudsWithRole(useWorkspace.getState(), "background").map(({ cloud }) => cloud);
  return work.run("train", { examples: asExamples(examples), background }, options);
}

/** A model of the training list. It is not yet in the workspace. */
export async function trainOnList(
  work: Work,
  options: OptionValues | undefined,
): Promise<Pick<ModelEntry, "model" | "training">> {
  const workspace = useWorkspace.getState();
  const examples = cloudsWithRole(workspace, "training");
  const { result: model, ms } = await runTraining(work, examples, options);
  const recipe = trainingRecipe(workspace, { train: options });
  return { model, training: { recipe, ms, fingerprints: examples.map(fingerprintOf) } };
}

/** Trains a model on the training list, then searches the scene with it, if there is one. */
export async function trainAndSearch(work: Work): Promise<void> {
  work.announce("Training");
  addModel({ name: "Model", ...(await trainOnList(work, useOptions.getState().train)) });
  await searchScene(work);
}

export function train(): void {
  dismissMessages();
  enqueue(trainAndSearch);
}
