import quickselect from "quickselect";
import type { Vec3 } from "../../cloud/cloud.ts";
import { type Cube, splitCube } from "./cubes.ts";
import { type DistanceGrid, positivePart } from "./distance-grid.ts";

/** Errors are means of the squared distances that trimming keeps. */
export interface ShiftResult {
  /** The least error at any cube's centre, and that centre. */
  readonly error: number;
  readonly shift: Vec3;
  /** No shift has a smaller error, or else the search's limit. */
  readonly bound: number;
}

export interface ShiftPlan {
  readonly limit: number;
  readonly tolerance: number;
  readonly leastHalfSide: number;
  readonly mostSplits: number;
}

interface RatedCube extends Cube {
  readonly error: number;
  readonly bound: number;
}

const ALL_AXES = [0, 1, 2];

/** Puts the `kept` smallest values first, and returns the mean of their squares. */
export function trimmedError(distances: Float32Array, kept: number): number {
  if (kept < distances.length)
    quickselect(distances as unknown as number[], kept, 0, distances.length - 1, subtractNumbers);
  return meanSquare(distances, kept, 0);
}

function subtractNumbers(a: number, b: number): number {
  return a - b;
}

function meanSquare(distances: Float32Array, kept: number, slack: number): number {
  let sum = 0;
  for (let point = 0; point < kept; point++) sum += positivePart(distances[point] - slack) ** 2;
  return sum / kept;
}

/** Go-ICP's inner branch and bound, over the shifts of points that are already turned. */
export class ShiftSearch {
  private readonly grid: DistanceGrid;
  private readonly root: Cube;
  private readonly kept: number;
  private readonly distances: Float32Array;

  constructor(grid: DistanceGrid, root: Cube, count: number, kept: number) {
    this.grid = grid;
    this.root = root;
    this.kept = kept;
    this.distances = new Float32Array(count);
  }

  /**
   * Each point may be off by its slack. Cubes are not split below `leastHalfSide`, nor when their bound is within
   * `tolerance` of the best error or reaches `limit`. It goes depth first, best child first. When it runs out of splits,
   * the cubes that are left give their bounds as they are.
   */
  run(
    points: Float32Array,
    slacks: Float32Array,
    { limit, tolerance, leastHalfSide, mostSplits }: ShiftPlan,
  ): ShiftResult {
    let best = this.rate(this.root, points, slacks);
    let bound = limit;
    let splits = 0;
    const pending = [best];
    for (let cube = pending.pop(); cube; cube = pending.pop()) {
      if (cube.error < best.error) best = cube;
      if (
        cube.bound >= Math.min(bound, best.error - tolerance) ||
        cube.halfSide <= leastHalfSide ||
        splits++ >= mostSplits
      ) {
        bound = Math.min(bound, cube.bound);
        continue;
      }
      const children = splitCube(cube, ALL_AXES).map((child) => this.rate(child, points, slacks));
      pending.push(...children.sort((a, b) => b.error - a.error));
    }
    return { error: best.error, shift: best.center, bound };
  }

  /** Within a cube of half-side s, a shift moves a point by at most √3·s. */
  private rate({ center, halfSide }: Cube, points: Float32Array, slacks: Float32Array): RatedCube {
    this.grid.boundDistances(points, slacks, center[0], center[1], center[2], this.distances);
    const error = trimmedError(this.distances, this.kept);
    return { center, halfSide, error, bound: meanSquare(this.distances, this.kept, Math.sqrt(3) * halfSide) };
  }
}
