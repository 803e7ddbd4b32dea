import TinyQueue from "tinyqueue";
import { gatherRows, spreadIndices } from "../../arrays.ts";
import { AXES, type Axis, add, boundsOf, scale, subtract, type Vec3 } from "../../cloud/cloud.ts";
import { type Pose, transformPoint } from "../../cloud/pose.ts";
import { compose, rotation, translation } from "../../cloud/rigid.ts";
import { NearestSearch } from "../../spatial/nearest.ts";
import { runIcp } from "../icp.ts";
import type { Sides, Surface } from "../surface.ts";
import { type Cube, splitCube } from "./cubes.ts";
import { DistanceGrid } from "./distance-grid.ts";
import { ShiftSearch, trimmedError } from "./shift-search.ts";

interface RotationCube extends Cube {
  /** No pose with a rotation in the cube has a smaller error. */
  readonly bound: number;
  /** The rotation at its centre with the best shift that was found for it, and about that pose's error. */
  readonly pose: Pose;
  readonly error: number;
}

const SAMPLE_POINTS = 100;
/** The shifts reach this share of the source's radius past the target's bounding box. */
const SHIFT_MARGIN = 0.3;
/** Shifts are resolved to this share of the distance by which a cube's rotations move the average point. */
const SHIFT_RESOLUTION = 0.3;
const COARSEST_SHIFT_IN_RADII = 0.1;
const SPLITS_FOR_BOUND = 400;
const SPLITS_FOR_POSE = 8;
const POLISH_REACH_IN_RADII = 0.8;
const POLISH = { metric: "generalised", points: SAMPLE_POINTS, rounds: 6, precision: 0.05 } as const;

/**
 * Go-ICP's outer branch and bound, over rotation vectors (Yang et al. 2016). An error is the mean of the squared
 * distances from a sample of the source to the target, without the largest that trimming leaves out.
 */
export class RotationSearch {
  /** Each pose that was the best so far. */
  readonly improvements: Pose[] = [];
  bestError = Infinity;

  private readonly surfaces: Sides<Surface>;
  private readonly up: Axis | undefined;
  private readonly tolerance: number;
  private readonly sample: Float32Array;
  private readonly lengths: Float32Array;
  private readonly radius: number;
  private readonly kept: number;
  private readonly grid: DistanceGrid;
  private readonly shifts: ShiftSearch;
  /** Lowest bound first. While the bounds are all zero, large cubes go first, and then the promising ones. */
  private readonly queue = new TinyQueue<RotationCube>(
    [],
    (a, b) => a.bound - b.bound || b.halfSide - a.halfSide || a.error - b.error,
  );

  /** Differences of error below `tolerance` do not matter. */
  constructor(surfaces: Sides<Surface>, start: Pose, trim: number, tolerance: number, up: Axis | undefined) {
    const { source, target } = surfaces;
    this.surfaces = surfaces;
    this.up = up;
    this.tolerance = tolerance;
    this.sample = gatherRows(source.points, 3, spreadIndices(source.tree.count, SAMPLE_POINTS));
    const count = this.sample.length / 3;
    this.lengths = new Float32Array(count).map((_, point) => Math.hypot(...this.pointOfSample(point)));
    this.radius = this.lengths.reduce((sum, length) => sum + length) / count;
    this.kept = Math.max(1, Math.floor(count * (1 - trim)));
    this.grid = new DistanceGrid(target.tree);
    const { min, max } = boundsOf(target.points);
    const halfSide = Math.max(...subtract(max, min)) / 2 + SHIFT_MARGIN * this.radius;
    this.shifts = new ShiftSearch(this.grid, { center: scale(add(min, max), 0.5), halfSide }, count, this.kept);
    this.polish(start);
    this.enqueue({ center: [0, 0, 0], halfSide: Math.PI }, 0);
  }

  /** No pose has a smaller error. */
  get bound(): number {
    return Math.min(this.bestError, this.queue.peek()?.bound ?? Infinity);
  }

  /** Splits the next cube. Its pose is polished by ICP if `isEager`, or if it may beat the best. False if none is left. */
  advance(isEager: boolean): boolean {
    const cube = this.queue.pop();
    if (!cube || cube.bound >= this.bestError) return false;
    if (isEager || cube.error < this.bestError) this.polish(cube.pose);
    for (const child of splitCube(cube, this.axes)) {
      // Rotation vectors longer than π repeat shorter ones.
      const nearest = child.center.map((value) => Math.max(0, Math.abs(value) - child.halfSide));
      if (Math.hypot(...nearest) <= Math.PI) this.enqueue(child, cube.bound);
    }
    return true;
  }

  private get axes(): number[] {
    return this.up ? [AXES.indexOf(this.up)] : [0, 1, 2];
  }

  private pointOfSample(point: number): Vec3 {
    return [this.sample[3 * point], this.sample[3 * point + 1], this.sample[3 * point + 2]];
  }

  private enqueue({ center, halfSide }: Cube, parentBound: number): void {
    const turn = rotation(center);
    const turned = new Float32Array(this.sample.length);
    for (let point = 0; point < this.lengths.length; point++)
      turned.set(transformPoint(turn, this.pointOfSample(point)), 3 * point);
    // A rotation within the cube moves a point x by at most 2·sin(min(√3·s, π) / 2)·|x| from where the centre puts it.
    const chord = 2 * Math.sin(Math.min(Math.sqrt(this.axes.length) * halfSide, Math.PI) / 2);
    const resolution = Math.max(
      this.grid.step / 2,
      this.radius * Math.min(COARSEST_SHIFT_IN_RADII, SHIFT_RESOLUTION * chord),
    );
    const slacks = this.lengths.map((length) => chord * length);
    const plan = { limit: this.bestError, tolerance: this.tolerance, leastHalfSide: resolution };
    const { bound } = this.shifts.run(turned, slacks, { ...plan, mostSplits: SPLITS_FOR_BOUND });
    if (bound >= this.bestError) return;
    // Any shift gives an upper bound, so little more than one dive is spent on finding a good one.
    const { error, shift } = this.shifts.run(turned, slacks.fill(0), {
      ...plan,
      limit: Infinity,
      mostSplits: SPLITS_FOR_POSE,
    });
    this.queue.push({
      center,
      halfSide,
      bound: Math.max(bound, parentBound),
      error,
      pose: compose(translation(shift), turn),
    });
  }

  private polish(from: Pose): void {
    const steps = runIcp(this.surfaces, from, { ...POLISH, up: this.up, reach: POLISH_REACH_IN_RADII * this.radius });
    const pose = steps[steps.length - 1];
    const search = new NearestSearch(this.surfaces.target.tree, this.sample);
    search.find(pose, Infinity);
    const error = trimmedError(search.squaredDistances.map(Math.sqrt), this.kept);
    if (error >= this.bestError) return;
    this.bestError = error;
    this.improvements.push(pose);
  }
}
