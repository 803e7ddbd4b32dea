import { gatherRows } from "../arrays.ts";
import type { Pose } from "../cloud/pose.ts";
import { movePositions } from "../cloud/pose.ts";
import { IDENTITY } from "../cloud/rigid.ts";
import { indicesWhere } from "../cloud/subset.ts";
import { NearestSearch } from "../spatial/nearest.ts";
import { buildTree } from "../spatial/tree.ts";
import type { Facets, Plane } from "./facets.ts";
import { frameOn } from "./frames.ts";
import { flagsOf } from "./regions.ts";
import type { Sheet } from "./sheet.ts";

/** For each of some points, the nearest member of a surface as seen along the surface's normal. */
export interface Feet {
  readonly members: Uint32Array;
  /** How far aside that member lies. */
  readonly asides: Float32Array;
}

export function planeFrame({ center, normal }: Plane): Pose {
  return frameOn(center, normal);
}

/** The points with z, their height over a plane, set to zero. */
export function flatten(points: Float32Array): Float32Array {
  for (let at = 2; at < points.length; at += 3) points[at] = 0;
  return points;
}

/** `placed` holds x, y, z of all cells in the plane's frame. There must be a member. */
export function findFeet(placed: Float32Array, members: Uint32Array, queries: Uint32Array): Feet {
  const tree = buildTree(flatten(gatherRows(placed, 3, members)));
  const search = new NearestSearch(tree, flatten(gatherRows(placed, 3, queries)));
  search.find(IDENTITY, Infinity);
  return {
    members: gatherRows(members, 1, gatherRows(tree.order, 1, search.slots)),
    asides: search.squaredDistances.map(Math.sqrt),
  };
}

export function placeOn(plane: Plane, points: Float32Array): Float32Array {
  return movePositions(points, planeFrame(plane));
}

const DIRECTIONS = 16;
const COSINES = Float64Array.from({ length: DIRECTIONS }, (_, turn) => Math.cos((2 * Math.PI * turn) / DIRECTIONS));

/** How far some placed points reach in each of a few directions along the plane: a polygon around them. */
export function outlineOf(placed: Float32Array, members: Uint32Array): Float64Array {
  const outline = new Float64Array(DIRECTIONS).fill(-Infinity);
  for (let turn = 0; turn < DIRECTIONS; turn++) {
    const cosine = COSINES[turn];
    const sine = COSINES[(turn + DIRECTIONS * 0.75) % DIRECTIONS];
    for (let at = 0; at < members.length; at++) {
      const reach = cosine * placed[3 * members[at]] + sine * placed[3 * members[at] + 1];
      if (reach > outline[turn]) outline[turn] = reach;
    }
  }
  return outline;
}

export function widthsOf(outline: Float64Array): { least: number; most: number } {
  const widths = outline.subarray(DIRECTIONS / 2).map((reach, turn) => reach + outline[turn]);
  return { least: Math.min(...widths), most: Math.max(...widths) };
}

/** How far one outline stays inside another. Negative when it sticks out. */
export function marginWithin(inner: Float64Array, outer: Float64Array): number {
  return Math.min(...outer.map((reach, turn) => reach - inner[turn]));
}

/** For every wanted cell. A member is its own foot, and the cells that are not wanted lie infinitely far aside. */
export function feetOfAll(facets: Facets, sheet: Sheet, isWanted: (cell: number) => boolean = () => true): Feet {
  const isMember = flagsOf(facets.count, sheet.members);
  const queries = indicesWhere(facets.count, (cell) => !isMember[cell] && isWanted(cell));
  const found = findFeet(sheet.placed, sheet.members, queries);
  const members = new Uint32Array(facets.count);
  const asides = new Float32Array(facets.count).fill(Infinity);
  for (const cell of sheet.members) {
    members[cell] = cell;
    asides[cell] = 0;
  }
  queries.forEach((cell, at) => {
    members[cell] = found.members[at];
    asides[cell] = found.asides[at];
  });
  return { members, asides };
}
