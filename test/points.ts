import { createRandom } from "../src/core/random.ts";

/** `count` points as [x, y, z], in doubles, each made by `place` from a seeded stream. */
export function randomPoints(count, place, seed = 1) {
  const random = createRandom(seed);
  return Array.from({ length: count }, () => place(random));
}
