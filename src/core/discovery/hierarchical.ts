import { concatenate } from "../arrays.ts";
import { type Context, defineStep } from "../context.ts";
import { type Histograms, intersectionDistances, pairIndex } from "./lda/corpus.ts";
import type { Linkage, Merge } from "./types.ts";

/** Their distances take 50 MB. */
export const MOST_CLUSTERED = 5000;

const distancesStep = defineStep("histogram distances", intersectionDistances);

/** Between every two documents, as `pairIndex` orders them. */
export async function measureDistances(histograms: Histograms, context: Context): Promise<Float32Array> {
  return concatenate(await context.map(distancesStep, histograms, { count: histograms.starts.length - 1, size: 128 }));
}

/** Lance and Williams: the distance from the union of two clusters to a third, from their distances and sizes. */
type Update = (
  first: number,
  second: number,
  between: number,
  sizes: readonly [first: number, second: number, third: number],
) => number;

const UPDATES: Record<Linkage, Update> = {
  single: (first, second) => Math.min(first, second),
  complete: (first, second) => Math.max(first, second),
  average: (first, second, _, [a, b]) => (a * first + b * second) / (a + b),
  ward: (first, second, between, [a, b, c]) =>
    Math.sqrt(((a + c) * first ** 2 + (b + c) * second ** 2 - c * between ** 2) / (a + b + c)),
};

/** All merges, nearest first. It follows chains of nearest neighbours, so it takes quadratic time. Spoils `distances`. */
export function clusterBottomUp(distances: Float32Array, count: number, linkage: Linkage): Merge[] {
  const sizes = new Uint32Array(count).fill(1);
  const found: Merge[] = [];
  const chain: number[] = [];
  while (found.length < count - 1) {
    if (chain.length === 0) chain.push(sizes.findIndex((size) => size > 0));
    const last = chain[chain.length - 1];
    const before = chain.at(-2);
    // A tie goes to the one before, or the chain would never end.
    let nearest = before ?? -1;
    let least = before === undefined ? Infinity : distances[pairIndex(last, before)];
    for (let other = 0; other < count; other++) {
      if (other === last || sizes[other] === 0 || distances[pairIndex(last, other)] >= least) continue;
      nearest = other;
      least = distances[pairIndex(last, other)];
    }
    if (nearest !== before) {
      chain.push(nearest);
      continue;
    }
    chain.length -= 2;
    found.push({ first: nearest, second: last, distance: least });
    for (let other = 0; other < count; other++) {
      if (other === last || other === nearest || sizes[other] === 0) continue;
      const kept = pairIndex(nearest, other);
      distances[kept] = UPDATES[linkage](distances[kept], distances[pairIndex(last, other)], least, [
        sizes[nearest],
        sizes[last],
        sizes[other],
      ]);
    }
    sizes[nearest] += sizes[last];
    sizes[last] = 0;
  }
  return numberClusters(
    found.sort((a, b) => a.distance - b.distance),
    count,
  );
}

/** From merges that name a member of each cluster to ones that name the clusters. */
function numberClusters(merges: readonly Merge[], count: number): Merge[] {
  const parents = new Int32Array(2 * count).fill(-1);
  const rootOf = (member: number): number => {
    let root = member;
    while (parents[root] >= 0) root = parents[root];
    return root;
  };
  return merges.map(({ first, second, distance }, index) => {
    const roots = [first, second].map(rootOf);
    for (const root of roots) parents[root] = count + index;
    return { first: roots[0], second: roots[1], distance };
  });
}

/** The cluster of each leaf when the last merges are undone to leave so many. */
export function cutTree(merges: readonly Merge[], clusters: number): number[] {
  const leaves = merges.length + 1;
  const clusterOfNode = new Int32Array(2 * leaves - 1);
  for (let index = merges.length - 1, made = 1; index >= 0; index--) {
    const { first, second } = merges[index];
    clusterOfNode[first] = clusterOfNode[leaves + index];
    clusterOfNode[second] = made < clusters ? made++ : clusterOfNode[first];
  }
  return Array.from(clusterOfNode.subarray(0, leaves));
}
