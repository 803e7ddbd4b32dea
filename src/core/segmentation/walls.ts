import { concatenate, gatherRows, quantile, spreadIndices } from "../arrays.ts";
import { cross, dot } from "../cloud/cloud.ts";
import { movePositions } from "../cloud/pose.ts";
import { areaOf, type Facets, isSurface } from "./facets.ts";
import { placeOn } from "./footprint.ts";
import { evenChoice, frameOn } from "./frames.ts";
import { BOUNDING, findSides } from "./ground.ts";
import type { FoundPlane } from "./planes.ts";
import { UPRIGHT } from "./rough-walls.ts";
import { fitSheet, type Sheet } from "./sheet.ts";

/** A wall or a ceiling. */
export interface Wall extends Sheet {
  /** Next to nothing lies behind it, so it runs on beyond its members. Its normal then points into the scene. */
  readonly isOuter: boolean;
  /** Its height over the ground. */
  readonly top: number;
  /** Of the part that is plainly flat. */
  readonly area: number;
  /** How far it strays from its plane. */
  readonly warp: number;
}

/** What an upright plane is measured against. */
interface Setting {
  readonly facets: Facets;
  /** Of each cell over the ground. */
  readonly heights: Float32Array;
  readonly sample: Uint32Array;
  readonly top: number;
  /** Infinite without one. */
  readonly ceiling: number;
  /** The side of a square as large as the ground. */
  readonly width: number;
}

/** The members of an upright plane between two openings. `start` and `end` are measured along it. */
interface Stretch {
  readonly cells: Uint32Array;
  readonly start: number;
  readonly end: number;
  readonly top: number;
}

const SAMPLE_SIZE = 1500;
/** The area of a cell in squared radii, as 12 of them fill a disc. */
const CELL_AREA = Math.PI / 12;

/** The walls and ceilings among the planes.  */
export function findWalls(facets: Facets, ground: Sheet, heights: Float32Array, planes: readonly FoundPlane[]): Wall[] {
  const sample = spreadIndices(facets.count, SAMPLE_SIZE);
  const top = topOf(
    heights,
    sample.filter((cell) => heights[cell] > 2 * facets.slacks[cell]),
  );
  const groundArea = areaOf(facets, ground.members);
  const isUpright = ({ normal }: FoundPlane): boolean => Math.abs(dot(normal, ground.plane.normal)) < UPRIGHT;
  const ceilings = planes.filter(
    (plane) =>
      !isUpright(plane) &&
      plane.area > 0.2 * groundArea &&
      topOf(heights, plane.members) > 0.8 * top &&
      isSurface(facets, plane.members) &&
      findSides(facets, plane).beyond < BOUNDING,
  );
  const ceiling = Math.min(...ceilings.map(({ members }) => topOf(heights, members)));
  const setting = {
    facets,
    heights,
    sample,
    top,
    ceiling,
    width: facets.medianRadius * Math.sqrt(CELL_AREA * groundArea),
  };
  const asWall = (found: FoundPlane, cells: Uint32Array): Wall => {
    const plane = findSides(facets, found);
    const isOuter = plane.beyond < BOUNDING / 2 && plane.area > 0.08 * groundArea;
    const sheet = fitSheet(facets, plane, placeOn(plane, facets.points), isOuter ? plane.members : cells);
    const depths = Float32Array.from(evenChoice(sheet.members, 200), (cell) => Math.abs(sheet.placed[3 * cell + 2]));
    return {
      ...sheet,
      isOuter,
      warp: 2 * quantile(depths, 0.8),
      top: topOf(heights, cells),
      area: areaOf(facets, cells),
    };
  };

  const walls = planes.filter(isUpright).flatMap((plane) => {
    const frame = frameOn(plane.center, plane.normal, cross(plane.normal, ground.plane.normal));
    const place = (cells: Uint32Array): Float32Array => movePositions(gatherRows(facets.points, 3, cells), frame);
    const stretches = cutAtOpenings(setting, plane.members, place(plane.members));
    const around = place(sample);
    // Shadows may cut a wall into stretches that are each too short.
    const whole = {
      cells: plane.members,
      start: stretches[0].start,
      end: stretches[stretches.length - 1].end,
      top: topOf(heights, plane.members),
    };
    const sure = [...stretches, whole].filter((stretch) => isWall(setting, stretch, around));
    if (sure.length === 0) return [];
    const least = 0.7 * Math.min(...sure.map((stretch) => stretch.top));
    return [asWall(plane, concatenate(stretches.filter((stretch) => stretch.top > least).map(({ cells }) => cells)))];
  });
  // Without walls, the highest plane is the top of an object.
  return walls.length > 0 ? [...walls, ...ceilings.map((plane) => asWall(plane, plane.members))] : [];
}

