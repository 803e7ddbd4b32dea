import {
  allocateArray,
  damaged,
  fromStoredForm,
  parseManifest,
  type StoredArray,
  type StoredForm,
  totalBytes,
} from "../../core/project/stored-form.ts";
import { newId } from "../workspace.ts";
import { type Database, finish, openDatabase, type SavedWorkspace, type Summary, slicesUnder } from "./database.ts";
import { lockWorkspace } from "./locks.ts";
import { inBatches, inOwnBuffer, type Slice, slicesOf } from "./slices.ts";

export interface SummedUpForm extends StoredForm {
  readonly summary: Summary;
}

/**
 * One saved workspace, which this tab alone may write while it holds the lock. An array is written once, in slices, and
 * the record that refers to it last of all, so a crash leaves the earlier record and its arrays whole.
 */
export class Slot {
  readonly id: string;
  private unlock: (() => Promise<void>) | null = null;
  private database?: Database;
  private record?: SavedWorkspace;
  private readonly arrayKeys = new WeakMap<StoredArray, string>();
  /** How many slices of each array are stored. They are written in order. */
  private readonly stored = new Map<string, number>();

  constructor(id = newId()) {
    this.id = id;
  }

  get savedAt(): number | undefined {
    return this.record?.savedAt;
  }

  get isHeld(): boolean {
    return this.unlock !== null;
  }

  /** False when another tab has it. */
  async hold(patienceMs?: number): Promise<boolean> {
    await openDatabase();
    this.unlock ??= await lockWorkspace(this.id, patienceMs);
    if (this.isHeld) await this.connect();
    return this.isHeld;
  }

  async release(): Promise<void> {
    const { unlock } = this;
    this.unlock = null;
    this.database = undefined;
    await unlock?.();
  }

  async load(onProgress: (fraction: number) => void): Promise<unknown> {
    const database = await this.connect();
    if (!this.record) throw damaged("it is no longer stored");
    const { arrayKeys } = this.record;
    const manifest = parseManifest(this.record.manifest);
    const arrays = manifest.arrays.map(allocateArray);
    const batches = inBatches(arrays.flatMap((array, index) => slicesOf(array, arrayKeys[index])));
    for (const [done, batch] of batches.entries()) {
      onProgress(done / batches.length);
      const { store } = database.transaction("slices");
      const values = await Promise.all(batch.map(({ arrayKey, index }) => store.get([this.id, arrayKey, index])));
      for (const [at, { bytes }] of batch.entries()) {
        const value = values[at];
        if (value?.length !== bytes.length) throw damaged("the browser has lost a part of it");
        bytes.set(value);
      }
    }
    for (const [index, array] of arrays.entries()) this.arrayKeys.set(array, arrayKeys[index]);
    return fromStoredForm(manifest, arrays);
  }

  /** The bytes of these arrays that have yet to be written. */
  missingBytes(arrays: readonly StoredArray[]): number {
    return totalBytes(this.missingSlices(arrays).map(({ bytes }) => bytes));
  }

  /** Gives up between two batches once `isOutdated`. What it has written by then serves the next save. */
  async save({ manifest, arrays, summary }: SummedUpForm, isOutdated = (): boolean => false): Promise<boolean> {
    const database = await this.connect();
    const arrayKeys = arrays.map((array) => this.keyOf(array));
    // The remains of an unfinished save go first, since they may take the room that this one needs.
    const remains = this.storedBesides([...arrayKeys, ...(this.record?.arrayKeys ?? [])]);
    if (remains.length > 0) await this.commit(database, remains);
    for (const batch of inBatches(this.missingSlices(arrays))) {
      if (isOutdated()) return false;
      const transaction = database.transaction("slices", "readwrite");
      const puts = batch.map(({ arrayKey, index, bytes }) =>
        transaction.store.put(inOwnBuffer(bytes), [this.id, arrayKey, index]),
      );
      await finish(transaction, puts);
      for (const { arrayKey, index } of batch) this.stored.set(arrayKey, index + 1);
    }
    const record = { id: this.id, savedAt: Date.now(), summary, manifest, arrayKeys };
    await this.commit(database, this.storedBesides(arrayKeys), record);
    return true;
  }

  /** Chromium may go on counting the bytes of a refused write against the quota until the next commit, so this makes one. */
  async recount(): Promise<void> {
    await this.commit(await this.connect(), [newId()]);
  }

  async erase(): Promise<void> {
    const transaction = (await this.connect()).transaction(["workspaces", "slices"], "readwrite");
    await finish(transaction, [
      transaction.objectStore("workspaces").delete(this.id),
      transaction.objectStore("slices").delete(slicesUnder(this.id)),
    ]);
    this.record = undefined;
    this.stored.clear();
  }

  /** Learns what is stored, unless this connection has been used ever since the lock was taken. */
  private async connect(): Promise<Database> {
    const database = await openDatabase();
    if (database === this.database) return database;
    this.record = await database.get("workspaces", this.id);
    this.stored.clear();
    for (const [, arrayKey, index] of await database.getAllKeys("slices", slicesUnder(this.id))) {
      this.stored.set(arrayKey, index + 1);
    }
    this.database = database;
    return database;
  }

  private async commit(database: Database, unusedKeys: readonly string[], record?: SavedWorkspace): Promise<void> {
    const transaction = database.transaction(["workspaces", "slices"], "readwrite");
    await finish(transaction, [
      ...unusedKeys.map((key) => transaction.objectStore("slices").delete(slicesUnder(this.id, key))),
      ...(record ? [transaction.objectStore("workspaces").put(record)] : []),
    ]);
    for (const key of unusedKeys) this.stored.delete(key);
    this.record = record ?? this.record;
  }

  private keyOf(array: StoredArray): string {
    const key = this.arrayKeys.get(array) ?? newId();
    this.arrayKeys.set(array, key);
    return key;
  }

  private missingSlices(arrays: readonly StoredArray[]): Slice[] {
    return arrays.flatMap((array) => {
      const key = this.keyOf(array);
      return slicesOf(array, key).slice(this.stored.get(key));
    });
  }

  private storedBesides(keys: readonly string[]): string[] {
    const used = new Set(keys);
    return [...this.stored.keys()].filter((key) => !used.has(key));
  }
}
