import { concatenate, gatherRows } from "../arrays.ts";
import { type Context, defineStep } from "../context.ts";
import type { Random } from "../random.ts";
import { nearestRows } from "./nearest-rows.ts";

export interface Clustering {
  /** One row for each cluster. There are fewer than were asked for when the data has too few distinct rows. */
  readonly centers: Uint8Array;
  /** The nearest centre of each row. */
  readonly labels: Int32Array;
}

const MAX_ROUNDS = 8;
/** Centres are fitted to a sample of this many rows each; more rows barely move them. */
const SAMPLE_PER_CLUSTER = 48;
/** Seeds are drawn in this many batches. */
const SEEDING_BATCHES = 16;
const ROWS_PER_RANGE = 1024;

const assignStep = defineStep(
  "k-means",
  ({ rows, centers, width }: { rows: Uint8Array; centers: Uint8Array; width: number }, start, end) =>
    nearestRows(rows.subarray(start * width, end * width), centers, width, 1),
);

async function assign(
  rows: Uint8Array,
  centers: Uint8Array,
  width: number,
  context: Context,
): Promise<{ labels: Int32Array; squared: Int32Array }> {
  const ranges = { count: rows.length / width, size: ROWS_PER_RANGE };
  const parts = await context.map(assignStep, { rows, centers, width }, ranges, () => {});
  return {
    labels: concatenate(parts.map((part) => part.indices)),
    squared: concatenate(parts.map((part) => part.squaredDistances)),
  };
}

/** Clusters rows of `width` bytes by Lloyd's rounds from k-means++ seeds. All sums are whole numbers, and so exact. */
export async function kMeans(
  rows: Uint8Array,
  width: number,
  clusters: number,
  random: Random,
  context: Context,
): Promise<Clustering> {
  const count = rows.length / width;
  const sampleSize = Math.min(count, SAMPLE_PER_CLUSTER * clusters);
  const picks = new Uint32Array(sampleSize).map((_, pick) => ((pick + random()) * count) / sampleSize);
  const sample = sampleSize === count ? rows : gatherRows(rows, width, picks);
  let centers = await chooseSeeds(sample, width, clusters, random, context);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    context.progress("Learning visual words", (round + 1) / (MAX_ROUNDS + 2));
    const moved = averageClusters(sample, width, (await assign(sample, centers, width, context)).labels, centers);
    if (moved.every((value, index) => value === centers[index])) break;
    centers = moved;
  }
  return { centers, labels: (await assign(rows, centers, width, context)).labels };
}

/** Draws rows with a chance in proportion to their squared distance from the seeds of earlier batches. */
async function chooseSeeds(
  rows: Uint8Array,
  width: number,
  clusters: number,
  random: Random,
  context: Context,
): Promise<Uint8Array> {
  const count = rows.length / width;
  const leastSquared = new Int32Array(count).fill(2 ** 31 - 1);
  const seeds: number[] = [];
  let batch = [Math.floor(random() * count)];
  while (batch.length > 0) {
    seeds.push(...batch);
    const { squared } = await assign(rows, gatherRows(rows, width, batch), width, context);
    let total = 0;
    for (let row = 0; row < count; row++) {
      leastSquared[row] = Math.min(leastSquared[row], squared[row]);
      total += leastSquared[row];
    }
    const batchSize = Math.min(clusters - seeds.length, Math.ceil(clusters / SEEDING_BATCHES));
    const draws = Float64Array.from({ length: batchSize }, () => random() * total).sort();
    batch = [];
    for (let row = 0, draw = 0, reached = 0; row < count && draw < draws.length; row++) {
      reached += leastSquared[row];
      if (draws[draw] < reached) batch.push(row);
      while (draw < draws.length && draws[draw] < reached) draw++;
    }
  }
  return gatherRows(rows, width, seeds);
}

/** The rounded mean of each cluster. An empty one keeps its centre. */
function averageClusters(rows: Uint8Array, width: number, labels: Int32Array, centers: Uint8Array): Uint8Array {
  const sums = new Uint32Array(centers.length);
  const sizes = new Uint32Array(centers.length / width);
  for (let row = 0; row < labels.length; row++) {
    sizes[labels[row]]++;
    for (let from = row * width, to = labels[row] * width, stop = from + width; from < stop; from++)
      sums[to++] += rows[from];
  }
  const means = centers.slice();
  for (let cluster = 0; cluster < sizes.length; cluster++) {
    if (sizes[cluster] === 0) continue;
    for (let at = cluster * width; at < (cluster + 1) * width; at++) means[at] = Math.round(sums[at] / sizes[cluster]);
  }
  return means;
}
