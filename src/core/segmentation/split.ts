import { gatherRows, invertOrder, quantile } from "../arrays.ts";
import { IDENTITY } from "../cloud/rigid.ts";
import type { Context } from "../context.ts";
import { NearestSearch } from "../spatial/nearest.ts";
import { buildTree } from "../spatial/tree.ts";
import type { Background } from "./background.ts";
import { medianOf, thinToCells } from "./cells.ts";
import { findClusters } from "./clusters.ts";
import { isStray } from "./facets.ts";
import { placeOn } from "./footprint.ts";
import { evenChoice } from "./frames.ts";
import { isScene } from "./is-scene.ts";
import { mendParts } from "./mend.ts";
import { describePart, type Foreground, type Part, type Standing } from "./parts.ts";
import { isOfGround, isOfWall } from "./scraps.ts";
import { CLEAR, FRINGE } from "./zones.ts";

export const BACKGROUND = -1;
/** Too small to be an object. */
export const LEFT_OVER = -2;

export interface Split {
  readonly segmentOfPoint: Int32Array;
  readonly count: number;
  readonly gap: number;
  /** False when the background has turned out to be part of an object. */
  readonly isScene: boolean;
}

const LEAST_CELLS = 15_000;
const POINTS_PER_CELL = 20;
const REACH_IN_RADII = 1.5;
/** Far things are thinly scanned, but lie no further apart than near ones. */
const LARGEST_RADIUS_IN_MEDIANS = 4;

type Thinned = Foreground & { readonly cellOfPoint: Int32Array };

export async function splitForeground(
  positions: Float32Array,
  background: Background | null,
  { gap, leastPoints }: { gap?: number; leastPoints: number },
  context: Context,
): Promise<Split> {
  const segmentOfPoint = new Int32Array(positions.length / 3).fill(BACKGROUND);
  const zones = background?.zones ?? new Uint8Array(segmentOfPoint.length);
  const clear = pointsInZone(zones, CLEAR);
  if (clear.length === 0) {
    return {
      segmentOfPoint,
      count: 0,
      gap: gap ?? 0,
      isScene: background !== null && isScene(background, undefined, []),
    };
  }
  const clearPositions = background ? gatherRows(positions, 3, clear) : positions;
  const cells = gap === undefined ? await thin(clearPositions, context) : keepAll(clearPositions, gap);
  const standing = background ? stand(cells, clear, background) : undefined;
  const foreground = { ...cells, standing };

  let parts = findClusters(cells, cells.reaches).map((cluster) => describePart(foreground, cluster));
  if (background && standing) parts = parts.filter((part) => !isOfWall(background, standing, part));
  if (gap === undefined) parts = mendParts(foreground, parts);
  if (background) parts = parts.filter((part) => !isOfGround(background, part));

  const partOfCell = new Int32Array(cells.count).fill(BACKGROUND);
  parts.forEach((part, index) => {
    for (const cell of part.cells) partOfCell[cell] = index;
  });
  for (let at = 0; at < clear.length; at++) segmentOfPoint[clear[at]] = partOfCell[cells.cellOfPoint[at]];
  attachFeet(positions, pointsInZone(zones, FRINGE), cells, partOfCell, segmentOfPoint);
  const objects = numberBySize(segmentOfPoint, parts, leastPoints);
  return {
    segmentOfPoint,
    count: objects.length,
    gap: gap ?? medianOf(cells.reaches),
    isScene: background !== null && isScene(background, standing, objects),
  };
}

function pointsInZone(zones: Uint8Array, zone: number): Uint32Array {
  let count = 0;
  for (let point = 0; point < zones.length; point++) if (zones[point] === zone) count++;
  const points = new Uint32Array(count);
  for (let point = 0, at = 0; at < count; point++) if (zones[point] === zone) points[at++] = point;
  return points;
}

async function thin(positions: Float32Array, context: Context): Promise<Thinned> {
  const cells = await thinToCells(positions, Math.max(LEAST_CELLS, positions.length / 3 / POINTS_PER_CELL), context);
  const largest = LARGEST_RADIUS_IN_MEDIANS * cells.medianRadius;
  // Strays may be half of what the background leaves.
  const usualRadius = quantile(evenChoice(cells.radii, 2000), 0.3);
  const reaches = cells.radii.map((radius, cell) =>
    isStray(cells, cell, usualRadius) ? 0 : REACH_IN_RADII * Math.min(radius, largest),
  );
  return { ...cells, reaches };
}

function keepAll(positions: Float32Array, gap: number): Thinned {
  const tree = buildTree(positions);
  return {
    ...tree,
    cellOfPoint: new Int32Array(invertOrder(tree.order).buffer),
    reaches: new Float32Array(tree.count).fill(gap),
  };
}

/** The ground under a cell is as high as under the background's cell that holds it. */
function stand(cells: Thinned, clear: Uint32Array, background: Background): Standing {
  const { ground } = background;
  const facets = new Int32Array(cells.count);
  for (let at = clear.length - 1; at >= 0; at--)
    facets[cells.cellOfPoint[at]] = background.facets.cellOfPoint[clear[at]];
  const placed = placeOn(ground.plane, cells.points);
  const heights = new Float32Array(cells.count).map(
    (_, cell) => background.heights[facets[cell]] + placed[3 * cell + 2] - ground.placed[3 * facets[cell] + 2],
  );
  return { placed, heights, facets };
}

/** Gives the points of the fringe to the parts that reach them. They link nothing, so noise cannot join two objects. */
function attachFeet(
  positions: Float32Array,
  fringe: Uint32Array,
  cells: Foreground,
  partOfCell: Int32Array,
  partOfPoint: Int32Array,
): void {
  const search = new NearestSearch(cells, gatherRows(positions, 3, fringe));
  search.find(IDENTITY, 1.5 * cells.reaches.reduce((most, reach) => Math.max(most, reach)));
  for (let at = 0; at < fringe.length; at++) {
    const cell = search.slots[at];
    if (cell >= 0 && search.squaredDistances[at] < (1.5 * cells.reaches[cell]) ** 2)
      partOfPoint[fringe[at]] = partOfCell[cell];
  }
}

/** Turns the points' parts into segments, and returns the parts of those. */
function numberBySize(partOfPoint: Int32Array, parts: readonly Part[], leastPoints: number): Part[] {
  const sizes = new Uint32Array(parts.length);
  for (let point = 0; point < partOfPoint.length; point++) if (partOfPoint[point] >= 0) sizes[partOfPoint[point]]++;
  // A heap of identical points, such as a depth camera's missing pixels, has no size and is no object.
  const kept = [...parts.keys()]
    .filter((part) => sizes[part] >= leastPoints && (parts[part].size > 0 || leastPoints === 1))
    .sort((a, b) => sizes[b] - sizes[a]);
  const segmentOfPart = new Int32Array(parts.length).fill(LEFT_OVER);
  kept.forEach((part, segment) => {
    segmentOfPart[part] = segment;
  });
  for (let point = 0; point < partOfPoint.length; point++) {
    if (partOfPoint[point] >= 0) partOfPoint[point] = segmentOfPart[partOfPoint[point]];
  }
  return kept.map((part) => parts[part]);
}
