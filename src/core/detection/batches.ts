import type { Context, Step } from "../context.ts";

/** Every range carries its step's whole list of items, so the lists are kept short. */
const ITEMS_PER_BATCH = 32;

/** Runs a step once for each item, which is then one worker's task. `context` is a `stage`, which names the progress. */
export async function mapEach<Shared, Item, Output>(
  step: Step<Shared & { items: readonly Item[] }, Output>,
  shared: Shared,
  items: readonly Item[],
  context: Context,
): Promise<Output[]> {
  const outputs: Output[] = [];
  for (let first = 0; first < items.length; first += ITEMS_PER_BATCH) {
    const batch = items.slice(first, first + ITEMS_PER_BATCH);
    const report = (fraction: number): void => context.progress("", (first + fraction * batch.length) / items.length);
    outputs.push(...(await context.map(step, { ...shared, items: batch }, { count: batch.length, size: 1 }, report)));
  }
  return outputs;
}

/** A context for the part of a job between two fractions of its progress, which names its own stages. */
export function portion(context: Context, from: number, to: number): Context {
  return { ...context, progress: (name, fraction) => context.progress(name, from + (to - from) * fraction) };
}