function topOf(heights: Float32Array, cells: Uint32Array): number {
  return quantile(gatherRows(heights, 1, evenChoice(cells, 200)), 0.97);
}

function cutAtOpenings({ facets, heights }: Setting, members: Uint32Array, placed: Float32Array): Stretch[] {
  const order = members.map((_, at) => at).sort((a, b) => placed[3 * a] - placed[3 * b]);
  const stretches: Stretch[] = [];
  for (let first = 0, last = 0; last < order.length; last++) {
    const end = placed[3 * order[last]];
    if (placed[3 * order[last + 1]] - end < 3 * facets.radii[members[order[last]]]) continue;
    const cells = gatherRows(members, 1, order.subarray(first, last + 1));
    stretches.push({ cells, start: placed[3 * order[first]], end, top: topOf(heights, cells) });
    first = last + 1;
  }
  return stretches;
}

/**
 * A wall runs from floor to ceiling, or else is long and tall and ends the scene. The side of a car or a carton has
 * ground behind it, and the front of a sofa has the sofa. In `around`, x runs along the plane and z across it.
 */
function isWall(setting: Setting, { cells, start, end, top }: Stretch, around: Float32Array): boolean {
  const { facets, heights, sample } = setting;
  const length = end - start;
  const area = areaOf(facets, cells);
  const fill = (CELL_AREA * area * facets.medianRadius ** 2) / (length * top);
  if (cells.length < 20 || top < 2 * facets.medianRadius || fill < 0.12) return false;
  // The legs and apron of a table fill a plane too, but mostly at one end.
  if (quantile(gatherRows(heights, 1, evenChoice(cells, 200)), 0.5) < 0.3 * top) return false;
  if (top > 0.85 * setting.ceiling && length > 0.2 * top) return true;
  // A row of parked cars is as long and low as a fence, but has gaps.
  const isLong = length > 8 * top && fill > 0.5;
  if (!(isLong || (top > 0.6 * setting.top && cells.length > 0.02 * facets.count)) || length < 0.25 * setting.width)
    return false;

  const [ground, things] = [
    [0, 0],
    [0, 0],
  ];
  sample.forEach((cell, at) => {
    const beyond = Math.max(start - around[3 * at], around[3 * at] - end);
    const depth = Math.abs(around[3 * at + 2]);
    const side = Number(around[3 * at + 2] > 0);
    if (depth < 2 * (facets.radii[cell] + facets.noises[cell]) || depth > 1.5 * length || beyond > length / 2) return;
    if (Math.abs(heights[cell]) < facets.slacks[cell]) ground[side] += facets.areas[cell];
    else if (beyond < facets.radii[cell] && depth < top && heights[cell] < 1.5 * top)
      things[side] += facets.areas[cell];
  });
  const back = Number(ground[1] + things[1] < ground[0] + things[0]);
  const isBare = (things[back] * facets.count) / sample.length < 0.4 * area;
  return isLong
    ? ground[back] <= 0.4 * ground[1 - back]
    : ground[back] <= 0.15 * ground[1 - back] && (isBare || length > setting.width);
}
