import { create } from "zustand";
import { startWorkers } from "../../workers/client.browser.ts";
import type { OptionDescription } from "../jobs/job.ts";
import type { JobInput, JobName, JobOptions, JobResult, Timed } from "../jobs/jobs.ts";
import { actionForWork, type RunningWork, whileRunning } from "./history/action.ts";
import { showFailure } from "./messages.ts";

export interface Activity {
  /** What the user asked for: "Training". */
  readonly title: string;
  /** What the job is doing now. */
  readonly stage: string;
  readonly fraction: number;
  readonly cancel: () => void;
}

export const useActivity = create<{ readonly activity: Activity | null }>(() => ({ activity: null }));

/** Something the user asked for. It may take several jobs, and Cancel stops them all. */
export interface Work {
  /** Aborted by Cancel, for waiting that is not a job's. */
  readonly signal: AbortSignal;
  /** Names what follows, and says which of several equal parts it is. Undo calls the work by its first title. */
  announce(title: string, part?: number, parts?: number): void;
  run<Name extends JobName>(
    name: Name,
    input: JobInput<Name>,
    options?: JobOptions<Name>,
    onPartial?: (result: unknown) => void,
  ): Promise<Timed<JobResult<Name>>>;
  /** Shows a failure and resolves to false, so that the work can go on. Cancelling still rejects. */
  attempt(action: () => Promise<unknown>): Promise<boolean>;
}

// Started with the page, so that the workers are ready by the time of the first drop.
const pool = startWorkers();
/** They come from a worker, which keeps the engine and its schemas out of the page's script. */
export const useOptionDescriptions = create<Partial<Record<JobName, readonly OptionDescription[]>>>(() => ({}));
pool.describeOptions().then(useOptionDescriptions.setState, (error) => showFailure("Starting", error));

let queue: Promise<void> = Promise.resolve();

/** Does the work once all earlier work has ended. Its changes are one step to undo. A failure becomes a message. */
export function enqueue(perform: (work: Work) => Promise<unknown>): void {
  const action = actionForWork();
  queue = queue.then(async () => {
    const controller = new AbortController();
    const running = { action, cancel: () => controller.abort(), jobs: 0 };
    const work = createWork(running, controller.signal);
    // Only cancelling gets past `attempt`, and the user needs no message about that.
    await whileRunning(running, () => work.attempt(() => perform(work))).catch(() => {});
    useActivity.setState({ activity: null });
  });
}

function createWork(running: RunningWork, signal: AbortSignal): Work {
  const { action, cancel } = running;
  let current = { title: "Working", part: 0, parts: 1 };
  const onProgress = (stage: string, fraction: number): void => {
    if (signal.aborted) return;
    const { title, part, parts } = current;
    useActivity.setState({ activity: { title, stage, fraction: (part + fraction) / parts, cancel } });
  };
  return {
    signal,
    announce(title, part = 0, parts = 1) {
      action.name ??= title;
      current = { title, part, parts };
      onProgress("", 0);
    },
    async run(name, input, options, onPartial) {
      const start = performance.now();
      // What a streamed result changes is the work's doing, though it is still waiting for the job.
      const stream = (partial: unknown): void => {
        running.jobs--;
        try {
          onPartial?.(partial);
        } finally {
          running.jobs++;
        }
      };
      running.jobs++;
      const timed = await pool
        .run(name, input, options, { onProgress, onPartial: stream, signal })
        .finally(() => running.jobs--);
      performance.measure(`job:${name}`, { start, end: performance.now(), detail: { ms: timed.ms } });
      return timed;
    },
    async attempt(action) {
      try {
        await action();
        return true;
      } catch (error) {
        signal.throwIfAborted();
        showFailure(current.title, error);
        return false;
      }
    },
  };
}
