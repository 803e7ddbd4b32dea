import { MAX_DEFAULT_THREADS, WorkerPool } from "./pool.ts";

export type { RunControls, WorkerPool } from "./pool.ts";

export function startWorkers(threads = Math.min(navigator.hardwareConcurrency, MAX_DEFAULT_THREADS)): WorkerPool {
  return new WorkerPool((port, onFailure) => {
    const worker = new Worker(new URL("./worker.browser.ts", import.meta.url), { type: "module" });
    worker.onerror = ({ message }) => onFailure(message ?? "its script could not be loaded");
    worker.onmessage = ({ data: lockName }) =>
      navigator.locks.request(lockName, () => onFailure("the browser ended it, perhaps for want of memory"));
    worker.postMessage(null, [port]);
    return () => worker.terminate();
  }, threads);
}
