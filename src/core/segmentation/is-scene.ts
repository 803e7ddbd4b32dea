import { concatenate, gatherRows, quantile, spreadIndices } from "../arrays.ts";
import { centroidOf, dot } from "../cloud/cloud.ts";
import { indicesWhere } from "../cloud/subset.ts";
import type { Background } from "./background.ts";
import { medianOf, NEIGHBOURS } from "./cells.ts";
import { areaOf } from "./facets.ts";
import { findFeet, marginWithin, outlineOf, widthsOf } from "./footprint.ts";
import { evenChoice } from "./frames.ts";
import type { Part, Standing } from "./parts.ts";

/** With fewer cells a room cannot be told from a piece of furniture, and only open ground makes a scene. */
const DENSE_CELLS = 4000;

/** Shares of a cloud's surface. */
interface Shares {
  readonly ground: number;
  /** Of the ground and the large walls. Hills count only where they are most of the cloud, as an animal's flank is not. */
  readonly background: number;
  /** Of all large planes, whatever they are. */
  readonly planar: number;
  /** Of what lies well away from the background. */
  readonly apart: number;
}

/** The objects, as they stand on the ground. */
interface Layout {
  readonly objects: readonly Part[];
  readonly standing: Standing;
  /** The ground's outline. */
  readonly floor: Float64Array;
}

/**
 * Whether the background is one, and not the flat sides of an object. A table is much like a floor with four posts on
 * it, and a carton like an empty room.
 */
export function isScene(background: Background, standing: Standing | undefined, objects: readonly Part[]): boolean {
  const { facets, ground, groundPlane, walls } = background;
  const shares = measureShares(background);
  const isDense = facets.count > DENSE_CELLS;
  const isEnough = isDense ? shares.background > 0.24 || isBuilt(shares) : shares.background > 0.5;
  if (!isEnough || groundPlane.behind > 0.1 || coveredShare(background) > 0.7) return false;
  if (isDense && shares.background > 0.6 && shares.apart < 0.03 && isScannedRoom(background)) return true;
  if (!standing || objects.length === 0) {
    return walls.length === 0 && shares.ground > 0.9 && shares.apart < 0.005 && facets.count > DENSE_CELLS / 3;
  }

  // A ground that is dwarfed by its walls is the edge of a board.
  if (shares.ground < 0.15 * shares.background) return false;

  const layout = { objects, standing, floor: outlineOf(ground.placed, evenChoice(ground.members, 2000)) };
  // Among objects without a floor, the largest plane is the side of one of them.
  if (shares.background < 0.6 && groundSpan(layout) < 0.3) return false;
  if (!isDense) return walls.length === 0 && freeShare(layout, 1, 1.5 * facets.medianRadius) > 0.9;
  return freeShare(layout, 0.35, facets.medianRadius / 2) > 0.3 || isFurnished(background, shares, layout);
}

function measureShares({ facets, ground, groundPlane, walls, heights, clearances, planarArea }: Background): Shares {
  const total = facets.areas.reduce((sum, area) => sum + area, 0);
  const groundShare = areaOf(facets, ground.members) / total;
  const flat = [groundPlane, ...walls].reduce((sum, { area }) => sum + (area > 0.05 * total ? area / total : 0), 0);
  const apart = indicesWhere(
    facets.count,
    (cell) => Math.min(Math.abs(heights[cell]), clearances[cell]) > facets.radii[cell],
  );
  return {
    ground: groundShare,
    background: groundShare > 0.5 ? Math.max(groundShare, flat) : flat,
    planar: planarArea / total,
    apart: apart.length / facets.count,
  };
}

function isBuilt({ ground, planar }: Shares): boolean {
  return ground > 0.1 && planar > 0.4;
}

/** The ground's width over that of all the objects together. */
function groundSpan({ objects, standing, floor }: Layout): number {
  return (
    widthsOf(floor).most / widthsOf(outlineOf(standing.placed, concatenate(objects.map(({ sample }) => sample)))).most
  );
}

/** From a part's centre to the edge of the ground. Negative beyond it. */
function marginOf({ standing, floor }: Layout, { sample }: Part): number {
  const center = Float32Array.from(centroidOf(gatherRows(standing.placed, 3, sample)));
  return marginWithin(outlineOf(center, Uint32Array.of(0)), floor);
}

/** The share of the objects' cells that are in objects with ground all around, which the legs of a table lack. */
function freeShare(layout: Layout, marginInHeights: number, least: number): number {
  const { objects, standing, floor } = layout;
  const free = objects.filter((part) => {
    const outline = outlineOf(standing.placed, part.sample);
    return (
      marginOf(layout, part) > marginInHeights * part.top &&
      Math.min(part.top, marginWithin(outline, floor)) > least &&
      widthsOf(outline).most < 0.6 * widthsOf(floor).most
    );
  });
  const cellsOf = (parts: readonly Part[]): number => parts.reduce((sum, { cells }) => sum + cells.length, 0);
  return cellsOf(free) / cellsOf(objects);
}

/** Whether things stand along the walls of a room, or at the edge of the ground that is in view. */
function isFurnished({ facets, walls, clearances }: Background, shares: Shares, layout: Layout): boolean {
  const { objects, standing, floor } = layout;
  const height = [...walls, ...objects].reduce((most, { top }) => Math.max(most, top), 0);
  const distinct = objects.filter(({ sample }) => {
    const away = Float32Array.from(sample, (cell) =>
      Math.min(standing.heights[cell], clearances[standing.facets[cell]]),
    );
    return quantile(away, 0.8) > 0.06 * height;
  });
  const areSeveral = distinct.length > 1;
  // The apron of a table is a wall around its top, but a lower one than the legs.
  if (walls.some(({ top }) => top > 0.5 * height)) {
    return shares.apart > 0.03 && (areSeveral || distinct.some((part) => marginOf(layout, part) > 0));
  }
  if (isBuilt(shares) && areSeveral && shares.apart > 0.4 && groundSpan(layout) > 0.6) return true;
  const areLow = medianOf(standing.heights) < 0.15 * widthsOf(floor).least;
  return shares.ground > 0.3 && (areLow ? height > 2 * facets.medianRadius : areSeveral && shares.ground < 0.6);
}

/** One view of a carton never shows opposite sides, and points drawn from a model of one are evenly spread. */
function isScannedRoom({ facets, ground, walls }: Background): boolean {
  const normals = [ground, ...walls].map(({ plane }) => plane.normal);
  if (!normals.some((first) => normals.some((second) => dot(first, second) < -0.9))) return false;
  const counts = new Uint32Array(facets.count);
  for (const cell of facets.cellOfPoint) counts[cell]++;
  const densities = Array.from(spreadIndices(facets.count, 500), (cell) => {
    const around = facets.neighbours.subarray(NEIGHBOURS * cell, NEIGHBOURS * (cell + 1));
    return around.reduce((sum, other) => sum + counts[other], 0) / facets.radii[cell] ** 2;
  });
  return quantile(densities, 0.95) > 4 * quantile(densities, 0.1);
}

/** The share of the ground that has something other than a wall or a ceiling over it, as all of a bed's base has. */
function coveredShare({ facets, ground, heights, clearances }: Background): number {
  const over = indicesWhere(facets.count, (cell) => Math.min(heights[cell], clearances[cell]) > facets.radii[cell]);
  if (over.length === 0) return 0;
  const sample = evenChoice(ground.members, 200);
  const { asides } = findFeet(ground.placed, over, sample);
  return sample.filter((cell, at) => asides[at] < 0.5 * facets.radii[cell]).length / sample.length;
}
