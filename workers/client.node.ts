import { availableParallelism } from "node:os";
import { type TransferListItem, Worker } from "node:worker_threads";
import { MAX_DEFAULT_THREADS, WorkerPool } from "./pool.ts";

export type { RunControls, WorkerPool } from "./pool.ts";

/** The build writes this file beside the one that holds this code. */
const WORKER_FILE = "./worker.js";

/** Starts worker threads for jobs. They keep the process alive until `close()` is called. */
export function startWorkers(threads = Math.min(availableParallelism(), MAX_DEFAULT_THREADS)): WorkerPool {
  return new WorkerPool((port, onFailure) => {
    const worker = new Worker(new URL(WORKER_FILE, import.meta.url), {
      workerData: port,
      transferList: [port as unknown as TransferListItem],
      // Flags meant for the caller's script, such as --input-type, would stop the worker from loading.
      execArgv: [],
    });
    worker.on("error", ({ message }) => onFailure(message));
    return () => void worker.terminate();
  }, threads);
}
