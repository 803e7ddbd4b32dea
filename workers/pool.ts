import { type Remote, transfer, wrap } from "comlink";
import { InputError, UsageError } from "../src/core/errors.ts";
import type { JobInput, JobName, JobOptions, JobResult, Timed } from "../src/jobs/jobs.ts";
import { copyInSlices } from "./copy-input.ts";
import type { OptionDescriptions, Update, WorkerService } from "./service.ts";

/** Starts a worker that serves `port`, and returns the function that stops it. */
export type Spawn = (port: MessagePort, onFailure: (cause: string) => void) => () => void;

export interface RunControls {
  readonly onProgress?: (stage: string, fraction: number) => void;
  /** Gets the result so far, from jobs that stream one. */
  readonly onPartial?: (result: unknown) => void;
  /** Aborting rejects the run at once with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** More threads than this gain little, and each costs start-up time and memory. */
export const MAX_DEFAULT_THREADS = 8;

const OUT_OF_MEMORY = "There is not enough memory. Thin or crop the cloud, or close others.";

/** The job's worker and its step runners. A busy loop reads no messages, so they are stopped and replaced together. */
class Crew {
  readonly ready: Promise<Remote<WorkerService>>;
  /** Aborted when the workers are gone, with the reason. */
  readonly ended = new AbortController();

  constructor(spawn: Spawn, threads: number) {
    const hire = (): Remote<WorkerService> => {
      const { port1, port2 } = new MessageChannel();
      const stop = spawn(port2, (cause) => this.ended.abort(new Error(`A worker stopped: ${cause}`)));
      this.ended.signal.addEventListener("abort", () => {
        port1.close();
        stop();
      });
      return wrap<WorkerService>(port1);
    };
    const leader = hire();
    const channels = Array.from({ length: threads > 1 ? threads : 0 }, () => new MessageChannel());
    const leaderPorts = channels.map(({ port1 }) => port1);
    this.ready = Promise.all([
      leader.connectRunners(transfer(leaderPorts, leaderPorts)),
      ...channels.map(({ port2 }) => hire().serveSteps(transfer(port2, [port2]))),
    ]).then(() => leader);
  }
}

/** Long-lived workers that run one job at a time, in the order asked. They hold nothing between jobs. */
export class WorkerPool {
  private readonly hireCrew: () => Crew;
  private crew: Crew;
  private queue: Promise<unknown> = Promise.resolve();
  private closed = false;

  constructor(spawn: Spawn, threads: number) {
    this.hireCrew = () => new Crew(spawn, threads);
    this.crew = this.hireCrew();
  }

  run<Name extends JobName>(
    name: Name,
    input: JobInput<Name>,
    options?: JobOptions<Name>,
    controls: RunControls = {},
  ): Promise<Timed<JobResult<Name>>> {
    const turn = this.inTurn(() => this.runNow(name, input, options, controls));
    return unlessAborted(turn as Promise<Timed<JobResult<Name>>>, controls.signal);
  }

  /** Every job's options, for a page that builds forms without loading the engine. */
  describeOptions(): Promise<OptionDescriptions> {
    return this.inTurn(() => {
      const { ready, ended } = this.crew;
      return unlessAborted(
        ready.then((leader) => leader.describeOptions()),
        ended.signal,
      );
    });
  }

  /** Resolves when the workers have loaded. There is no need to wait for it before `run`. */
  async started(): Promise<void> {
    await this.crew.ready;
  }

  /** Stops the workers. Unfinished runs are rejected. */
  close(): void {
    this.closed = true;
    this.crew.ended.abort(new Error("The workers were closed."));
  }

  private inTurn<Value>(action: () => Promise<Value>): Promise<Value> {
    const turn = this.queue.then(action);
    this.queue = turn.catch(() => {});
    return turn;
  }

  private async runNow(
    name: JobName,
    input: JobInput<JobName>,
    options: JobOptions<JobName> | undefined,
    { onProgress, onPartial, signal }: RunControls,
  ): Promise<Timed<unknown>> {
    signal?.throwIfAborted();
    this.replaceEndedCrew();
    const { ready, ended } = this.crew;
    const cancel = (): void => ended.abort(signal?.reason);
    signal?.addEventListener("abort", cancel);
    const { port1: updatesIn, port2: updatesOut } = new MessageChannel();
    updatesIn.onmessage = ({ data }: MessageEvent<Update>) =>
      "partial" in data ? onPartial?.(data.partial) : onProgress?.(data.stage, data.fraction);
    try {
      const running = Promise.all([ready, copyInSlices(input, ended.signal)]).then(([leader, { copy, buffers }]) =>
        leader.run(name, copy, options, transfer(updatesOut, [updatesOut, ...buffers])),
      );
      return await unlessAborted(running, ended.signal);
    } catch (error) {
      // WebAssembly memory never shrinks, so only new workers give it back.
      if (isOutOfMemory(error)) ended.abort(new Error(OUT_OF_MEMORY, { cause: error }));
      throw isOutOfMemory(error) ? ended.signal.reason : restoreErrorClass(error);
    } finally {
      updatesIn.onmessage = null;
      updatesIn.close();
      signal?.removeEventListener("abort", cancel);
      if (signal?.aborted) this.replaceEndedCrew();
    }
  }

  private replaceEndedCrew(): void {
    if (this.crew.ended.signal.aborted && !this.closed) this.crew = this.hireCrew();
  }
}

function unlessAborted<Value>(promise: Promise<Value>, signal?: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

/** Engines have no one error for it. */
function isOutOfMemory(error: unknown): boolean {
  const isFromEngine = error instanceof Error && /^(Range|Internal|DataClone)Error$/.test(error.name);
  return isFromEngine && /allocation failed|memory/i.test(error.message);
}

/** Errors lose their class between threads, and keep only its name. */
function restoreErrorClass(error: unknown): unknown {
  if (!(error instanceof Error)) return error;
  if (error.name === "InputError") return new InputError(error.message);
  return error.name === "UsageError" ? new UsageError(error.message) : error;
}
