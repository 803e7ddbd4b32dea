import { create, type StoreApi } from "zustand";
import { withDefaults } from "../../core/project/plain-data.ts";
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
  cameras: useCameras,
  lineage: useLineage,
};

export type Session = { readonly [Name in keyof typeof STORES]: ReturnType<(typeof STORES)[Name]["getState"]> };

type Listener = (session: Session, before: Session) => void;

const stores = Object.entries(STORES) as [keyof Session, StoreApi<unknown>][];
const listeners = new Set<Listener>();
let current = readStores("getState");
let isApplying = false;

function readStores(read: "getState" | "getInitialState"): Session {
  return Object.fromEntries(stores.map(([name, store]) => [name, store[read]()])) as Session;
}

function tellListeners(): void {
  if (isApplying) return;
  const before = current;
  current = readStores("getState");
  for (const listener of listeners) listener(current, before);
}

for (const [, store] of stores) store.subscribe(tellListeners);

export function currentSession(): Session {
  return current;
}

export function onSessionChange(listener: Listener): void {
  listeners.add(listener);
}

/** Sets several stores as one change. */
export function applySession(session: Partial<Session>): void {
  isApplying = true;
  try {
    for (const [name, store] of stores) if (name in session) store.setState(session[name], true);
  } finally {
    isApplying = false;
    tellListeners();
  }
}

/** What an autosave or a project holds. */
export function contentOf({ lineage: _, ...content }: Session): Omit<Session, "lineage"> {
  return content;
}

/** The session that stored content describes. What an earlier release did not have gets its initial value. */
export function sessionFrom(content: unknown): Session {
  const session = withDefaults(readStores("getInitialState"), content);
  return { ...session, workspace: settleWorkspace(session.workspace), lineage: newId() };
}
