import { type DBSchema, type IDBPDatabase, openDB } from "idb";

/** Copies of the app under different paths of one host share the browser's storage, and are told apart by this. */
export const STORAGE_NAME = `pointsight ${new URL(".", location.href).pathname}`;

/** What the list of saved workspaces shows. */
export interface Summary {
  /** Of the first few clouds and models. */
  readonly names: readonly string[];
  readonly clouds: number;
  readonly models: number;
  readonly bytes: number;
}

/** Every release lists these, so the members may be added to and never changed. */
export interface SavedWorkspace {
  readonly id: string;
  /** Milliseconds since 1970. */
  readonly savedAt: number;
  readonly summary: Summary;
  readonly manifest: string;
  /** For each array of the manifest, the key of its slices. */
  readonly arrayKeys: readonly string[];
}

export type SliceKey = [workspaceId: string, arrayKey: string, index: number];

interface Schema extends DBSchema {
  workspaces: { key: string; value: SavedWorkspace };
  slices: { key: SliceKey; value: Uint8Array };
}

export type Database = IDBPDatabase<Schema>;

/** Sends `lost` when the browser closes the database, as it does when the site's data is cleared. */
export const databaseEvents = new EventTarget();

let opening: Promise<Database> | undefined;

export function openDatabase(): Promise<Database> {
  const forget = (): void => {
    opening = undefined;
  };
  opening ??= openDB<Schema>(STORAGE_NAME, 1, {
    upgrade(database) {
      database.createObjectStore("workspaces", { keyPath: "id" });
      database.createObjectStore("slices");
    },
    // A later release wants to change the stores, and waits until every tab has let go.
    blocking(_, __, { target }) {
      (target as IDBDatabase).close();
      forget();
    },
    terminated() {
      forget();
      databaseEvents.dispatchEvent(new Event("lost"));
    },
  });
  opening.catch(forget);
  return opening;
}

/** The slices of a workspace, or of one of its arrays. A list sorts after every string and number. */
export function slicesUnder(...prefix: string[]): IDBKeyRange {
  return IDBKeyRange.bound(prefix, [...prefix, []]);
}

/** The most recent first. */
export async function listSaved(): Promise<SavedWorkspace[]> {
  return (await (await openDatabase()).getAll("workspaces")).sort((a, b) => b.savedAt - a.savedAt);
}

/** Waits for a transaction and its requests. One that the browser aborts rejects with the reason, such as the quota. */
export async function finish(
  transaction: { readonly done: Promise<void>; readonly error: DOMException | null; commit(): void },
  requests: readonly Promise<unknown>[],
): Promise<void> {
  // A page that is being closed gets no further turn in which to commit.
  transaction.commit();
  await Promise.all([transaction.done, ...requests]).catch((error) => Promise.reject(transaction.error ?? error));
}
