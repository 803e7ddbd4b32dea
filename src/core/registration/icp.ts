import type { Axis, Vec3 } from "../cloud/cloud.ts";
import type { Pose } from "../cloud/pose.ts";
import { compose } from "../cloud/rigid.ts";
import { NearestSearch } from "../spatial/nearest.ts";
import { MotionEquations } from "./motion-equations.ts";
import { type Sides, type Surface, type Surfels, sampleSlots, selectSurfels } from "./surface.ts";

/** What a pair's error is: the distance between its points, to the target's plane, or between both planes. */
export type Metric = "point" | "plane" | "generalised";

export interface IcpPlan {
  readonly metric: Metric;
  readonly up?: Axis;
  /** Pairs farther apart than this are ignored at first. It halves, stage by stage, to two of the target's voxels. */
  readonly reach: number;
  /** About how many points the last stage uses. */
  readonly points: number;
  /** The most rounds of one stage. */
  readonly rounds: number;
  /** The last stage ends with a step smaller than this many voxels. */
  readonly precision: number;
}

const FINAL_REACH_IN_VOXELS = 2;
/** An early stage ends with a step smaller than this share of its reach. */
const SETTLED_IN_REACHES = 0.02;
/** Stages with a long reach need few points. */
const EARLY_STAGE_POINTS = 600;
const MANY_TIMES = 4;
/** The robust weight's width, in RMS errors of the round before, and its bounds, in reaches. */
const WIDTH_IN_ERRORS = 4;
const LEAST_WIDTH_IN_REACHES = 0.04;
const FIRST_WIDTH_IN_REACHES = 0.5;
/** A surfel's variance across its plane, over that along it (Segal et al. 2009). */
const THICKNESS = 1e-3;

/** Iterative closest point, from a long reach to a short one. Returns the pose after each round, `start` first. */
export function runIcp({ source, target }: Sides<Surface>, start: Pose, plan: IcpPlan): Pose[] {
  const finalReach = FINAL_REACH_IN_VOXELS * target.voxel;
  const search = new NearestSearch(target.tree, source.points);
  const steps = [start];
  const lastPoints = Math.min(plan.points, source.tree.count);
  let pose = start;
  let surfels: Surfels = source;
  let width = 0;

  /** False when no pairs were found. */
  function runStage(reach: number, settled: number, isLast: boolean): boolean {
    for (let round = 0; round < plan.rounds; round++) {
      search.find(pose, reach);
      const { pivot, length } = locatePairs(search, surfels.points.length / 3);
      const equations = new MotionEquations();
      const error = sumPairs(search, surfels, target, pose, pivot, plan.metric, reach, width, equations);
      const motion = equations.solve(plan.up, pivot, length + target.voxel);
      if (!motion) return false;
      pose = compose(motion.pose, pose);
      steps.push(pose);
      const wider = width;
      width = Math.min(width, Math.max(WIDTH_IN_ERRORS * error, LEAST_WIDTH_IN_REACHES * reach));
      if (motion.size < settled && (!isLast || width > 0.8 * wider)) break;
    }
    return true;
  }

  function takePoints(limit: number): void {
    surfels = selectSurfels(source, sampleSlots(source, target, limit));
    search.replaceQueries(surfels.points);
  }

  takePoints(Math.min(lastPoints, EARLY_STAGE_POINTS));
  for (let reach = plan.reach; reach > finalReach; reach /= 2) {
    width = FIRST_WIDTH_IN_REACHES * reach;
    if (!runStage(reach, SETTLED_IN_REACHES * reach, false)) return steps;
  }
  width = FIRST_WIDTH_IN_REACHES * finalReach;
  // A few points find the weight's width, and leave all of them only a round or two.
  if (lastPoints > MANY_TIMES * EARLY_STAGE_POINTS) runStage(finalReach, SETTLED_IN_REACHES * finalReach, true);
  if (lastPoints > EARLY_STAGE_POINTS) takePoints(lastPoints);
  runStage(finalReach, plan.precision * target.voxel, true);
  return steps;
}

