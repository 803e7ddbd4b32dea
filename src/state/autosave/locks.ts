import { STORAGE_NAME } from "./database.ts";

const PREFIX = `${STORAGE_NAME} `;

/**
 * Takes the right to write a saved workspace, and gives the function that gives it up. Null when another tab has it for
 * longer than `patienceMs`. The browser releases it when the tab closes or crashes.
 */
export function lockWorkspace(id: string, patienceMs = 0): Promise<(() => Promise<void>) | null> {
  const options = patienceMs > 0 ? { signal: AbortSignal.timeout(patienceMs) } : { ifAvailable: true };
  return new Promise((resolve, reject) => {
    const released: Promise<void> = navigator.locks
      .request(PREFIX + id, options, (lock) => {
        if (!lock) return resolve(null);
        return new Promise<void>((release) =>
          resolve(() => {
            release();
            return released;
          }),
        );
      })
      .then(
        () => {},
        (error) => (options.signal?.aborted ? resolve(null) : reject(error)),
      );
  });
}

/** The saved workspaces that tabs have open, this one included. */
export async function lockedIds(): Promise<string[]> {
  const { held = [] } = await navigator.locks.query();
  return held.flatMap(({ name }) => (name?.startsWith(PREFIX) ? [name.slice(PREFIX.length)] : []));
}
