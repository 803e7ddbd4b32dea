import { type StoredForm, toStoredForm, totalBytes } from "../../core/project/stored-form.ts";
import { contentOf, type Session } from "../history/session.ts";
import { findCloud, holdsOnlyExample, isEmptyWorkspace, settleWorkspace } from "../workspace.ts";
import type { Summary } from "./database.ts";
import { Slot } from "./slot.ts";
import { isQuotaError } from "./status.ts";

const NAMES_IN_SUMMARY = 3;

function prepare(session: Session): [form: StoredForm, summary: Summary] {
  const form = toStoredForm(contentOf(session));
  const { clouds, models } = session.workspace;
  const names = [...clouds.map(({ cloud }) => cloud.name), ...models.map(({ name }) => name)].slice(
    0,
    NAMES_IN_SUMMARY,
  );
  return [form, { names, clouds: clouds.length, models: models.length, bytes: totalBytes(form.arrays) }];
}

/** Keeps the sessions of one lineage in one slot. */
export class Keeper {
  slot: Slot;
  /** What the slot holds, while this tab has it. */
  saved?: Session;

  constructor(slot = new Slot(), saved?: Session) {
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

  async save(session: Session, isOutdated?: () => boolean): Promise<boolean> {
    if (isEmptyWorkspace(session.workspace)) {
      await this.slot.erase();
      this.saved = undefined;
      return true;
    }
    const [form, summary] = prepare(session);
    const isDone = await this.slot.save(form, summary, isOutdated).catch(async (error) => {
      if (!isQuotaError(error) || !(await this.makeRoom(session, form))) throw error;
      return this.slot.save(form, summary, isOutdated);
    });
    if (isDone) this.saved = session;
    return isDone;
  }

  /** Stores the last session of a lineage, unless it is only the example, and leaves it for any tab to open. */
  async leave(session: Session): Promise<void> {
    try {
      await (holdsOnlyExample(session.workspace) ? this.slot.erase() : this.save(session));
    } finally {
      this.saved = undefined;
      await this.slot.release();
    }
  }

  /**
   * Old arrays stay until the new ones are written, so removing a cloud would never make room for them. This stores the
   * removal first, where that frees enough for the rest.
   */
  private async makeRoom({ workspace }: Session, { arrays }: StoredForm): Promise<boolean> {
    if (!this.saved) return false;
    const before = this.saved.workspace;
    const clouds = before.clouds.filter(({ id }) => findCloud(workspace, id));
    const reduced = { ...this.saved, workspace: settleWorkspace({ ...before, clouds }) };
    const [form, summary] = prepare(reduced);
    const freed = prepare(this.saved)[1].bytes - summary.bytes;
    if (freed === 0 || freed < this.slot.missingBytes(arrays)) return false;
    await this.slot.save(form, summary);
    this.saved = reduced;
    return true;
  }
}
