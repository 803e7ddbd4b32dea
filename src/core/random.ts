import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** Returns the next number of a seeded stream, uniform in [0, 1). */
export type Random = () => number;

export function createRandom(seed: number): Random {
  const generator = xoroshiro128plus(seed);
  // The first outputs of nearby seeds are alike; a jump separates them.
  generator.jump();
  return () => uniformFloat64(generator);
}

/** A standard normal value, by the Box-Muller transform. */
export function gaussian(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

/** The numbers from 0 up to `count` in a uniformly random order. */
export function shuffledIndices(count: number, random: Random): Uint32Array {
  const indices = new Uint32Array(count);
  for (let index = 1; index < count; index++) {
    const place = Math.floor((index + 1) * random());
    indices[index] = indices[place];
    indices[place] = index;
  }
  return indices;
}
