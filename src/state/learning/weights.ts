import type { Weights } from "../../core/neural/weights.ts";
import { enqueue, useActivity } from "../activity.ts";
import { setOption } from "../options.ts";
import { download } from "../save.ts";
import { chooseTask } from "../task.ts";
import { changeWorkspace, newId, useWorkspace } from "../workspace.ts";
import {
  isWeightsName,
  kindOf,
  type Learning,
  NETWORK_KINDS,
  type NetworkKind,
  WEIGHTS_EXTENSION,
  type WeightsEntry,
} from "./learning.ts";
import { closeTraining, openTraining, useRun } from "./panel.ts";

function changeLearning(change: (learning: Learning) => Partial<Learning>, name?: string): void {
  changeWorkspace(({ learning }) => ({ learning: { ...learning, ...change(learning) } }), name);
}

export function findWeights(id: string | null): WeightsEntry | undefined {
  return useWorkspace.getState().learning.entries.find((entry) => entry.id === id);
}

/** Results and lists tell weights apart by name, so one that is taken gets a number. */
function freeName(wanted: string, ownId: string): string {
  const others = useWorkspace.getState().learning.entries.filter(({ id }) => id !== ownId);
  let name = wanted;
  for (let copy = 2; others.some(({ weights }) => weights.name === name); copy++) name = `${wanted} ${copy}`;
  return name;
}

/** Adds an entry, or replaces the one of its id. */
export function putWeights({ weights, ...entry }: WeightsEntry, stepName?: string): void {
  const put = { ...entry, weights: { ...weights, name: freeName(weights.name, entry.id) } };
  changeLearning(({ entries }) => {
    const index = entries.findIndex(({ id }) => id === entry.id);
    return { entries: index < 0 ? [...entries, put] : entries.with(index, put) };
  }, stepName);
}

export function renameWeights(entry: WeightsEntry, name: string): void {
  putWeights({ ...entry, weights: { ...entry.weights, name } }, `Rename ${entry.weights.name}`);
}

/** Their training stops too, since its next epoch would bring them back. */
export function removeWeights(entry: WeightsEntry): void {
  if (useRun.getState().run?.id === entry.id) useActivity.getState().activity?.cancel();
  changeLearning(
    ({ entries }) => ({ entries: entries.filter(({ id }) => id !== entry.id) }),
    `Remove ${entry.weights.name}`,
  );
}

/** Without an id, the shipped weights are used. */
export function chooseWeights(kind: NetworkKind, id: string | undefined): void {
  changeLearning(
    ({ chosenIds }) => ({ chosenIds: { ...chosenIds, [kind]: id } }),
    `Choose the weights of ${NETWORK_KINDS[kind].title}`,
  );
}

/** Opens the task that the weights are for, set to run with them. */
export function takeUpWeights({ id, weights }: WeightsEntry): void {
  const kind = kindOf(weights);
  const { task } = NETWORK_KINDS[kind];
  chooseWeights(kind, id);
  if (task === "align") setOption("register", "method", kind);
  closeTraining();
  chooseTask(task);
}

/** Weights that are opened in the training panel are there to be fine-tuned or resumed, and others to be used. */
export function addOpenedWeights(weights: Weights, isTraining: boolean): void {
  const id = newId();
  putWeights({ id, weights });
  if (isTraining) openTraining(kindOf(weights), { start: id, shownId: id });
  else takeUpWeights({ id, weights });
}

export function exportWeights({ weights }: WeightsEntry): void {
  const name = isWeightsName(weights.name) ? weights.name : weights.name + WEIGHTS_EXTENSION;
  enqueue(async (work) => {
    work.announce(`Saving ${name}`);
    download(name, (await work.run("saveWeights", weights)).result);
  });
}
