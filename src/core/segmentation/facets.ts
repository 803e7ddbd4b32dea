import type { Vec3 } from "../cloud/cloud.ts";
import { covarianceFromMoments, MOMENTS_LENGTH, smallestEigenvector } from "../features/covariance.ts";
import { type Cells, NEIGHBOURS } from "./cells.ts";
import { shareOf } from "./regions.ts";

/** Cells, each with the shape of its neighbourhood. */
export interface Facets extends Cells {
  readonly normals: Float32Array;
  /** xx, xy, xz, yy, yz and zz of the covariance, over its trace. */
  readonly spreads: Float32Array;
  /** The least eigenvalue of that: 0 on a plane or a line, and 1/3 in scatter. */
  readonly curvatures: Float32Array;
  /** In proportion to the area that a cell stands for, but bounded, so that strays and far rings do not rule. */
  readonly areas: Float32Array;
  /** How far a cell may lie from a surface that it is part of. */
  readonly slacks: Float32Array;
  /** The scatter of a facet that was too noisy to measure at its own scale, and otherwise 0. */
  readonly noises: Float32Array;
}

const LARGEST_RADIUS_IN_MEDIANS = 3;
/** Above this curvature a neighbourhood is a corner or foliage, and no noisy surface. */
const MOST_CURVATURE = 0.12;
const MOST_CURVATURE_IF_NOISY = 0.2;

/** Above this one it is not plainly flat. */
export const ROUGH = 0.04;

const moments = new Float64Array(MOMENTS_LENGTH);

/** Writes the covariance of the cells `members[start..end]` and of `anchor`, times their number squared. */
export function measureSpread(
  points: Float32Array,
  anchor: number,
  members: Uint32Array,
  start: number,
  end: number,
  covariance: Float64Array,
): void {
  for (let at = 0; at < MOMENTS_LENGTH; at++) moments[at] = 0;
  for (let at = start; at < end; at++) {
    const x = points[3 * members[at]] - points[3 * anchor];
    const y = points[3 * members[at] + 1] - points[3 * anchor + 1];
    const z = points[3 * members[at] + 2] - points[3 * anchor + 2];
    moments[0] += x;
    moments[1] += y;
    moments[2] += z;
    moments[3] += x * x;
    moments[4] += x * y;
    moments[5] += x * z;
    moments[6] += y * y;
    moments[7] += y * z;
    moments[8] += z * z;
  }
  covarianceFromMoments(moments, end - start + 1, covariance);
}

export function measureFacets(cells: Cells): Facets {
  const { count, points, neighbours, radii, medianRadius } = cells;
  const [normals, spreads, curvatures, areas, slacks, noises] = [3, 6, 1, 1, 1, 1].map(
    (width) => new Float32Array(width * count),
  );
  const covariance = new Float64Array(6);
  for (let cell = 0; cell < count; cell++) {
    measureSpread(points, cell, neighbours, NEIGHBOURS * cell, NEIGHBOURS * (cell + 1), covariance);
    curvatures[cell] = smallestEigenvector(covariance, normals, 3 * cell);
    const trace = covariance[0] + covariance[3] + covariance[5];
    for (let entry = 0; entry < 6; entry++) spreads[6 * cell + entry] = covariance[entry] / trace;
    const radius = Math.min(radii[cell], LARGEST_RADIUS_IN_MEDIANS * medianRadius);
    areas[cell] = (radius / medianRadius) ** 2;
    slacks[cell] = 0.15 * radius + 2 * scatterOf(radius, curvatures[cell]);
  }
  return { ...cells, normals, spreads, curvatures, areas, slacks, noises };
}

const STRAY_IN_RADII = 3;
const strayCovariance = new Float64Array(6);
const strayNormal = new Float32Array(3);

/** Whether a cell is far from others, and not because it is on a thinly scanned surface. */
export function isStray({ points, neighbours, radii }: Cells, cell: number, usualRadius: number): boolean {
  if (radii[cell] < STRAY_IN_RADII * usualRadius) return false;
  measureSpread(points, cell, neighbours, NEIGHBOURS * cell, NEIGHBOURS * (cell + 1), strayCovariance);
  return smallestEigenvector(strayCovariance, strayNormal, 0) > 1.5 * ROUGH;
}

/** The standard deviation across a facet. Along each axis of a disc the variance is a quarter of the squared radius. */
export function scatterOf(radius: number, curvature: number): number {
  return radius * Math.sqrt(curvature / 2);
}

export function hasDirection({ curvatures, noises }: Facets, cell: number): boolean {
  return curvatures[cell] < (noises[cell] > 0 ? MOST_CURVATURE_IF_NOISY : MOST_CURVATURE);
}

/** Whether a facet is a piece of surface, and not of a line, a corner or foliage. */
export function isFlat({ spreads, curvatures }: Facets, cell: number): boolean {
  const [xx, xy, xz, yy, yz, zz] = spreads.subarray(6 * cell, 6 * cell + 6);
  // The sum of the squared eigenvalues is 1 on a line and 1/2 on a disc.
  return curvatures[cell] < ROUGH && xx * xx + yy * yy + zz * zz + 2 * (xy * xy + xz * xz + yz * yz) < 0.9;
}

/**
 * The squared sine of the angle between a facet and a plane of the given normal. It is taken from the facet's spread
 * along that normal, so one ring of a lidar, which has no normal of its own, agrees with every plane that holds it.
 */
export function tiltOf(facets: Facets, cell: number, x: number, y: number, z: number): number {
  if (!hasDirection(facets, cell)) return 1;
  const { spreads, curvatures } = facets;
  const at = 6 * cell;
  const squares = spreads[at] * x * x + spreads[at + 3] * y * y + spreads[at + 5] * z * z;
  const products = spreads[at + 1] * x * y + spreads[at + 2] * x * z + spreads[at + 4] * y * z;
  return 2 * (squares + 2 * products - curvatures[cell]);
}

/** The value of `tiltOf` at so many degrees. */
export function tiltAt(degrees: number): number {
  return Math.sin((degrees * Math.PI) / 180) ** 2;
}

/** The highest rings of a lidar lie in a plane, but make no surface. */
export function isSurface(facets: Facets, members: Uint32Array): boolean {
  return shareOf(members, (cell) => isFlat(facets, cell)) > 0.62;
}

export function areaOf({ areas }: Facets, members: Uint32Array): number {
  let sum = 0;
  for (let at = 0; at < members.length; at++) sum += areas[members[at]];
  return sum;
}

export interface Plane {
  /** A unit vector. */
  readonly normal: Vec3;
  readonly center: Vec3;
}
