import { type Remote, transfer } from "comlink";
import type { NumberArray } from "../src/core/arrays.ts";
import { type Context, findStep, listRanges, serialContext } from "../src/core/context.ts";
import { mapLeaves, movableBuffers, shareIfAllowed } from "./buffers.ts";

/**
 * Runs ranges of parallel steps for the job's worker. It keeps the arrays it is sent until the job ends, so an input
 * names them by number. The numbers travel as bigints, which no step's input holds otherwise.
 */
export class StepRunner {
  private readonly arrays = new Map<bigint, ArrayBufferView>();

  async run(
    name: string,
    input: unknown,
    newArrays: Map<bigint, ArrayBufferView>,
    start: number,
    end: number,
  ): Promise<{ output: unknown }> {
    for (const [id, array] of newArrays) this.arrays.set(id, array);
    const wholeInput = mapLeaves(input, (leaf) => (typeof leaf === "bigint" ? this.arrays.get(leaf) : leaf));
    const output = await findStep(name).run(wholeInput, start, end);
    return transfer({ output }, movableBuffers(output));
  }

  forget(): void {
    this.arrays.clear();
  }
}

/** A runner has its next range waiting while it works, so it never idles for a message. */
const RANGES_IN_FLIGHT = 2;

/**
 * Until the runners have compiled the engine, brief steps are done sooner without them. They get their first work with
 * a longer step, or once so much time has gone to brief ones that more are likely to follow.
 */
let patienceMs = 100;

/** `Context.map` over the runners, for the length of one job. */
export function createParallelMap(runners: readonly Remote<StepRunner>[]): Context["map"] {
  const known = new WeakMap<ArrayBufferView, { id: bigint; array: ArrayBufferView }>();
  const sentIds = runners.map(() => new Set<bigint>());
  let nextId = 0n;

  return async (step, input, ranges, onRange) => {
    const list = listRanges(ranges);
    if (list.length <= 1) return serialContext().map(step, input, ranges, onRange);
    if (ranges.isBrief && patienceMs > 0) {
      const began = performance.now();
      const outputs = await serialContext().map(step, input, ranges, onRange);
      patienceMs -= performance.now() - began;
      return outputs;
    }
    patienceMs = 0;
    const arrays = new Map<bigint, ArrayBufferView>();
    const numberedInput = mapLeaves(input, (leaf) => {
      if (!ArrayBuffer.isView(leaf)) return leaf;
      const entry = known.get(leaf) ?? { id: nextId++, array: shareIfAllowed(leaf as NumberArray) };
      known.set(leaf, entry);
      arrays.set(entry.id, entry.array);
      return entry.id;
    });
    const outputs = new Array(list.length);
    let started = 0;
    let finished = 0;

    async function runOn(runner: number, range: number): Promise<void> {
      const newArrays = new Map([...arrays].filter(([id]) => !sentIds[runner].has(id)));
      for (const id of newArrays.keys()) sentIds[runner].add(id);
      const reply = await runners[runner].run(step.name, numberedInput, newArrays, ...list[range]);
      finish(range, reply.output);
    }

    function finish(range: number, output: unknown): void {
      outputs[range] = output;
      onRange?.(++finished / list.length);
    }

    async function feed(runner: number): Promise<void> {
      while (started < list.length) await runOn(runner, started++);
    }

    /** This worker takes a runner's place: it has the code compiled and the input at hand, and would only wait. */
    async function dealOut(): Promise<void> {
      const isOwn = (range: number): boolean => range % runners.length === 0;
      const indices = [...list.keys()];
      const sent = indices.filter((range) => !isOwn(range)).map((range) => runOn(range % runners.length, range));
      const runOwn = async (): Promise<void> => {
        for (const range of indices.filter(isOwn)) finish(range, await step.run(input, ...list[range]));
      };
      await Promise.all([...sent, runOwn()]);
    }

    if (ranges.isBrief) await dealOut();
    else
      await Promise.all(
        Array.from({ length: RANGES_IN_FLIGHT * runners.length }, (_, lane) => feed(lane % runners.length)),
      );
    return outputs;
  };
}
