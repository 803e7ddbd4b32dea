import { concatenate } from "../arrays.ts";
import { indicesWhere } from "../cloud/subset.ts";
import { areaOf, type Facets, tiltAt, tiltOf } from "./facets.ts";
import { type Feet, feetOfAll, findFeet, outlineOf, placeOn, widthsOf } from "./footprint.ts";
import type { FoundPlane } from "./planes.ts";
import { findRegions, flagsOf } from "./regions.ts";
import { fitSheet, heightOver, type Sheet } from "./sheet.ts";

const STEEPEST_TILT = tiltAt(40);
/** Between neighbours on smooth ground. */
const MOST_BEND = tiltAt(12);
const MOST_CURVATURE = 0.03;
/** Where it is hidden or between a lidar's rings, the ground may change its slope by this much. */
const HIDDEN_SLOPE = 0.06;
/** A region may be a step higher than the ground by this share of its length, as a pavement is and a book is not. */
const STEP_IN_LENGTHS = 0.02;
/** When regions of this share of the plane's area run on from it smoothly, the ground is uneven. */
const UNEVEN_SHARE = 0.15;
/** Of the largest piece of the plane. */
const SEED_SHARE = 0.15;
const MOST_ROUNDS = 6;

export interface Terrain {
  readonly ground: Sheet;
  /** Of all cells, as are the heights. */
  readonly feet: Feet;
  readonly heights: Float32Array;
  /** More hangs under it than stands on it. The sample that the plane's side was taken from can miss a few small things. */
  readonly isUpsideDown: boolean;
}

export function measureTerrain(facets: Facets, plane: FoundPlane): Terrain {
  const ground = growGround(facets, plane);
  const feet = feetOfAll(facets, ground);
  const heights = facets.radii.map((_, cell) => heightOver(ground, facets, cell, feet.members[cell]));
  const balance = heights.reduce(
    (sum, height, cell) =>
      Math.abs(height) > Math.max(facets.radii[cell], feet.asides[cell]) ? sum + Math.sign(height) : sum,
    0,
  );
  return { ground, feet, heights, isUpsideDown: balance < 0 };
}

/** Grows the ground from a plane, over slopes, hills and kerbs, by taking in the smooth regions that continue it. */
function growGround(facets: Facets, plane: FoundPlane): Sheet {
  const { count, curvatures, normals } = facets;
  const placed = placeOn(plane, facets.points);
  // On a slope the plane also cuts through the roofs of cars, so its small pieces must earn their place.
  const pieces = findRegions(facets, plane.members);
  const largest = pieces.reduce((most, piece) => Math.max(most, piece.length), 0);
  let members = concatenate(pieces.filter((piece) => piece.length > SEED_SHARE * largest));
  const isSeed = flagsOf(count, members);
  const [x, y, z] = plane.normal;
  const level = indicesWhere(
    count,
    (cell) => !isSeed[cell] && curvatures[cell] < MOST_CURVATURE && tiltOf(facets, cell, x, y, z) < STEEPEST_TILT,
  );
  let regions = findRegions(
    facets,
    level,
    (cell, other) => tiltOf(facets, other, normals[3 * cell], normals[3 * cell + 1], normals[3 * cell + 2]) < MOST_BEND,
  );

  let sheet = fitSheet(facets, plane, placed, members);
  let isUneven = false;
  for (let round = 0; round < MOST_ROUNDS && regions.length > 0; round++) {
    const fits = judgeRegions(facets, sheet, regions);
    const adjoining = regions.reduce((sum, region, at) => sum + (fits[at].adjoins ? areaOf(facets, region) : 0), 0);
    // On even ground, whatever rises smoothly from it is an object that leans.
    isUneven ||= adjoining > UNEVEN_SHARE * plane.area;
    const isTaken = fits.map(({ adjoins, liesLow }) => liesLow || (isUneven && adjoins));
    const added = regions.filter((_, at) => isTaken[at]);
    if (added.reduce((sum, region) => sum + region.length, 0) < 0.002 * members.length) break;
    members = concatenate([members, ...added]);
    sheet = fitSheet(facets, plane, placed, members);
    regions = regions.filter((_, at) => !isTaken[at]);
  }
  return sheet;
}

/** Whether each region meets the sheet's height where it comes nearest to the sheet, and whether it does all over. */
function judgeRegions(facets: Facets, sheet: Sheet, regions: Uint32Array[]): { adjoins: boolean; liesLow: boolean }[] {
  const feet = findFeet(sheet.placed, sheet.members, concatenate(regions));
  let at = 0;
  return regions.map((region) => {
    const step = region.length > 10 ? STEP_IN_LENGTHS * widthsOf(outlineOf(sheet.placed, region)).most : 0;
    const nearest = feet.asides.subarray(at, at + region.length).reduce((least, aside) => Math.min(least, aside));
    let [low, rim, lowOnRim] = [0, 0, 0];
    for (const cell of region) {
      const aside = feet.asides[at];
      const height = heightOver(sheet, facets, cell, feet.members[at++]);
      // The ground may fall away more steeply than it may rise, since no object lies under it.
      const isLow = Math.max(height, -height / 3) < facets.slacks[cell] + HIDDEN_SLOPE * nearest + step;
      if (isLow) low++;
      if (aside > nearest + facets.radii[cell]) continue;
      rim++;
      if (isLow) lowOnRim++;
    }
    return { adjoins: lowOnRim > 0.6 * rim, liesLow: low > 0.8 * region.length };
  });
}
