import type { Random } from "../random.ts";

/** A uniform value from `low` up to `high`. */
export function between(random: Random, low: number, high: number): number {
  return low + (high - low) * random();
}
