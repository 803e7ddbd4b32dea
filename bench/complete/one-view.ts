import { concatenate, gatherRows, spreadIndices } from "../../src/core/arrays.ts";
import { movePositions } from "../../src/core/cloud/pose.ts";
import { compose, invert } from "../../src/core/cloud/rigid.ts";
import { cellAt, centersOf } from "../../src/core/completion/grid.ts";
import { unknownCells } from "../../src/core/completion/network/tuned.ts";
import { addTo } from "../../src/core/completion/network/units.ts";
import { CELLS, USUAL_THRESHOLD } from "../../src/core/completion/types.ts";
import { gridAround } from "../../src/core/completion/voxels/frame.ts";
import { fillGaps, solidOf } from "../../src/core/completion/voxels/solid.ts";
import { createRandom, shuffledIndices } from "../../src/core/random.ts";
import { type Completion, createCloud, FREE, type Pose, SURFACE, type TrainingExample } from "../../src/index.ts";
import { MODELNET10 } from "../modelnet.ts";
import { mean, percent, printTable } from "../report.ts";
import { runJob } from "./built.ts";
import { loadExamples } from "./sets.ts";
import { nameFromViews, takeView } from "./views.ts";

const SPARSE_POINTS = 300;
/** The harder kinds of view are tried on one shape in so many. */
const HARDER_EVERY = 4;
const COMPLETED_PER_CLASS = 5;

export async function measureViewClasses(): Promise<void> {
  const examples = loadExamples("modelnet10-test", MODELNET10);
  const rights: Record<string, boolean[]> = {};
  for (const [index, { className, cloud }] of examples.entries()) {
    const { scan, viewpoint } = takeView(cloud, index);
    const few = gatherRows(
      scan.positions,
      3,
      shuffledIndices(scan.count, createRandom(index)).subarray(0, SPARSE_POINTS),
    );
    const views = {
      "Viewpoint known": { cloud: scan },
      [`Only ${SPARSE_POINTS} of the points`]: { cloud: createCloud("few", few), viewpoint },
      "Viewpoint estimated": { cloud: createCloud("bare", scan.positions) },
    };
    for (const [name, view] of Object.entries(views)) {
      if (name !== "Viewpoint known" && index % HARDER_EVERY !== 0) continue;
      rights[name] = [...(rights[name] ?? []), (await nameFromViews([view])) === className];
    }
  }
  printTable(
    "The class from one view of ModelNet10's test shapes",
    ["", "Shapes", "Right"],
    Object.entries(rights).map(([name, outcomes]) => [name, `${outcomes.length}`, percent(outcomes)]),
  );
}

/** A model's solid in any grid, with its gaps closed at its own scale. */
export function trueSolid(model: Float32Array, gridFromModel: Pose): Uint8Array {
  const ownFromModel = gridAround(model);
  const own = movePositions(model, ownFromModel);
  return solidOf(movePositions(concatenate([own, fillGaps(own)]), compose(gridFromModel, invert(ownFromModel))));
}

export function overlapOn(cells: Uint16Array, truth: Uint8Array, isSolid: (cell: number) => boolean): number {
  const both = cells.filter((cell) => truth[cell] && isSolid(cell)).length;
  return both / (cells.filter((cell) => truth[cell] || isSolid(cell)).length || 1);
}

/** The training shapes as they lie in ModelNet10, where a class faces one way. */
class Library {
  private readonly solids: Uint16Array[] = [];
  readonly means = new Map<string, Float32Array>();

  constructor(examples: readonly TrainingExample[]) {
    const allCells = Uint16Array.from({ length: CELLS }, (_, cell) => cell);
    for (const name of MODELNET10) {
      const members = examples.filter(({ className }) => className === name);
      const sum = new Float32Array(CELLS);
      for (const { cloud } of members) {
        const solid = solidOf(movePositions(cloud.positions, gridAround(cloud.positions)));
        this.solids.push(allCells.filter((cell) => solid[cell]));
        addTo(sum, new Float32Array(solid), 1 / members.length);
      }
      this.means.set(name, sum);
    }
  }

  /** The shape that overlaps best with the cells that were seen. `places` gives each cell's place in these shapes' grid. */
  nearest({ states }: Completion, places: readonly number[]): Set<number> {
    const seen = new Uint8Array(CELLS).fill(255);
    for (const [cell, place] of places.entries()) if (seen[place] !== SURFACE) seen[place] = states[cell];
    const surfaceCount = seen.filter((state) => state === SURFACE).length;
    const overlaps = this.solids.map((cells) => {
      const counts = new Uint32Array(256);
      for (let at = 0; at < cells.length; at++) counts[seen[cells[at]]]++;
      return counts[SURFACE] / (surfaceCount + counts[FREE]);
    });
    return new Set(this.solids[overlaps.indexOf(Math.max(...overlaps))]);
  }
}

/** The baselines are told the true position, scale and turn, which `complete` has to find. */
export async function measureCompletion(): Promise<void> {
  const library = new Library(loadExamples("modelnet10-train", MODELNET10));
  const centers = centersOf(Array.from(spreadIndices(CELLS, CELLS)));
  const overlaps: Record<string, number[]> = {};
  const rights: Record<string, boolean[]> = { tuned: [], belief: [] };
  for (const [index, { className, cloud }] of loadExamples(
    "modelnet10-test",
    MODELNET10,
    COMPLETED_PER_CLASS,
  ).entries()) {
    const { scan, fileFromModel } = takeView(cloud, index);
    const input = { views: [{ cloud: scan }] };
    const { result: tuned } = await runJob("complete", input, { up: "z" });
    const { result: belief } = await runJob("complete", input, { up: "z", sampler: "belief", chains: 8, rounds: 20 });
    const modelFromGrid = compose(invert(fileFromModel), tuned.fileFromGrid);
    const placed = movePositions(centers, compose(gridAround(cloud.positions), modelFromGrid));
    const places = Array.from(tuned.states, (_, cell) =>
      cellAt(placed[3 * cell], placed[3 * cell + 1], placed[3 * cell + 2]),
    );
    const [nearest, classMean] = [library.nearest(tuned, places), library.means.get(className) as Float32Array];
    const guesses: Record<string, (cell: number) => boolean> = {
      tuned: (cell) => tuned.probabilities[cell] >= USUAL_THRESHOLD,
      belief: (cell) => belief.probabilities[cell] >= USUAL_THRESHOLD,
      "Filling them all": () => true,
      "The true class's mean shape": (cell) => classMean[places[cell]] >= USUAL_THRESHOLD,
      "The nearest training shape": (cell) => nearest.has(places[cell]),
    };
    const [unknown, truth] = [unknownCells(tuned.states), trueSolid(cloud.positions, invert(modelFromGrid))];
    for (const [name, isSolid] of Object.entries(guesses))
      overlaps[name] = [...(overlaps[name] ?? []), overlapOn(unknown, truth, isSolid)];
    for (const [name, { classes }] of Object.entries({ tuned, belief }))
      rights[name].push(classes[0].name === className);
  }
  printTable(
    `The unknown cells of ${COMPLETED_PER_CLASS} test shapes a class`,
    ["", "Mean IoU", "Class right"],
    Object.entries(overlaps).map(([name, values]) => [
      name,
      mean(values).toFixed(3),
      name in rights ? percent(rights[name]) : "",
    ]),
  );
}
