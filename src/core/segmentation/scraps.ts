import { gatherRows, quantile } from "../arrays.ts";
import type { Background } from "./background.ts";
import { isFlat, tiltAt, tiltOf } from "./facets.ts";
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
