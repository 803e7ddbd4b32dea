import { bytesHeld } from "../../core/project/plain-data.ts";
import { applySession, currentSession, onSessionChange, type Session } from "../history/session.ts";
import { showMessage } from "../messages.ts";
import { holdsOnlyExample, isEmptyWorkspace, type Workspace } from "../workspace.ts";
import { databaseEvents, STORAGE_NAME } from "./database.ts";
import { Keeper } from "./keeper.ts";
import type { Slot } from "./slot.ts";
import { describeProblem, setProblem, useAutosave } from "./status.ts";

const DELAY_MS = 150;
/** A change that brings this many new bytes is drawn first, and saved after the longer delay. */
const LARGE_BYTES = 30_000_000;
const LARGE_DELAY_MS = 2500;
const RETRY_MS = 5000;

/** By lineage. */
const keepers = new Map<string, Keeper>();
/** The latest session of each lineage that has one still to be stored. */
const pending = new Map<string, Session>();
const inProjectFile = new WeakSet<Workspace>();
let timer: ReturnType<typeof setTimeout> | undefined;
let saving: Promise<void> | undefined;
/** On the clock of `performance.now`. */
let pausedUntil = 0;

export function startAutosave(): void {
  onSessionChange((session, before) => {
    pending.set(session.lineage, session);
    if (session.lineage !== before.lineage) pending.set(before.lineage, before);
    if (session.workspace !== before.workspace) {
      useAutosave.setState({ isUnsaved: true });
      pausedUntil = isEmptyWorkspace(session.workspace) ? 0 : pausedUntil;
      if (addedBytes(before.workspace, session.workspace) > LARGE_BYTES)
        pausedUntil = performance.now() + LARGE_DELAY_MS;
    }
    // After a failure only an edit is likely to help, so a moving camera leaves the next try to its timer.
    if (session.workspace !== before.workspace || !useAutosave.getState().problem) saveIn(DELAY_MS);
  });
  databaseEvents.addEventListener("lost", () => {
    pending.set(currentSession().lineage, currentSession());
    useAutosave.setState({ isUnsaved: true });
    saveIn(RETRY_MS);
  });
  document.addEventListener("visibilitychange", () => document.hidden && saveNow());
  window.addEventListener("pagehide", saveNow);
  window.addEventListener("beforeunload", (event) => {
    if (useAutosave.getState().isUnsaved && [...pending.values()].some(({ workspace }) => isAtRisk(workspace))) {
      event.preventDefault();
    }
    void saveNow();
  });
}

function addedBytes(before: Workspace, after: Workspace): number {
  const counted = new Set<object>();
  bytesHeld(before, counted);
  return bytesHeld(after, counted);
}

function isAtRisk(workspace: Workspace): boolean {
  return !isEmptyWorkspace(workspace) && !holdsOnlyExample(workspace) && !inProjectFile.has(workspace);
}

/** Leaving the page with this workspace needs no warning, stored or not. */
export function noteProjectFile(workspace: Workspace): void {
  inProjectFile.add(workspace);
}

/** Shows a session that came from `slot`, and goes on saving it there. */
export function resumeIn(slot: Slot, session: Session): void {
  keepers.set(session.lineage, new Keeper(slot, session));
  applySession(session);
  pausedUntil = 0;
  void saveNow();
}

/** The saved workspace that this tab writes to, or did before it was reloaded. */
export function ownId(): string | null {
  return sessionStorage.getItem(STORAGE_NAME);
}

function saveIn(ms: number): void {
  clearTimeout(timer);
  timer = setTimeout(saveNow, Math.max(ms, pausedUntil - performance.now()));
}

/** Resolves when everything is stored, or cannot be. */
export function saveNow(): Promise<void> {
  clearTimeout(timer);
  pausedUntil = 0;
  saving ??= savePending().finally(() => {
    saving = undefined;
  });
  return saving;
}

async function savePending(): Promise<void> {
  try {
    while (pending.size > 0) {
      if (performance.now() < pausedUntil) return saveIn(0);
      const sessions = [...pending.values()];
      const left = sessions.find(({ lineage }) => lineage !== currentSession().lineage);
      await (left ? leave(left) : savePresent(sessions[0]));
    }
    setProblem(null);
    useAutosave.setState({ isUnsaved: false });
  } catch (error) {
    setProblem(isEmptyWorkspace(currentSession().workspace) ? null : describeProblem(error));
    saveIn(RETRY_MS);
  }
}

async function keeperOf({ lineage }: Session): Promise<Keeper> {
  const keeper = keepers.get(lineage) ?? new Keeper();
  keepers.set(lineage, keeper);
  await keeper.hold();
  return keeper;
}

function settle(session: Session): void {
  if (pending.get(session.lineage) === session) pending.delete(session.lineage);
}

async function savePresent(session: Session): Promise<void> {
  const keeper = await keeperOf(session);
  sessionStorage.setItem(STORAGE_NAME, keeper.slot.id);
  const isOutdated = (): boolean => currentSession().workspace !== session.workspace;
  if (!(await keeper.save(session, isOutdated))) return;
  settle(session);
  if (!isOutdated()) useAutosave.setState({ isUnsaved: false });
}

async function leave(session: Session): Promise<void> {
  try {
    await (await keeperOf(session)).leave(session);
  } catch {
    if (isAtRisk(session.workspace)) {
      showMessage("The work that was open before could not be saved in the browser. Undo brings it back.");
    }
  }
  settle(session);
}
