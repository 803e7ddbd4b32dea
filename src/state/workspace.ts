import { create } from "zustand";
import type { Cloud } from "../core/cloud/cloud.ts";
import type { Model, SearchResult } from "../core/detection/types.ts";
import type { JobResult } from "../jobs/jobs.ts";
import { type Alignments, NO_ALIGNMENTS, settleAlignments } from "./align/alignments.ts";
import { type Completions, NO_COMPLETIONS, settleCompletions } from "./complete/completions.ts";
import type { Evaluated } from "./detect/evaluation.ts";
import { type Discoveries, NO_DISCOVERIES, settleDiscoveries } from "./discover/discoveries.ts";
import { currentAction } from "./history/action.ts";
import { type Learning, NO_LEARNING } from "./learning/learning.ts";

/** A background cloud holds none of the classes. A test cloud is labelled like an example, and never trained on. */
export type Role = "training" | "scene" | "background" | "test";

export interface CloudEntry {
  readonly id: string;
  readonly cloud: Cloud;
  readonly info: JobResult<"info">;
  readonly role: Role;
  /** Counts only while the cloud is a training example or a test cloud. */
  readonly className: string;
  /** In the Detect task. Align shows the clouds that it works on. */
  readonly visible: boolean;
  /** Part of a one-click example, and not the user's. */
  readonly isGenerated?: boolean;
  /** The user's choice, as `#rrggbb`. Without one, a training example has its class's colour. */
  readonly color?: string;
  /** Estimated when first asked for. */
  readonly normals?: Float32Array;
}

/** What a model was trained on, each part as text that can be compared. */
export interface Recipe {
  readonly examples: string;
  readonly options: string;
}

export interface ModelEntry {
  readonly id: string;
  readonly name: string;
  readonly model: Model;
  /** Absent for a model that came from a file. */
  readonly training?: {
    readonly recipe: Recipe;
    readonly ms: number;
    /** Of its examples, if those came from the training list. */
    readonly fingerprints?: readonly string[];
  };
}

export interface Search {
  readonly model: ModelEntry;
  /** The options it ran with, as text that can be compared. */
  readonly options: string;
  readonly result: SearchResult;
  readonly ms: number;
}

/** One scene, searched with a model of each method. */
export interface Comparison {
  readonly sceneId: string;
  readonly searches: readonly Search[];
}

/**
 * The user's work. It is immutable, so keeping an old one costs no copies. It is plain data and typed arrays, and is
 * stored as it is: it may gain members, and its entries optional ones. Any other change needs a new `PROJECT_VERSION`.
 */
export interface Workspace {
  readonly clouds: readonly CloudEntry[];
  readonly models: readonly ModelEntry[];
  /** The model that searches use. */
  readonly modelId: string | null;
  /** The cloud whose result is shown. */
  readonly sceneId: string | null;
  /** The latest search of each cloud, by the cloud's id. */
  readonly searches: Readonly<Record<string, Search | undefined>>;
  readonly comparison: Comparison | null;
  readonly evaluation: Evaluated | null;
  readonly alignments: Alignments;
  readonly discoveries: Discoveries;
  readonly completions: Completions;
  readonly learning: Learning;
}

export const useWorkspace = create<Workspace>(() => ({
  clouds: [],
  models: [],
  modelId: null,
  sceneId: null,
  searches: {},
  comparison: null,
  evaluation: null,
  alignments: NO_ALIGNMENTS,
  discoveries: NO_DISCOVERIES,
  completions: NO_COMPLETIONS,
  learning: NO_LEARNING,
}));

/** Ids are stored with the workspace, so those of one page must differ from every other page's. */
const ID_PREFIX = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
let lastId = 0;

export function newId(): string {
  return `${ID_PREFIX}-${++lastId}`;
}

export function findCloud({ clouds }: Workspace, id: string | null | undefined): CloudEntry | undefined {
  return clouds.find((entry) => entry.id === id);
}

export function cloudsWithRole({ clouds }: Pick<Workspace, "clouds">, role: Role): CloudEntry[] {
  return clouds.filter((entry) => entry.role === role);
}

export function isLabelled({ role }: CloudEntry): boolean {
  return role === "training" || role === "test";
}

export function activeModel({ models, modelId }: Workspace): ModelEntry | undefined {
  return models.find(({ id }) => id === modelId);
}

export function activeScene(workspace: Workspace): CloudEntry | undefined {
  return findCloud(workspace, workspace.sceneId);
}

export function activeSearch({ searches, sceneId }: Workspace): Search | undefined {
  return sceneId === null ? undefined : searches[sceneId];
}

