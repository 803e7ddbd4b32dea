import { concatenate, gatherRows, quantile, spreadIndices } from "../arrays.ts";
import { centroidOf, dot } from "../cloud/cloud.ts";
import { indicesWhere } from "../cloud/subset.ts";
import type { Background } from "./background.ts";
import { medianOf, NEIGHBOURS } from "./cells.ts";
import { areaOf, isFlat, tiltAt, tiltOf } from "./facets.ts";
import { findFeet, marginWithin, outlineOf, widthsOf } from "./footprint.ts";
import { evenChoice } from "./frames.ts";
import type { Part, Standing } from "./parts.ts";

const UPRIGHT_TILT = tiltAt(45);

/** Whether a part is a door, a sill or a recess, which are shallow, or a pillar, which is flat and as high as the walls. */
export function isOfWall({ clearances, facets, ground, walls }: Background, standing: Standing, part: Part): boolean {
  if (walls.length === 0) return false;
  const own = gatherRows(standing.facets, 1, part.sample);
  const depths = gatherRows(clearances, 1, own);
  const wallTop = Math.max(...walls.map(({ top }) => top));
  if (quantile(depths, 0.9) < 0.08 * Math.min(part.size, 1.5 * wallTop) + 0.3 * facets.radii[own[0]]) return true;
  return (
    part.top > 0.9 * wallTop &&
    quantile(depths, 0) < 0.25 * part.size &&
    own.filter((cell) => isFlat(facets, cell) && tiltOf(facets, cell, ...ground.plane.normal) > UPRIGHT_TILT).length >
      0.6 * own.length &&
    quantile(gatherRows(standing.heights, 1, part.sample), 0.8) > 0.65 * wallTop
  );
}

/** Whether a part is a kerb, a rug or a bump. */
export function isOfGround({ facets }: Background, { top, size }: Part): boolean {
  return top < Math.max(facets.medianRadius / 4, Math.min(0.045 * size, facets.medianRadius));
}

/** With fewer cells a room cannot be told from a piece of furniture, and only open ground makes a scene. */
const DENSE_CELLS = 4000;

/**
 * Whether the background is one, and not the flat sides of an object. A table is much like a floor with four posts on
 * it, and a carton like an empty room.
 */
export function isScene(background: Background, standing: Standing | undefined, objects: readonly Part[]): boolean {
  const { facets, ground, groundPlane, walls, heights, clearances } = background;
  const total = facets.areas.reduce((sum, area) => sum + area, 0);
  const groundShare = areaOf(facets, ground.members) / total;
  const flatShare = [groundPlane, ...walls].reduce(
    (sum, { area }) => sum + (area > 0.05 * total ? area / total : 0),
    0,
  );
  const share = groundShare > 0.5 ? Math.max(groundShare, flatShare) : flatShare;
  const isDense = facets.count > DENSE_CELLS;
  const isBuilt = isDense && groundShare > 0.1 && background.planarArea > 0.4 * total;
  if (!isBuilt && share < (isDense ? 0.24 : 0.5)) return false;
  if (groundPlane.behind > 0.1 || coveredShare(background) > 0.7) return false;
  const apart =
    heights.filter((height, cell) => Math.min(Math.abs(height), clearances[cell]) > facets.radii[cell]).length /
    facets.count;
  if (isDense && share > 0.6 && apart < 0.03 && isScannedRoom(background)) return true;
  if (!standing || objects.length === 0)
    return walls.length === 0 && groundShare > 0.9 && apart < 0.005 && facets.count > DENSE_CELLS / 3;

  const floor = outlineOf(ground.placed, evenChoice(ground.members, 2000));
  const widths = widthsOf(floor);
  const all = widthsOf(outlineOf(standing.placed, concatenate(objects.map(({ sample }) => sample))));
  if (share < 0.6 && widths.most < 0.3 * all.most) return false;
  const marginOf = ({ sample }: Part): number => {
    const center = Float32Array.from(centroidOf(gatherRows(standing.placed, 3, sample)));
    return marginWithin(outlineOf(center, Uint32Array.of(0)), floor);
  };
  const standsFree = (part: Part): boolean => {
    const outline = outlineOf(standing.placed, part.sample);
    return (
      marginOf(part) > (isDense ? 0.35 : 1) * part.top &&
      part.top > facets.medianRadius * (isDense ? 0.5 : 1.5) &&
      marginWithin(outline, floor) > facets.medianRadius &&
      widthsOf(outline).most < 0.6 * widths.most
    );
  };
  const areaOfAll = (parts: readonly Part[]): number => parts.reduce((sum, { cells }) => sum + cells.length, 0);
  if (areaOfAll(objects.filter(standsFree)) > (isDense ? 0.3 : 0.9) * areaOfAll(objects) && (isDense || walls.length === 0)) return true;
  if (!isDense) return false;

  const height = Math.max(...[...walls, ...objects].map(({ top }) => top));
  const distinct = objects.filter(({ sample }) => {
    const away = Float32Array.from(sample, (cell) =>
      Math.min(standing.heights[cell], background.clearances[standing.facets[cell]]),
    );
    return quantile(away, 0.8) > 0.06 * height;
  });
  // The apron of a table is a wall around its top, but a lower one than the legs.
  const isWalled = walls.some(({ top }) => top > 0.5 * height);
  if (isWalled) return groundShare > 0.05 && apart > 0.03 && (distinct.length > 1 || distinct.some((part) => marginOf(part) > 0));
  if (isBuilt && distinct.length > 1 && apart > 0.4 && widths.most > 0.6 * all.most) return true;
// Low things at the edge of open ground, or much clutter around it. The legs of a table are neither.
  const isLow = medianOf(standing.heights) < 0.15 * widths.least;
  return groundShare > 0.3 && (isLow ? height > 2 * facets.medianRadius : distinct.length > 1 && groundShare < 0.6);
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
