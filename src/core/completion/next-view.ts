import { gatherRows } from "../arrays.ts";
import { transformPoint } from "../cloud/pose.ts";
import type { Context } from "../context.ts";
import { InputError } from "../errors.ts";
import type { DeviceChoice } from "../neural/names.ts";
import { centersOf, exposedCells, GRID_CENTER } from "./grid.ts";
import { loadModel } from "./load.ts";
import { classesOfViews, unknownCells } from "./network/tuned.ts";
import { entropyOf } from "./network/units.ts";
import {
  type CandidateView,
  type Completion,
  UNKNOWN,
  USUAL_THRESHOLD,
  type ViewPlan,
  type WithWeights,
} from "./types.ts";
import { addScan, visibleFrom } from "./voxels/observe.ts";
import { sensorOnSpiral } from "./voxels/sight.ts";
import { USUAL_RANGE } from "./voxels/viewpoint.ts";

/** Radians. Nobody scans furniture from under the floor. */
const ELEVATIONS = [0.05, 1.2];
/** The bits that settling every cell is worth. It decides among views when the class is already certain. */
const WORTH_OF_CELLS = 0.1;

/**
 * Weighs positions on a sphere. Each alternative completion is scanned from each, and the network names the class from
 * that scan and the real ones together. The gain is how much lower the entropy then is, on average.
 */
export async function planNextView(
  { completion, weights }: { completion: Completion } & WithWeights,
  options: { readonly candidates: number; readonly device: DeviceChoice },
  context: Context,
): Promise<ViewPlan> {
  const { states, probabilities, alternatives, fileFromGrid, cellSize } = completion;
  if (alternatives.length === 0) throw new InputError("The completion is not finished, so no view can be planned.");
  const model = await loadModel(weights, "completer", options.device);
  const entropy = entropyOf((await classesOfViews(model, [states]))[0]);
  const surfaces = alternatives.map((shape) => centersOf(exposedCells(shape.probabilities, USUAL_THRESHOLD)));
  const unknown = unknownCells(states);
  const doubtIn = (grid: Uint8Array): number => {
    let doubt = 0;
    for (const cell of unknown) if (grid[cell] === UNKNOWN) doubt += probabilities[cell] * (1 - probabilities[cell]);
    return doubt;
  };
  const doubt = doubtIn(states);

  const candidates: CandidateView[] = [];
  for (let index = 0; index < options.candidates; index++) {
    context.progress("Weighing views", index / options.candidates);
    const sensor = sensorOnSpiral(index, options.candidates, ELEVATIONS, USUAL_RANGE);
    const imagined = surfaces.map((surface) => {
      const grid = states.slice();
      addScan(grid, { points: gatherRows(surface, 3, visibleFrom(surface, sensor)), sensor });
      return grid;
    });
    const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value) / values.length;
    candidates.push({
      position: transformPoint(fileFromGrid, sensor),
      gain: entropy - mean((await classesOfViews(model, imagined)).map(entropyOf)),
      reveals: doubt > 0 ? 1 - mean(imagined.map(doubtIn)) / doubt : 0,
    });
  }
  const worthOf = ({ gain, reveals }: CandidateView): number => gain + WORTH_OF_CELLS * reveals;
  return {
    candidates: candidates.sort((first, second) => worthOf(second) - worthOf(first)),
    center: transformPoint(fileFromGrid, GRID_CENTER),
    radius: USUAL_RANGE * cellSize,
  };
}
