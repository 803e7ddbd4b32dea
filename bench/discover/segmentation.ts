import { findApartObjects, scoreSegmentation } from "../../src/core/segmentation/score.ts";
import { type SegmentationOptions, segmentScene } from "../../src/core/segmentation/segment.ts";
import { generateCorpus } from "../../src/core/synthetic/corpus.ts";
import { generateHillside, generateStreet, generateTableTop } from "../../src/core/synthetic/places.ts";
import { type Cloud, findField, serialContext } from "../../src/index.ts";
import { dataPath, loadCloud } from "../data.ts";
import { runOpen3dSegmentation } from "../programs.ts";
import { mean, printTable } from "../report.ts";
import { saveCloud, saveJson } from "../scratch.ts";

const MOSD_SCENES = ["learn0", "learn33", "test24", "test35", "test45", "test60"];
const SEEDS = [21, 22, 23, 24, 25];
/** Metres. */
const APART = 0.02;
const GOOD_OVERLAP = 0.8;

export async function measureSegmentation(): Promise<void> {
  await measureOverlaps();
  await measureTimes();
}

/** mOSD numbers its objects in tens of `label`. */
function truthOf(cloud: Cloud): Uint32Array {
  const objects = findField(cloud, "object")?.values as Uint32Array | undefined;
  return objects ?? Uint32Array.from(findField(cloud, "label")?.values as Uint32Array, (label) => label / 10);
}

async function scoreRow(
  name: string,
  clouds: Cloud[],
  options: SegmentationOptions = {},
  apart?: number,
): Promise<string[]> {
  const overlaps: number[] = [];
  let extraSegments = 0;
  for (const cloud of clouds) {
    const truth = truthOf(cloud);
    const score = scoreSegmentation(await segmentScene(cloud, options, serialContext()), truth);
    const objects = apart ? findApartObjects(cloud, truth, apart) : [...score.overlaps.keys()];
    overlaps.push(...objects.map((object) => score.overlaps.get(object) ?? 0));
    extraSegments += score.extraSegments;
  }
  const good = overlaps.filter((overlap) => overlap >= GOOD_OVERLAP).length;
  return [name, `${good} of ${overlaps.length}`, mean(overlaps).toFixed(3), `${extraSegments}`];
}

async function measureOverlaps(): Promise<void> {
  const mosd = await Promise.all(MOSD_SCENES.map((name) => loadCloud(dataPath("labelled", "mosd", `${name}.pcd`))));
  const rows = [
    await scoreRow("mOSD, objects 2 cm apart", mosd, {}, APART),
    await scoreRow("The same, with up along y", mosd, { up: "y" }, APART),
    await scoreRow("mOSD, all objects", mosd),
  ];
  for (const points of [30_000, 100_000]) {
    for (const [classes, scenes, objects] of [
      [2, 12, 31],
      [5, 39, 82],
    ]) {
      const rooms = generateCorpus({ seed: SEEDS[0], classes, scenes, objects, points });
      rows.push(await scoreRow(`Generated rooms, ${classes} classes, ${points} points`, rooms));
    }
  }
  const places = { streets: generateStreet, hillsides: generateHillside, "table tops": generateTableTop };
  for (const [name, generate] of Object.entries(places)) {
    rows.push(
      await scoreRow(
        `Generated ${name}`,
        SEEDS.map((seed) => generate({ seed, points: 100_000 })),
      ),
    );
  }
  printTable(
    "Objects cut out of scans",
    ["Scans", `IoU of ${GOOD_OVERLAP} or more`, "Mean IoU", "Extra segments"],
    rows,
  );
}

async function bestMs(cloud: Cloud, runs: number): Promise<number> {
  let best = Infinity;
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await segmentScene(cloud, {}, serialContext());
    best = Math.min(best, performance.now() - start);
  }
  return best;
}

async function measureTimes(): Promise<void> {
  const generateRoom = (points: number): Cloud =>
    generateCorpus({ seed: SEEDS[0], classes: 5, scenes: 1, objects: 5, points })[0];
  // The lengths are Open3D's, in metres.
  const scans = [
    { name: "Generated room", cloud: generateRoom(100_000), distance: 0.015, gap: 0.1 },
    { name: "Generated street", cloud: generateStreet({ seed: SEEDS[0], points: 100_000 }), distance: 0.15, gap: 0.4 },
    {
      name: "mOSD test45",
      cloud: await loadCloud(dataPath("labelled", "mosd", "test45.pcd")),
      distance: 0.005,
      gap: 0.01,
    },
    { name: "five_people", cloud: await loadCloud(dataPath("scans", "five_people.pcd")), distance: 0.04, gap: 0.06 },
  ];
  const tasks = await Promise.all(
    scans.map(async ({ cloud, distance, gap }) => ({ path: await saveCloud(cloud), distance, gap })),
  );
  const peer = runOpen3dSegmentation<{ wholeMs: number; thinnedMs: number }>(saveJson(tasks));
  const format = (ms?: number): string => (ms === undefined ? "" : `${Math.round(ms)} ms`);
  const rows: string[][] = [];
  for (const [at, { name, cloud }] of scans.entries()) {
    rows.push([
      name,
      `${cloud.count}`,
      ...[await bestMs(cloud, 10), peer?.[at].wholeMs, peer?.[at].thinnedMs].map(format),
    ]);
  }
  const large = generateRoom(10_000_000);
  rows.push(["Generated room", `${large.count}`, format(await bestMs(large, 1)), "", ""]);
  printTable(
    "Segmentation times, warm (Open3D: one plane and DBSCAN, on all cores)",
    ["Scan", "Points", "Pointsight, one thread", "Open3D", "Open3D, thinned first"],
    rows,
  );
}
