import { gatherRows, spreadIndices } from "../arrays.ts";
import { centroidOf, dot, vectorAt } from "../cloud/cloud.ts";
import { indicesWhere } from "../cloud/subset.ts";
import { smallestEigenvector } from "../features/covariance.ts";
import { areaOf, type Facets, hasDirection, measureSpread, type Plane, tiltAt, tiltOf } from "./facets.ts";
import { cellsWhere, flagsOf } from "./regions.ts";

export interface FoundPlane extends Plane {
  /** Cells, in rising order. They need not be connected. */
  readonly members: Uint32Array;
  readonly area: number;
}

const SEEDS = 24;
const SAMPLE_SIZE = 500;
const REFITS = 3;
const MOST_TILT = tiltAt(20);
const LEAST_CELLS = 25;
/** Of the area of all cells. */
const LEAST_SHARE = 0.005;

/** The large planes, about largest first. Each is the best of a few facets' planes, refitted to what agrees with it. */
export function findPlanes(facets: Facets, most: number, without: Uint32Array = new Uint32Array()): FoundPlane[] {
  const leastArea = LEAST_SHARE * facets.areas.reduce((sum, area) => sum + area, 0);
  const isTaken = flagsOf(facets.count, without);
  const found = new Uint32Array(facets.count);
  const membersAmong = (cells: Uint32Array, plane: Plane): Uint32Array =>
    found.subarray(0, selectMembers(facets, cells, plane, found));

  const planes: FoundPlane[] = [];
  let rest = indicesWhere(facets.count, (cell) => !isTaken[cell] && hasDirection(facets, cell));
  while (planes.length < most && rest.length >= LEAST_CELLS) {
    const sample = gatherRows(rest, 1, spreadIndices(rest.length, SAMPLE_SIZE));
    const seeds = Array.from(spreadIndices(rest.length, SEEDS), (at) => {
      let plane = { normal: vectorAt(facets.normals, rest[at]), center: vectorAt(facets.points, rest[at]) };
      plane = fitPlane(facets, membersAmong(sample, plane)) ?? plane;
      return { plane, area: areaOf(facets, membersAmong(sample, plane)) };
    });
    let { plane } = seeds.reduce((best, seed) => (seed.area > best.area ? seed : best));
    for (let refit = 0; refit < REFITS; refit++) {
      plane = fitPlane(facets, membersAmong(refit < REFITS - 1 ? sample : rest, plane)) ?? plane;
    }
    const members = membersAmong(rest, plane).slice();
    const area = areaOf(facets, members);
    if (members.length < LEAST_CELLS || area < leastArea) break;
    planes.push({ ...plane, members, area });
    for (const cell of members) isTaken[cell] = 1;
    rest = cellsWhere(rest, (cell) => isTaken[cell] === 0);
  }
  return planes;
}

function selectMembers(
  facets: Facets,

  cells: Uint32Array,
  { normal, center }: Plane,
  members: Uint32Array,
): number {
  const { points, slacks } = facets;
  const [x, y, z] = normal;
  const offset = dot(normal, center);
  let count = 0;
  for (let at = 0; at < cells.length; at++) {
    const cell = cells[at];
    const height = x * points[3 * cell] + y * points[3 * cell + 1] + z * points[3 * cell + 2] - offset;
    if (Math.abs(height) < slacks[cell] && tiltOf(facets, cell, x, y, z) < MOST_TILT) members[count++] = cell;
  }
  return count;
}

const covariance = new Float64Array(6);
const fitted = new Float32Array(3);

function fitPlane({ points }: Facets, members: Uint32Array): Plane | null {
  if (members.length < 4) return null;
  measureSpread(points, members[0], members, 1, members.length, covariance);
  smallestEigenvector(covariance, fitted, 0);
  return { normal: vectorAt(fitted, 0), center: centroidOf(gatherRows(points, 3, members)) };
}
