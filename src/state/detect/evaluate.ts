import type { Evaluation } from "../../core/detection/evaluation-summary.ts";
import type { Model } from "../../core/detection/types.ts";
import { enqueue, type Work } from "../activity.ts";
import { dismissMessages } from "../messages.ts";
import { type OptionsByJob, optionsAsText, useOptions } from "../options.ts";
import {
  activeModel,
  type CloudEntry,
  changeWorkspace,
  cloudsWithRole,
  type ModelEntry,
  useWorkspace,
  type Workspace,
} from "../workspace.ts";
import { switchScreen } from "./display.ts";
import { type Evaluated, renumber, splitIntoFolds, trainedOnTest } from "./evaluation.ts";
import { changeSinceTraining, searchOptions, trainingRecipe } from "./staleness.ts";
import { asExamples, METHOD_TITLES, runTraining } from "./train.ts";

type Scored = Omit<Evaluated, "basis" | "ms">;

export function missingForEvaluation(workspace: Workspace): string | undefined {
  if (cloudsWithRole(workspace, "test").length > 0)
    return workspace.modelId === null ? "Train a model first." : undefined;
  const examples = cloudsWithRole(workspace, "training");
  return splitIntoFolds(examples).length > 0 ? undefined : "Add test clouds, or two examples of a class.";
}

/** What an evaluation made now would be made from. The threshold is applied afterwards, so it does not count. */
export function evaluationBasis(workspace: Workspace, options: OptionsByJob): string {
  const tests = cloudsWithRole(workspace, "test").map(({ id, className }) => [id, className]);
  const { threshold: _, ...others } = options.detect ?? {};
  const source = tests.length > 0 ? [tests, workspace.modelId] : trainingRecipe(workspace, options);
  return JSON.stringify([source, optionsAsText(others)]);
}

/** The models of a cross-validation stand for the one in use, so they take its method. */
function foldOptions(workspace: Workspace, options: OptionsByJob): OptionsByJob {
  const entry = activeModel(workspace);
  if (!entry?.training || changeSinceTraining(workspace, options)) return options;
  return { train: { ...options.train, method: entry.model.settings.method } };
}

async function score(work: Work, model: Model, entries: readonly CloudEntry[]): Promise<Evaluation> {
  const { threshold: _, ...options } = searchOptions(model, useOptions.getState());
  return (await work.run("evaluate", { model, examples: asExamples(entries) }, options)).result;
}

async function scoreTests(work: Work, entry: ModelEntry, tests: readonly CloudEntry[]): Promise<Scored> {
  const { threshold, classes, labels, outcomes } = await score(work, entry.model, tests);
  const wasTrainedOn = trainedOnTest(entry);
  const clouds = tests.map((test) => ({ id: test.id, wasTrainedOn: wasTrainedOn(test) }));
  return { kind: "test", subject: entry.name, threshold, classes, labels, outcomes, clouds };
}

async function crossValidate(work: Work, workspace: Workspace): Promise<Scored> {
  const examples = cloudsWithRole(workspace, "training");
  const { train } = foldOptions(workspace, useOptions.getState());
  const folds = splitIntoFolds(examples);
  const results: Evaluation[] = [];
  const methods = new Set<string>();
  for (const [index, fold] of folds.entries()) {
    const heldOut = new Set(fold);
    work.announce(`Training without part ${index + 1} of ${folds.length}`, 2 * index, 2 * folds.length);
    const others = examples.filter((entry) => !heldOut.has(entry));
    const { result: model } = await runTraining(work, others, train);
    methods.add(METHOD_TITLES[model.settings.method]);
    work.announce(`Scoring part ${index + 1} of ${folds.length}`, 2 * index + 1, 2 * folds.length);
    results.push(await score(work, model, fold));
  }
  const classes = [...new Set(examples.map(({ className }) => className))];
  return {
    kind: "cross-validation",
    subject: [...methods].join(" and "),
    threshold: results[0].threshold,
    classes,
    labels: classes,
    outcomes: results.flatMap((result) => renumber(result, classes)),
    clouds: folds.flat().map(({ id }) => ({ id, wasTrainedOn: false })),
  };
}

/** Scores the model in use on the test clouds. Without any, each example is scored by a model that has not seen it. */
export function evaluate(): void {
  dismissMessages();
  enqueue(async (work) => {
    const workspace = useWorkspace.getState();
    if (missingForEvaluation(workspace)) return;
    work.announce("Evaluating");
    const start = performance.now();
    const basis = evaluationBasis(workspace, useOptions.getState());
    const [model, tests] = [activeModel(workspace), cloudsWithRole(workspace, "test")];
    const scored = await (model && tests.length > 0 ? scoreTests(work, model, tests) : crossValidate(work, workspace));
    changeWorkspace(() => ({ evaluation: { ...scored, basis, ms: performance.now() - start } }));
    switchScreen("evaluation");
  });
}
