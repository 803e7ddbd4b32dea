import { toStoredForm, totalBytes } from "../../core/project/stored-form.ts";
import { contentOf, type Snapshot } from "../history/snapshot.ts";
import { findCloud, holdsOnlyExample, isEmptyWorkspace, settleWorkspace } from "../workspace.ts";
import { Slot, type SummedUpForm } from "./slot.ts";
import { isQuotaError } from "./status.ts";

const NAMES_IN_SUMMARY = 3;

function formOf(snapshot: Snapshot): SummedUpForm {
  const form = toStoredForm(contentOf(snapshot));
  const { clouds, learning, completions } = snapshot.workspace;
  const models = [...snapshot.workspace.models, ...learning.entries.map(({ weights }) => weights)];
  const names = [
    ...clouds.map(({ cloud }) => cloud.name),
    ...models.map(({ name }) => name),
    ...(completions.samples ? [`Samples of ${completions.samples.className}`] : []),
  ].slice(0, NAMES_IN_SUMMARY);
  return { ...form, summary: { names, clouds: clouds.length, models: models.length, bytes: totalBytes(form.arrays) } };
}

/** Keeps the snapshots of one lineage in one slot. */
export class Keeper {
  slot: Slot;
  /** What the slot holds, while this tab has it. */
  saved?: Snapshot;
  /** The last save failed for want of room. */
  private isFull = false;

  constructor(slot = new Slot(), saved?: Snapshot) {
    this.slot = slot;
    this.saved = saved;
  }

  /** Undo can bring back work that was left. If another tab has had its slot since, that is theirs now. */
  async hold(): Promise<void> {
    const { slot } = this;
    const { savedAt } = slot;
    if (slot.isHeld || ((await slot.hold()) && slot.savedAt === savedAt)) return;
    await slot.release();
    this.slot = new Slot();
    await this.slot.hold();
  }

  async save(snapshot: Snapshot, isOutdated?: () => boolean): Promise<boolean> {
    try {
      if (this.isFull) await this.makeRoom(snapshot);
      const isDone = await this.write(snapshot, isOutdated);
      if (isDone) this.isFull = false;
      return isDone;
    } catch (error) {
      this.isFull = isQuotaError(error);
      throw error;
    }
  }

  /** Stores the last snapshot of a lineage, unless it is only the example, and leaves it for any tab to open. */
  async leave(snapshot: Snapshot): Promise<void> {
    try {
      await (holdsOnlyExample(snapshot.workspace) ? this.slot.erase() : this.save(snapshot));
    } finally {
      this.saved = undefined;
      await this.slot.release();
    }
  }

  private async write(snapshot: Snapshot, isOutdated?: () => boolean): Promise<boolean> {
    const isEmpty = isEmptyWorkspace(snapshot.workspace);
    if (isEmpty) await this.slot.erase();
    else if (!(await this.slot.save(formOf(snapshot), isOutdated))) return false;
    this.saved = isEmpty ? undefined : snapshot;
    return true;
  }

  /**
   * Old arrays stay until the new ones are written, so removing a cloud would never make room for them. This stores the
   * removal first, where that frees enough for the rest.
   */
  private async makeRoom(snapshot: Snapshot): Promise<void> {
    await this.slot.recount();
    const { saved } = this;
    if (!saved) return;
    const clouds = saved.workspace.clouds.filter(({ id }) => findCloud(snapshot.workspace, id));
    const reduced = { ...saved, workspace: settleWorkspace({ ...saved.workspace, clouds }) };
    const freed = formOf(saved).summary.bytes - formOf(reduced).summary.bytes;
    if (freed > 0 && freed >= this.slot.missingBytes(formOf(snapshot).arrays)) await this.write(reduced);
  }
}
