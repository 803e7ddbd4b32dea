import { concatenate, gatherRows, spreadIndices } from "../arrays.ts";
import { dot, scale, type Vec3 } from "../cloud/cloud.ts";
import { NEIGHBOURS } from "./cells.ts";
import { areaOf, type Facets, isSurface, ROUGH, tiltAt, tiltOf } from "./facets.ts";
import { findFeet, placeOn } from "./footprint.ts";
import { evenChoice, scatteredIndices } from "./frames.ts";
import type { FoundPlane } from "./planes.ts";
import { flagsOf, shareOf } from "./regions.ts";

/** A plane whose normal points to the side where more of the scene is. */
export interface SidedPlane extends FoundPlane {
  /** The share of the scene's area that lies behind it. */
  readonly behind: number;
  /** The same with what lies behind it and aside, as the wall beyond a table does. */
  readonly beyond: number;
  /** The share that could be its continuation over hills. */
  readonly continued: number;
}

const SAMPLE_SIZE = 500;
/** Beyond its members a surface may rise or fall at this slope. */
const STEEPEST = 0.25;
const LEVEL_TILT = tiltAt(30);
/** With less than this share of the scene behind it, a plane bounds the scene. */
export const BOUNDING = 0.04;
/** Only planes of this share of the largest one's area may be the ground. */
const LEAST_SHARE = 0.1;

/**
 * The plane that the scene rests on: it is large, little lies behind it, and the things
 * that are part of no large plane are near it.
 */
export function chooseGround(
  facets: Facets,
  planes: readonly FoundPlane[],
  isRough: Uint8Array,
  up?: Vec3,
): SidedPlane {
  const largest = Math.max(...planes.map(({ area }) => area));
  const large = planes.filter(({ area }) => area >= LEAST_SHARE * largest);
  const things = sampleThings(facets, large, isRough);
  const ranked = large.map((found) => {
    const plane = findSides(facets, found);
    const heights = placeOn(plane, things).filter((_, at) => at % 3 === 2);
    const meanHeight = heights.reduce((sum, height) => sum + Math.abs(height), 0) / (heights.length || 1);
    const uprightness = up ? 0.01 + dot(up, plane.normal) ** 2 : 1;
    const size = Math.sqrt(plane.area * plane.continued);
    // A plane through rough cells is one layer of a noisy wall, or a slice of foliage.
    const smoothness = shareOf(plane.members, (cell) => !isRough[cell]);
    const fitness =
      (uprightness * smoothness ** 2 * Math.exp(-plane.behind / BOUNDING)) / (meanHeight + facets.medianRadius) ** 0.7;
    return { plane, fitness, score: size * fitness };
  });
  ranked.sort((a, b) => b.score - a.score);

  // A ceiling or a table may well show more than the floor that it faces, so between such two size does not count.
  const [best] = ranked;

  const isFloorOfBest = ({ plane, fitness }: typeof best): boolean =>
    dot(plane.normal, best.plane.normal) < -0.95 &&
    plane.area > 0.25 * best.plane.area &&
    plane.beyond < BOUNDING &&
    (best.plane.beyond > BOUNDING || (fitness > best.fitness && isSurface(facets, plane.members)));
  return (ranked.find(isFloorOfBest) ?? best).plane;
}

/** Cells that are away from the planes, drawn by their points, since a scan is densest on what it is a scan of. */
function sampleThings(
  { count, points, neighbours, cellOfPoint }: Facets,
  planes: readonly FoundPlane[],
  isRough: Uint8Array,
): Float32Array {
  const isOnPlane = flagsOf(count, concatenate(planes.map(({ members }) => members)));
  const isAway = (cell: number): boolean =>
    !isRough[cell] &&
    !isOnPlane[cell] &&
    !neighbours.subarray(NEIGHBOURS * cell, NEIGHBOURS * (cell + 1)).some((other) => isOnPlane[other]);
  return gatherRows(
    points,
    3,
    gatherRows(cellOfPoint, 1, scatteredIndices(cellOfPoint.length, 4 * SAMPLE_SIZE)).filter(isAway),
  );
}

/** Heights are taken over the plane's continuation, so that a hill lies on neither side. */
export function findSides(facets: Facets, plane: FoundPlane): SidedPlane {
  const sample = spreadIndices(facets.count, SAMPLE_SIZE);
  const members = evenChoice(plane.members, SAMPLE_SIZE);
  const placed = placeOn(plane, gatherRows(facets.points, 3, concatenate([sample, members])));
  const rows = sample.map((_, row) => row);
  const memberRows = members.map((_, at) => sample.length + at);
  const { asides } = findFeet(placed, memberRows, rows);
  const continues = (row: number): boolean =>
    Math.abs(placed[3 * row + 2]) < 2 * facets.slacks[sample[row]] + STEEPEST * asides[row] &&
    facets.curvatures[sample[row]] < ROUGH &&
    tiltOf(facets, sample[row], ...plane.normal) < LEVEL_TILT;
  const [continuation, others] = [rows.filter(continues), rows.filter((row) => !continues(row))];

  const feet = findFeet(placed, concatenate([memberRows, continuation]), others);
  const [over, anywhere] = [
    [0, 0],
    [0, 0],
  ];
  others.forEach((row, at) => {
    const cell = sample[row];
    const height = placed[3 * row + 2] - placed[3 * feet.members[at] + 2];
    const clear = Math.abs(height) - 2 * facets.slacks[cell];
    if (clear > facets.radii[cell]) anywhere[Number(height > 0)] += facets.areas[cell];
    if (clear > 0) over[Number(height > 0)] += facets.areas[cell] * Math.min(1, clear / (1.5 * asides[row])) ** 3;
  });
  const total = areaOf(facets, sample);
  const back = Number(over[1] < over[0]);
  return {
    ...plane,
    normal: scale(plane.normal, back === 0 ? 1 : -1),
    behind: over[back] / total,
    beyond: anywhere[back] / total,
    continued: areaOf(facets, gatherRows(sample, 1, continuation)) / total,
  };
}
