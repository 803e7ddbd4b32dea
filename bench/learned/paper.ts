import { fileURLToPath } from "node:url";
import type { Weights } from "../../src/core/neural/weights.ts";
import { generateShape, SHAPE_NAMES } from "../../src/core/synthetic/shapes.ts";
import type { Cloud } from "../../src/index.ts";
import { withPool } from "../programs.ts";
import { median, printTable } from "../report.ts";
import {
  authorsEntrants,
  CLASSICAL,
  type Entrant,
  LEARNED,
  loadWeights,
  PAPER_HEADER,
  paperCells,
  score,
  testShapes,
} from "./entrants.ts";
import { makePair, type Protocol } from "./protocol.ts";

const TRAINED_CLASSES = 20;

function printExperiment(
  title: string,
  entrants: readonly Entrant[],
  shapes: Cloud[],
  protocol: Protocol,
): Promise<void> {
  return withPool(1, async (pool) => {
    const rows = [];
    for (const entrant of entrants) {
      const scores = await score(pool, entrant, shapes, protocol);
      rows.push([entrant.name, ...paperCells(scores), `${scores.medianRounds ?? ""}`]);
    }
    printTable(title, ["", ...PAPER_HEADER, "Rounds"], rows);
  });
}

function onAllShapes(entrant: Entrant): Entrant {
  return { ...entrant, shapes: Infinity };
}

export async function measureUnseenShapes(): Promise<void> {
  const shipped = (await loadWeights(
    fileURLToPath(new URL("../../public/weights/pointnetlk.safetensors", import.meta.url)),
  )) as Weights<object>;
  const weights = { ...shipped, config: { ...shipped.config, restarts: false } };
  const oneStart = { ...LEARNED[0], name: "PointNetLK, one start", weights };
  const entrants = [...CLASSICAL, ...(await authorsEntrants()), oneStart, ...LEARNED.map(onAllShapes)];
  await printExperiment("Unseen shapes", entrants, testShapes(), "clean");
}

/** With weights that saw only the first 20 classes. */
export async function measureUnseenClasses(): Promise<void> {
  const entrants = [...CLASSICAL];
  for (const entrant of LEARNED) {
    const path = fileURLToPath(new URL(`weights/${entrant.options.method}-20-classes.safetensors`, import.meta.url));
    const weights = await loadWeights(path);
    entrants.push({ ...(entrant.name === "DCP-v2" ? onAllShapes(entrant) : entrant), weights });
  }
  await printExperiment("Unseen categories", entrants, testShapes(TRAINED_CLASSES), "clean");
}

export async function measureNoise(): Promise<void> {
  const learned = LEARNED.map((entrant) => (entrant.name === "DCP-v2" ? onAllShapes(entrant) : entrant));
  await printExperiment("Noise", [...CLASSICAL, ...learned], testShapes(), "noisy");
}

export async function measureRefinement(): Promise<void> {
  const entrants = [...(await authorsEntrants()), ...LEARNED].map((entrant) => ({
    ...entrant,
    options: { ...entrant.options, refine: true },
  }));
  await printExperiment("Followed by ICP", entrants, testShapes(), "clean");
}

const SIZES = [512, 1024, 2048, 4096];
const TIMED_PAIRS = 15;

/** ModelNet's shapes here have 1,024 points, so these are generated. Each time includes the verdict. */
export async function measureLearnedTimes(): Promise<void> {
  const rows: string[][] = [];
  for (const { name, options, weights } of [...CLASSICAL, ...(await authorsEntrants()), ...LEARNED] as Entrant[]) {
    await withPool(1, async (pool) => {
      const time = async (points: number, seed: number): Promise<number> => {
        const shape = generateShape(SHAPE_NAMES[seed % SHAPE_NAMES.length], { seed, points });
        const { source, target } = makePair(shape, "clean", seed);
        return (await pool.run("register", { source, target, weights }, options)).ms;
      };
      const cells = [await time(1024, 0)];
      for (const points of SIZES) {
        const times = [];
        for (let seed = 0; seed < (weights ? 5 : TIMED_PAIRS); seed++) times.push(await time(points, seed));
        cells.push(median(times));
      }
      rows.push([name, ...cells.map((ms) => ms.toFixed(0))]);
    });
  }
  printTable(
    "Milliseconds a pair, on one thread",
    ["", "First run, 1,024", ...SIZES.map((size) => size.toLocaleString("en-US"))],
    rows,
  );
}
