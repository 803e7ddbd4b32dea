import { create, type StoreApi } from "zustand";
import { withDefaults } from "../../core/project/plain-data.ts";
import { useDetectDisplay } from "../detect/display.ts";
import { useTrainingPanel } from "../learning/panel.ts";
import { useOptions } from "../options.ts";
import { useTask } from "../task.ts";
import { useCameras, useViewSettings } from "../view.ts";
import { newId, settleWorkspace, useWorkspace } from "../workspace.ts";

/** Tells one body of work from another. It changes when the whole is replaced, and each has an autosave of its own. */
const useLineage = create<string>(newId);

/** A store that is added here is autosaved and goes into projects, under its name. */
const STORES = {
  workspace: useWorkspace,
  options: useOptions,
  task: useTask,
  view: useViewSettings,
  detectDisplay: useDetectDisplay,
  trainingPanel: useTrainingPanel,
  cameras: useCameras,
  lineage: useLineage,
};

export type Snapshot = { readonly [Name in keyof typeof STORES]: ReturnType<(typeof STORES)[Name]["getState"]> };

type Listener = (snapshot: Snapshot, before: Snapshot) => void;

const stores = Object.entries(STORES) as [keyof Snapshot, StoreApi<unknown>][];
const listeners = new Set<Listener>();
let current = readStores("getState");
let isApplying = false;

function readStores(read: "getState" | "getInitialState"): Snapshot {
  return Object.fromEntries(stores.map(([name, store]) => [name, store[read]()])) as Snapshot;
}

function tellListeners(): void {
  if (isApplying) return;
  const before = current;
  current = readStores("getState");
  for (const listener of listeners) listener(current, before);
}

for (const [, store] of stores) store.subscribe(tellListeners);

export function currentSnapshot(): Snapshot {
  return current;
}

export function onSnapshotChange(listener: Listener): void {
  listeners.add(listener);
}

/** Sets several stores as one change. */
export function applySnapshot(snapshot: Partial<Snapshot>): void {
  isApplying = true;
  try {
    for (const [name, store] of stores) if (name in snapshot) store.setState(snapshot[name], true);
  } finally {
    isApplying = false;
    tellListeners();
  }
}

/** What an autosave or a project holds. */
export function contentOf({ lineage: _, ...content }: Snapshot): Omit<Snapshot, "lineage"> {
  return content;
}

/** The snapshot that stored content describes. What an earlier release did not have gets its initial value. */
export function snapshotFrom(content: unknown): Snapshot {
  const snapshot = withDefaults(readStores("getInitialState"), content);
  return { ...snapshot, workspace: settleWorkspace(snapshot.workspace), lineage: newId() };
}
