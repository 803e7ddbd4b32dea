/**
 * A pure function over the items `start` (included) to `end` (excluded) of its input, which any worker can run.
 * Typed arrays in its output are moved between threads, so they must be new ones.
 */
export interface Step<Input, Output> {
  readonly name: string;
  run(input: Input, start: number, end: number): Output | Promise<Output>;
}

/** Items 0 to `count`, cut into ranges of `size`. The size never depends on the number of workers. */
export interface Ranges {
  readonly count: number;
  readonly size: number;
  /** All the ranges together take about as long as compiling the step does. */
  readonly isBrief?: boolean;
}

/** What a computation gets from its surroundings. */
export interface Context {
  /** Reports the current stage, in the user's words, and the fraction of the whole job that is done. */
  progress(stage: string, fraction: number): void;
  /** Streams the result so far. Updates that follow each other closely may be dropped. */
  partial(result: unknown): void;
  /**
   * Runs a step over every range and returns the outputs in range order. Typed arrays in `input` reach each worker
   * once a job, so they must not change afterwards. `onRange` gets the fraction of the ranges that are done.
   */
  map<Input, Output>(
    step: Step<Input, Output>,
    input: Input,
    ranges: Ranges,
    onRange?: (fraction: number) => void,
  ): Promise<Output[]>;
}

const stepsByName = new Map<string, Step<unknown, unknown>>();

export function defineStep<Input, Output>(name: string, run: Step<Input, Output>["run"]): Step<Input, Output> {
  const step = { name, run };
  stepsByName.set(name, step);
  return step;
}

export function findStep(name: string): Step<unknown, unknown> {
  const step = stepsByName.get(name);
  if (!step) throw new Error(`No step is named "${name}".`);
  return step;
}

export function listRanges({ count, size }: Ranges): [start: number, end: number][] {
  return Array.from({ length: Math.ceil(count / size) }, (_, index) => [
    index * size,
    Math.min(count, (index + 1) * size),
  ]);
}

/** Runs everything on the calling thread. */
export function serialContext(progress: Context["progress"] = () => {}): Context {
  return {
    progress,
    partial() {},
    async map(step, input, ranges, onRange) {
      const outputs = [];
      for (const [start, end] of listRanges(ranges)) {
        outputs.push(await step.run(input, start, end));
        onRange?.(end / ranges.count);
      }
      return outputs;
    },
  };
}

/** A context for the part of a job between two fractions of its progress. Its parallel steps advance that part. */
export function stage(context: Context, name: string, from: number, to: number): Context {
  const advance = (fraction: number): void => context.progress(name, from + (to - from) * fraction);
  advance(0);
  return {
    progress: (_, fraction) => advance(fraction),
    partial: context.partial,
    map: (step, input, ranges, onRange = advance) => context.map(step, input, ranges, onRange),
  };
}
