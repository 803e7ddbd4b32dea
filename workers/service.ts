import { expose, type Remote, transfer, wrap } from "comlink";
import { type Context, serialContext } from "../src/core/context.ts";
import { describeOptions, type OptionDescription } from "../src/jobs/job.ts";
import { JOBS, type JobInput, type JobName, type JobOptions, runJob, type Timed } from "../src/jobs/jobs.ts";
import { movableBuffers } from "./buffers.ts";
import { createParallelMap, StepRunner } from "./steps.ts";

const UPDATE_INTERVAL_MS = 50;

export type Update = { readonly stage: string; readonly fraction: number } | { readonly partial: unknown };

export type OptionDescriptions = Readonly<Record<JobName, readonly OptionDescription[]>>;

/** What every worker offers the pool. One worker runs the job; the others run its parallel steps. */
export class WorkerService {
  private runners: Remote<StepRunner>[] = [];

  serveSteps(port: MessagePort): void {
    expose(new StepRunner(), port);
  }

  connectRunners(ports: MessagePort[]): void {
    this.runners = ports.map((port) => wrap<StepRunner>(port));
  }

  describeOptions(): OptionDescriptions {
    const entries = Object.entries(JOBS).map(([name, { options }]) => [name, describeOptions(options)]);
    return Object.fromEntries(entries);
  }

  /** Posts updates to `updatePort` while it runs. */
  async run(
    name: JobName,
    input: JobInput<JobName>,
    options: JobOptions<JobName> | undefined,
    updatePort: MessagePort,
  ): Promise<Timed<unknown>> {
    let last = { stage: "", time: 0 };
    let lastPartialTime = -Infinity;
    const post = (update: Update, moved: ArrayBuffer[] = []): void => updatePort.postMessage(update, moved);
    const context: Context = {
      progress(stage, fraction) {
        const time = performance.now();
        if (stage === last.stage && time - last.time < UPDATE_INTERVAL_MS) return;
        last = { stage, time };
        post({ stage, fraction });
      },
      partial(partial) {
        if (performance.now() - lastPartialTime < UPDATE_INTERVAL_MS) return;
        lastPartialTime = performance.now();
        // A posted array would be copied again on the page's thread, and a moved one is not.
        const copy = structuredClone(partial);
        post({ partial: copy }, movableBuffers(copy));
      },
      map: this.runners.length > 0 ? createParallelMap(this.runners) : serialContext().map,
    };
    try {
      const timed = await runJob(name, input, options, context);
      return transfer(timed, movableBuffers(timed.result));
    } finally {
      for (const runner of this.runners) void runner.forget();
    }
  }
}

export function serve(port: MessagePort): void {
  expose(new WorkerService(), port);
}
