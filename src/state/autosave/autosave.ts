import { bytesHeld } from "../../core/project/plain-data.ts";
import { applySnapshot, currentSnapshot, onSnapshotChange, type Snapshot } from "../history/snapshot.ts";
import { showMessage } from "../messages.ts";
import { holdsOnlyExample, isEmptyWorkspace, type Workspace } from "../workspace.ts";
import { databaseEvents, STORAGE_NAME } from "./database.ts";
import { Keeper } from "./keeper.ts";
import type { Slot } from "./slot.ts";
import { describeProblem, setProblem, useAutosave } from "./status.ts";

const DELAY_MS = 100;
const SETTINGS_DELAY_MS = 400;
/** A change that brings this many new bytes is drawn first, and saved after the longer delay. */
const LARGE_BYTES = 30_000_000;
const LARGE_DELAY_MS = 2500;
/** The wait after a failure doubles from the first to the second, until there is another edit. */
const RETRY_MS = { first: 1000, longest: 16_000 };

/** By lineage. */
const keepers = new Map<string, Keeper>();
/** The latest snapshot of each lineage that has one still to be stored. */
const pending = new Map<string, Snapshot>();
const inProjectFile = new WeakSet<Workspace>();
let timer: ReturnType<typeof setTimeout> | undefined;
let retryMs = RETRY_MS.first;
let saving: Promise<void> | undefined;
/** On the clock of `performance.now`. */
let pausedUntil = 0;

export function startAutosave(): void {
  onSnapshotChange(noteChange);
  databaseEvents.addEventListener("lost", () => {
    for (const keeper of keepers.values()) keeper.saved = undefined;
    pending.set(currentSnapshot().lineage, currentSnapshot());
    updateStatus();
    saveIn(RETRY_MS.first);
  });
  document.addEventListener("visibilitychange", () => document.hidden && saveNow());
  window.addEventListener("pagehide", saveNow);
  window.addEventListener("beforeunload", (event) => {
    if (unsavedWorkspaces().some(isAtRisk)) event.preventDefault();
    void saveNow();
  });
}

function noteChange(snapshot: Snapshot, before: Snapshot): void {
  pending.set(snapshot.lineage, snapshot);
  if (snapshot.lineage !== before.lineage) pending.set(before.lineage, before);
  updateStatus();
  if (snapshot.workspace === before.workspace) {
    // A moving camera must not put off the saving of an edit, nor hasten the next try after a failure.
    if (!useAutosave.getState().isUnsaved) saveIn(SETTINGS_DELAY_MS);
    return;
  }
  if (isEmptyWorkspace(snapshot.workspace)) pausedUntil = 0;
  if (addedBytes(before.workspace, snapshot.workspace) > LARGE_BYTES) pausedUntil = performance.now() + LARGE_DELAY_MS;
  retryMs = RETRY_MS.first;
  saveIn(DELAY_MS);
}

function unsavedWorkspaces(): Workspace[] {
  return [...pending.values()].flatMap(({ lineage, workspace }) => {
    const saved = keepers.get(lineage)?.saved?.workspace;
    return (saved ? saved === workspace : isEmptyWorkspace(workspace)) ? [] : [workspace];
  });
}

function updateStatus(): void {
  const isUnsaved = unsavedWorkspaces().length > 0;
  if (isUnsaved !== useAutosave.getState().isUnsaved) useAutosave.setState({ isUnsaved });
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

/** Shows a snapshot that came from `slot`, and goes on saving it there. */
export function resumeIn(slot: Slot, snapshot: Snapshot): void {
  keepers.set(snapshot.lineage, new Keeper(slot, snapshot));
  applySnapshot(snapshot);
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

/** Resolves when this round of saving has ended, well or not. */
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
    const { lineage } = currentSnapshot();
    for (const snapshot of [...pending.values()]) if (snapshot.lineage !== lineage) await leave(snapshot);
    const present = pending.get(lineage);
    if (present && (await savePresent(present))) setProblem(null);
    if (pending.size > 0) saveIn(useAutosave.getState().isUnsaved ? 0 : SETTINGS_DELAY_MS);
  } catch (error) {
    setProblem(unsavedWorkspaces().every(isEmptyWorkspace) ? null : describeProblem(error));
    saveIn(retryMs);
    retryMs = Math.min(2 * retryMs, RETRY_MS.longest);
  }
}

async function keeperOf({ lineage }: Snapshot): Promise<Keeper> {
  const keeper = keepers.get(lineage) ?? new Keeper();
  keepers.set(lineage, keeper);
  await keeper.hold();
  return keeper;
}

function settle(snapshot: Snapshot): void {
  if (pending.get(snapshot.lineage) === snapshot) pending.delete(snapshot.lineage);
  updateStatus();
}

/** False when an edit has overtaken it. */
async function savePresent(snapshot: Snapshot): Promise<boolean> {
  const keeper = await keeperOf(snapshot);
  sessionStorage.setItem(STORAGE_NAME, keeper.slot.id);
  const isDone = await keeper.save(snapshot, () => currentSnapshot().workspace !== snapshot.workspace);
  if (isDone) settle(snapshot);
  return isDone;
}

async function leave(snapshot: Snapshot): Promise<void> {
  const isUnsaved = unsavedWorkspaces().includes(snapshot.workspace);
  try {
    await (await keeperOf(snapshot)).leave(snapshot);
  } catch {
    if (isUnsaved && isAtRisk(snapshot.workspace)) {
      showMessage("The work that was open before could not be saved in the browser. Undo brings it back.");
    }
  }
  settle(snapshot);
}
