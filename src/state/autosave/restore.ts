import { InputError } from "../../core/errors.ts";
import { enqueue, type Work } from "../activity.ts";
import { forgetHistory } from "../history/history.ts";
import { snapshotFrom } from "../history/snapshot.ts";
import { causeText, showMessage } from "../messages.ts";
import { ownId, resumeIn, saveNow } from "./autosave.ts";
import { listSaved, openDatabase, STORAGE_NAME } from "./database.ts";
import { Slot } from "./slot.ts";
import { useAutosave } from "./status.ts";

/** The page that a reload replaces lets go of its lock a moment late. A duplicated tab waits this long in vain. */
const RELOAD_PATIENCE_MS = 2000;
/** A restored workspace that has been on the screen this long does not crash the tab. */
const PROBATION_MS = 10_000;
const MOST_CRASHES = 2;
const STILL_SAVED = "It is still listed under Saved workspaces.";

/** Brings back this tab's workspace, or the latest that no tab has open. As the first work, it makes drops wait. */
export function restoreAtStart(): void {
  enqueue(async (work) => {
    work.announce("Restoring your work");
    try {
      // Storage that cannot be read holds nothing to restore. The first save says what is wrong with it.
      const slot = await unlessCancelled(work, chooseSlot()).catch(() => null);
      if (!slot) return;
      if (crashesOf(slot.id) < MOST_CRASHES) {
        await restore(work, slot);
        forgetHistory();
      } else {
        await slot.release();
        showMessage(`Your work was not restored, because the page stopped the last times that it was. ${STILL_SAVED}`);
      }
    } finally {
      useAutosave.setState({ isStarting: false });
      eraseUnfinished().catch(() => {});
    }
  });
}

/** Replaces the present work, which stays saved. */
export function openSaved(id: string): void {
  enqueue(async (work) => {
    work.announce("Opening a saved workspace");
    await restore(work, await claim(id));
  });
}

export async function deleteSaved(id: string): Promise<void> {
  await erase(await claim(id));
  localStorage.removeItem(crashKey(id));
  void saveNow();
}

async function claim(id: string): Promise<Slot> {
  const slot = new Slot(id);
  if (!(await slot.hold())) throw new InputError("That workspace is open in another tab.");
  return slot;
}

function erase(slot: Slot): Promise<void> {
  return slot.erase().finally(() => slot.release());
}

/** Gives a slot that is held. One that comes after Cancel is let go again. */
function unlessCancelled({ signal }: Work, choosing: Promise<Slot | null>): Promise<Slot | null> {
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => resolve(null));
    choosing.then((slot) => (signal.aborted ? slot?.release() : resolve(slot)), reject);
  });
}

async function chooseSlot(): Promise<Slot | null> {
  const own = ownId();
  const ownSlot = own === null ? null : new Slot(own);
  if (ownSlot && (await ownSlot.hold(RELOAD_PATIENCE_MS))) {
    if (ownSlot.savedAt !== undefined) return ownSlot;
    // The tab was empty, and stays so.
    await ownSlot.release();
    return null;
  }
  sessionStorage.removeItem(STORAGE_NAME);
  for (const { id } of await listSaved()) {
    const slot = new Slot(id);
    if (await slot.hold()) return slot;
  }
  return null;
}

async function restore(work: Work, slot: Slot): Promise<void> {
  // A crashed page can count nothing, so a crash is counted beforehand. Surviving, or leaving in good order, clears it.
  const acquit = (): void => localStorage.removeItem(crashKey(slot.id));
  localStorage.setItem(crashKey(slot.id), String(crashesOf(slot.id) + 1));
  window.addEventListener("pagehide", acquit);
  try {
    const content = await slot.load((fraction) => {
      work.signal.throwIfAborted();
      work.announce("Restoring your work", fraction);
    });
    resumeIn(slot, snapshotFrom(content));
    setTimeout(acquit, PROBATION_MS);
  } catch (error) {
    acquit();
    await slot.release();
    const cause = work.signal.aborted ? "" : `${causeText(error)} `;
    showMessage(`Your work was not restored. ${cause}${STILL_SAVED}`);
  }
}

function crashKey(id: string): string {
  return `${STORAGE_NAME} crashes ${id}`;
}

function crashesOf(id: string): number {
  return Number(localStorage.getItem(crashKey(id)));
}

/** A tab that crashed during its first save has left slices that no record refers to. */
async function eraseUnfinished(): Promise<void> {
  const database = await openDatabase();
  const recorded = await database.getAllKeys("workspaces");
  for (const id of new Set((await database.getAllKeys("slices")).map(([workspaceId]) => workspaceId))) {
    const slot = new Slot(id);
    if (recorded.includes(id) || !(await slot.hold())) continue;
    await (slot.savedAt === undefined ? erase(slot) : slot.release());
  }
}
