import { expose, type Remote, transfer, wrap } from "comlink";
import { serialContext } from "../src/core/context.ts";
import { type JobInput, type JobName, type JobOptions, runJob, type Timed } from "../src/jobs/jobs.ts";
import { movableBuffers } from "./buffers.ts";
import { createParallelMap, StepRunner } from "./steps.ts";

const PROGRESS_INTERVAL_MS = 50;

/** What every worker offers the pool. One worker runs the job; the others run its parallel steps. */
export class WorkerService {
  private runners: Remote<StepRunner>[] = [];

  serveSteps(port: MessagePort): void {
    expose(new StepRunner(), port);
  }

  connectRunners(ports: MessagePort[]): void {
    this.runners = ports.map((port) => wrap<StepRunner>(port));
  }

  /** Posts `[stage, fraction]` to `progressPort` while it runs. */
  async run(
    name: JobName,
    input: JobInput<JobName>,
    options: JobOptions<JobName> | undefined,
    progressPort: MessagePort,
  ): Promise<Timed<unknown>> {
    let last = { stage: "", time: 0 };
    const progress = (stage: string, fraction: number): void => {
      const time = performance.now();
      if (stage === last.stage && time - last.time < PROGRESS_INTERVAL_MS) return;
      last = { stage, time };
      progressPort.postMessage([stage, fraction]);
    };
    const context =
      this.runners.length > 0 ? { progress, map: createParallelMap(this.runners) } : serialContext(progress);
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