export function isEmptyWorkspace({ clouds, models, learning, completions }: Workspace): boolean {
  return clouds.length + models.length + learning.entries.length === 0 && !completions.samples;
}

/** The example makes way for the user's own clouds, which its model would know nothing about. */
export function holdsOnlyExample({ clouds, models, discoveries, learning }: Workspace): boolean {
  return (
    clouds.length > 0 &&
    !discoveries.saved &&
    learning.entries.length === 0 &&
    clouds.every(({ isGenerated }) => isGenerated) &&
    models.every(({ training }) => training)
  );
}

/** Every class of the models and the labelled clouds, in order of first appearance. */
export function classNames(workspace: Pick<Workspace, "clouds" | "models">): string[] {
  return [
    ...new Set([
      ...workspace.models.flatMap(({ model }) => model.classes.map(({ name }) => name)),
      ...workspace.clouds.filter(isLabelled).map(({ className }) => className),
    ]),
  ];
}

/** Lets go of whatever refers to something that is not there. */
export function settleWorkspace(workspace: Workspace): Workspace {
  const scenes = cloudsWithRole(workspace, "scene");
  const stands = (cloudId: string, search: Search | undefined): boolean =>
    findCloud(workspace, cloudId) !== undefined && search !== undefined && workspace.models.includes(search.model);
  const searches = Object.entries(workspace.searches).filter(([cloudId, search]) => stands(cloudId, search));
  const { comparison } = workspace;
  return {
    ...workspace,
    modelId: (activeModel(workspace) ?? workspace.models.at(-1))?.id ?? null,
    sceneId: (scenes.find(({ id }) => id === workspace.sceneId) ?? scenes[0])?.id ?? null,
    searches: Object.fromEntries(searches),
    comparison: comparison?.searches.every((search) => stands(comparison.sceneId, search)) ? comparison : null,
    evaluation: isEmptyWorkspace(workspace) ? null : workspace.evaluation,
    alignments: settleAlignments(workspace.alignments, workspace.clouds),
    completions: settleCompletions(workspace.completions, workspace.clouds),
    discoveries: settleDiscoveries(workspace.discoveries, workspace.clouds),
  };
}

/**
 * Applies a change that can be undone. Within enqueued work it is part of that work's step. Otherwise it is a step
 * called `name`, or named after what differs.
 */
export function changeWorkspace(change: (workspace: Workspace) => Partial<Workspace>, name?: string): void {
  const before = useWorkspace.getState();
  const changed = change(before);
  const action = currentAction();
  action.name ??= name;
  action.choosesScene ||= "sceneId" in changed;
  useWorkspace.setState(settleWorkspace({ ...before, ...changed }));
}

/** New training examples are shown with the others. Without any, the view stays as it is. */
export function addClouds(entries: readonly CloudEntry[]): void {
  const showTraining = entries.some(({ role }) => role === "training");
  changeWorkspace(({ clouds }) => ({
    clouds: [...clouds, ...entries].map((entry) =>
      showTraining ? { ...entry, visible: entry.role === "training" } : entry,
    ),
  }));
}

export function updateClouds(ids: readonly string[], patch: Partial<Omit<CloudEntry, "id" | "cloud" | "info">>): void {
  changeWorkspace(({ clouds }) => ({
    clouds: clouds.map((entry) => (ids.includes(entry.id) ? { ...entry, ...patch } : entry)),
  }));
}

export function showOnly(ids: readonly string[]): void {
  changeWorkspace(({ clouds }) => ({ clouds: clouds.map((entry) => ({ ...entry, visible: ids.includes(entry.id) })) }));
}

/** When no cloud is visible, the scene is shown, or else the training examples. */
export function showSomething(): void {
  const { clouds, sceneId } = useWorkspace.getState();
  if (!clouds.some(({ visible }) => visible)) showOnly(sceneId ? [sceneId] : clouds.map(({ id }) => id));
}

export function removeClouds(ids: readonly string[]): void {
  changeWorkspace(({ clouds }) => ({ clouds: clouds.filter(({ id }) => !ids.includes(id)) }));
  showSomething();
}

/** The new model becomes the one in use. A name that is taken gets a number. */
export function addModel(entry: Omit<ModelEntry, "id">): ModelEntry {
  const { models } = useWorkspace.getState();
  let { name } = entry;
  for (let copy = 2; models.some((other) => other.name === name); copy++) name = `${entry.name} ${copy}`;
  const added = { ...entry, id: newId(), name };
  changeWorkspace(() => ({ models: [...models, added], modelId: added.id }));
  return added;
}

export function removeModel(id: string): void {
  changeWorkspace(({ models }) => ({ models: models.filter((entry) => entry.id !== id) }));
}
