import { create } from "zustand";
import type { Cloud } from "../core/cloud/cloud.ts";
import type { Model, SearchResult } from "../core/detection/types.ts";
import type { JobResult } from "../jobs/jobs.ts";
import { type Alignments, NO_ALIGNMENTS, settleAlignments } from "./align/alignments.ts";

export type Role = "training" | "scene";

export interface CloudEntry {
  readonly id: string;
  readonly cloud: Cloud;
  readonly info: JobResult<"info">;
  readonly role: Role;
  /** Counts only while the cloud is a training example. */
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
  readonly training?: { readonly recipe: Recipe; readonly ms: number };
}

export interface Search {
  readonly model: ModelEntry;
  /** The options it ran with, as text that can be compared. */
  readonly options: string;
  readonly result: SearchResult;
  readonly ms: number;
}

/** The user's work. It is immutable and every change is one `setState`, so keeping an old one costs no copies. */
export interface Workspace {
  readonly clouds: readonly CloudEntry[];
  readonly models: readonly ModelEntry[];
  /** The model that searches use. */
  readonly modelId: string | null;
  /** The cloud whose result is shown. */
  readonly sceneId: string | null;
  /** The latest search of each cloud, by the cloud's id. */
  readonly searches: Readonly<Record<string, Search | undefined>>;
  readonly alignments: Alignments;
}

export const useWorkspace = create<Workspace>(() => ({
  clouds: [],
  models: [],
  modelId: null,
  sceneId: null,
  searches: {},
  alignments: NO_ALIGNMENTS,
}));

let lastId = 0;

export function newId(): string {
  return String(++lastId);
}

export function findCloud({ clouds }: Workspace, id: string | null | undefined): CloudEntry | undefined {
  return clouds.find((entry) => entry.id === id);
}

export function cloudsWithRole({ clouds }: Pick<Workspace, "clouds">, role: Role): CloudEntry[] {
  return clouds.filter((entry) => entry.role === role);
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

/** The example makes way for the user's own clouds, which its model would know nothing about. */
export function holdsOnlyExample({ clouds, models }: Workspace): boolean {
  return (
    clouds.length > 0 && clouds.every(({ isGenerated }) => isGenerated) && models.every(({ training }) => training)
  );
}

/** Every class of the models and the training list, in order of first appearance. */
export function classNames(workspace: Pick<Workspace, "clouds" | "models">): string[] {
  return [
    ...new Set([
      ...workspace.models.flatMap(({ model }) => model.classes.map(({ name }) => name)),
      ...cloudsWithRole(workspace, "training").map(({ className }) => className),
    ]),
  ];
}

/** Applies a change, and lets go of whatever referred to something that it removed. */
export function changeWorkspace(change: (workspace: Workspace) => Partial<Workspace>): void {
  useWorkspace.setState((before) => {
    const next = { ...before, ...change(before) };
    const scenes = cloudsWithRole(next, "scene");
    const searches = Object.entries(next.searches).filter(
      ([cloudId, search]) => findCloud(next, cloudId) && search && next.models.includes(search.model),
    );
    return {
      ...next,
      modelId: (activeModel(next) ?? next.models.at(-1))?.id ?? null,
      sceneId: (scenes.find(({ id }) => id === next.sceneId) ?? scenes[0])?.id ?? null,
      searches: Object.fromEntries(searches),
      alignments: settleAlignments(next.alignments, next.clouds),
    };
  });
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
export function addModel(entry: Omit<ModelEntry, "id">): void {
  const id = newId();
  changeWorkspace(({ models }) => {
    let name = entry.name;
    for (let copy = 2; models.some((other) => other.name === name); copy++) name = `${entry.name} ${copy}`;
    return { models: [...models, { ...entry, id, name }], modelId: id };
  });
}

export function removeModel(id: string): void {
  changeWorkspace(({ models }) => ({ models: models.filter((entry) => entry.id !== id) }));
}
