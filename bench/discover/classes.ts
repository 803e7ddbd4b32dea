import { quantile } from "../../src/core/arrays.ts";
import { serialContext } from "../../src/core/context.ts";
import { kMeans } from "../../src/core/features/k-means.ts";
import { createRandom } from "../../src/core/random.ts";
import type { Discovery, JobOptions } from "../../src/index.ts";
import type { WorkerPool } from "../../workers/pool.ts";
import { startBuiltWorkers } from "../programs.ts";
import { mean, printTable } from "../report.ts";
import { accuracyOf, firstClasses, generateScans, type LabelledSet, loadFolders, loadModelNet10 } from "./sets.ts";

const SEEDS = [0, 1, 2, 3, 4];
const SIZE_TRIES = 10;

async function discover(pool: WorkerPool, set: LabelledSet, options: JobOptions<"discover">): Promise<Discovery> {
  const given = { segmented: set.labels !== undefined, up: set.up, topics: set.classes, ...options };
  return (await pool.run("discover", { clouds: set.clouds }, given)).result;
}

/** The tightest of several k-means clusterings of the logarithms of each segment's height and width. */
async function clusterBySize({ segments, topics }: Discovery, seed: number): Promise<number[]> {
  const logs = segments.map(({ outline }) => {
    const heights = outline.filter((_, at) => at % 3 === 2);
    const radii = heights.map((_, point) => Math.hypot(outline[3 * point], outline[3 * point + 1]));
    return [quantile(heights, 1) - quantile(heights, 0), 2 * quantile(radii, 0.98)].map(Math.log);
  });
  const [low, high] = [0, 1].map((end) => quantile(logs.flat(), end));
  const rows = new Uint8Array(8 * logs.length).map(
    (_, at) => (255 * ((logs[at >> 3][at % 8] ?? low) - low)) / (high - low),
  );
  const random = createRandom(seed);
  let best = { spread: Infinity, labels: [0] };
  for (let attempt = 0; attempt < SIZE_TRIES; attempt++) {
    const { centers, labels } = await kMeans(rows, 8, topics, random, serialContext());
    const spread = rows.reduce((sum, value, at) => sum + (value - centers[8 * labels[at >> 3] + (at % 8)]) ** 2, 0);
    if (spread < best.spread) best = { spread, labels: Array.from(labels) };
  }
  return best.labels;
}

/** Generated scans differ from seed to seed too. */
async function loadSets(): Promise<((seed: number) => LabelledSet)[]> {
  const fixed = [
    await loadFolders("`lsood`, 20 a class", "lsood", "y", 20),
    await loadFolders("`lsood`, all 650", "lsood", "y"),
    await loadFolders("`tosca`", "tosca", "z"),
    loadModelNet10(20),
  ];
  return [
    ...fixed.map((set) => () => set),
    (seed) => generateScans(seed, 2, 12, 31),
    (seed) => generateScans(seed, 5, 39, 82),
  ];
}

export async function measureClasses(): Promise<void> {
  const pool = await startBuiltWorkers();
  const rows: string[][] = [];
  for (const setOf of await loadSets()) {
    const scores: number[][] = [];
    let title = "";
    for (const seed of SEEDS) {
      const set = setOf(seed);
      const found = await discover(pool, set, { seed });
      const unlevelled = await discover(pool, set, { seed, up: "none" });
      const published = await discover(pool, set, { seed, preset: "published", chains: 2 });
      const groupings = [found, found.hierarchical ?? found, { topicOfSegment: await clusterBySize(found, seed) }];
      scores.push([
        ...groupings.map(({ topicOfSegment }) => accuracyOf(set, found, topicOfSegment)),
        ...[unlevelled, published].map((other) => accuracyOf(set, other, other.topicOfSegment)),
      ]);
      title = `${set.title} (${set.classes})`;
    }
    rows.push([title, ...scores[0].map((_, column) => mean(scores.map((row) => row[column])).toFixed(3))]);
  }
  pool.close();
  printTable(
    "Accuracy of discovered classes, a mean of five seeds",
    ["Set (classes)", "Default", "Hierarchical", "Size alone", "Without an up axis", "Published recipe"],
    rows,
  );
}

/** On each whole set, and on its first few classes. */
export async function measureClassCounts(): Promise<void> {
  const pool = await startBuiltWorkers();
  const rows: string[][] = [];
  const errors: number[] = [];
  for (const setOf of await loadSets()) {
    const counts: number[] = [];
    for (const seed of SEEDS) {
      const set = setOf(seed);
      const count = async (part: LabelledSet): Promise<number> => {
        const { topics } = await discover(pool, part, { seed, topics: undefined });
        errors.push(topics - part.classes);
        return topics;
      };
      counts.push(await count(set));
      if (set.labels) await count(firstClasses(set, 2 + (seed % (set.classes - 2))));
      if (seed === SEEDS.at(-1)) rows.push([set.title, `${set.classes}`, counts.join(", ")]);
    }
  }
  pool.close();
  printTable("The automatic number of classes", ["Set", "Classes", "Found, by seed"], rows);
  const [near, exact] = [1, 0].map((slack) => errors.filter((error) => Math.abs(error) <= slack).length);
  console.log(`\nWith the subsets, it is within one in ${near} of ${errors.length} runs, and exact in ${exact}.`);
}