/** The mean of the queries that found a partner, and their RMS distance from it. */
function locatePairs({ moved, slots }: NearestSearch, count: number): { pivot: Vec3; length: number } {
  let pairs = 0;
  let x = 0;
  let y = 0;
  let z = 0;
  let squares = 0;
  for (let query = 0, at = 0; query < count; query++, at += 3) {
    if (slots[query] < 0) continue;
    pairs++;
    x += moved[at];
    y += moved[at + 1];
    z += moved[at + 2];
    squares += moved[at] * moved[at] + moved[at + 1] * moved[at + 1] + moved[at + 2] * moved[at + 2];
  }
  const share = 1 / (pairs || 1);
  const variance = share * (squares - share * (x * x + y * y + z * z));
  return { pivot: [x * share, y * share, z * share], length: Math.sqrt(Math.max(0, variance)) };
}

/**
 * Adds every pair to the equations, and returns their weighted RMS error. A pair's weight is Geman and McClure's,
 * (w² / (w² + e²))², faded out towards the reach so that the sum has no jumps.
 *
 * Generalised ICP weighs an offset by the inverse of both covariances, 2I − k(aaᵀ + bbᵀ) for normals a and b and
 * k = 1 − thickness. Its eigenvectors are a ± b and a × b, with eigenvalues 2 − k(1 ± a·b) and 2. So a pair is a weak tie
 * in all directions plus the plane across a + b; the one across a − b adds at most as much as the tie, and is left out.
 * All are scaled by the thickness here.
 */
function sumPairs(
  { moved, slots, squaredDistances }: NearestSearch,
  { normals: sourceNormals }: Surfels,
  { points, normals }: Surfels,
  [[xx, xy, xz], [yx, yy, yz], [zx, zy, zz]]: Pose,
  [pivotX, pivotY, pivotZ]: Vec3,
  metric: Metric,
  reach: number,
  width: number,
  equations: MotionEquations,
): number {
  const usesPlanes = metric !== "point";
  const usesBothPlanes = metric === "generalised";
  const inverseSquaredReach = 1 / (reach * reach);
  const squaredWidth = width * width;
  let weights = 0;
  let errors = 0;
  for (let query = 0, at = 0; at < sourceNormals.length; query++, at += 3) {
    const partner = 3 * slots[query];
    if (partner < 0) continue;
    const dx = points[partner] - moved[at];
    const dy = points[partner + 1] - moved[at + 1];
    const dz = points[partner + 2] - moved[at + 2];
    const x = moved[at] - pivotX;
    const y = moved[at + 1] - pivotY;
    const z = moved[at + 2] - pivotZ;
    let nx = normals[partner];
    let ny = normals[partner + 1];
    let nz = normals[partner + 2];
    const hasPlane = usesPlanes && !Number.isNaN(nx);
    let stiffness = 1;
    if (hasPlane && usesBothPlanes && !Number.isNaN(sourceNormals[at])) {
      const ownX = xx * sourceNormals[at] + xy * sourceNormals[at + 1] + xz * sourceNormals[at + 2];
      const ownY = yx * sourceNormals[at] + yy * sourceNormals[at + 1] + yz * sourceNormals[at + 2];
      const ownZ = zx * sourceNormals[at] + zy * sourceNormals[at + 1] + zz * sourceNormals[at + 2];
      let cosine = ownX * nx + ownY * ny + ownZ * nz;
      const sign = cosine < 0 ? -1 : 1;
      cosine *= sign;
      const inverseLength = 1 / Math.sqrt(2 + 2 * cosine);
      nx = (nx + sign * ownX) * inverseLength;
      ny = (ny + sign * ownY) * inverseLength;
      nz = (nz + sign * ownZ) * inverseLength;
      stiffness = THICKNESS / (2 - (1 - THICKNESS) * (1 + cosine)) - THICKNESS / 2;
    }
    const gap = nx * dx + ny * dy + nz * dz;
    const squaredError = hasPlane ? gap * gap : squaredDistances[query];
    const root = ((1 - squaredDistances[query] * inverseSquaredReach) * squaredWidth) / (squaredWidth + squaredError);
    const weight = root * root;
    if (hasPlane) equations.addPlane(x, y, z, nx, ny, nz, gap, weight * stiffness);
    equations.addPoint(x, y, z, dx, dy, dz, (weight * THICKNESS) / 2);
    weights += weight;
    errors += weight * squaredError;
  }
  return Math.sqrt(errors / weights);
}
