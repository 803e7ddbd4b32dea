import { medianOf, NEIGHBOURS } from "./cells.ts";
import type { Facets } from "./facets.ts";
import { type Feet, planeFrame } from "./footprint.ts";
import { evenChoice } from "./frames.ts";
import { flagsOf } from "./regions.ts";
import { heightOver, type Sheet } from "./sheet.ts";
import type { Wall } from "./walls.ts";

/** A point is clear of the background, or on its fringe, where noise and feet both lie, or in it. */
export const CLEAR = 0;
export const FRINGE = 1;
export const INSIDE = 2;

/** In standard deviations of the local scatter. */
const DISTANCE_IN_DEVIATIONS = 3;
const FRINGE_IN_DEVIATIONS = 7;
/** The fringe widens by this much for each unit that the nearest member lies aside. */
const FRINGE_SLOPE = 0.03;
/** Three sheets meet in a corner. A slab is a normal, an offset, two half-widths, and 1 if all behind it is inside. */
const MOST_SLABS = 3;
const SLAB = 7;

/** The flat pieces of background that pass through or near each cell, by which its points are judged. */
export class Slabs {
  private readonly facets: Facets;
  private readonly givenDistance?: number;
  private readonly counts: Uint8Array;
  private readonly values: Float32Array;

  constructor(facets: Facets, givenDistance?: number) {
    this.facets = facets;
    this.givenDistance = givenDistance;
    this.counts = new Uint8Array(facets.count);
    this.values = new Float32Array(MOST_SLABS * SLAB * facets.count);
  }

  /** Everything under the ground is inside it. Returns the median distance within which points belong to the sheet. */
  add(sheet: Sheet | Wall, feet: Feet): number {
    const { facets, givenDistance, counts, values } = this;
    const { points, radii } = facets;
    const isGround = !("isOuter" in sheet);
    const reach = isGround || sheet.isOuter ? Number.MAX_VALUE : 2;
    const [alongX, alongY, across] = planeFrame(sheet.plane);
    const steps = measureSteps(facets, sheet);
    const scatterAt = (member: number): number => sheet.fits[4 * member + 3];
    for (let cell = 0; cell < facets.count; cell++) {
      const member = feet.members[cell];
      if (feet.asides[cell] / radii[member] > reach || counts[cell] === MOST_SLABS) continue;
      const distance = givenDistance ?? DISTANCE_IN_DEVIATIONS * scatterAt(member);
      const fringe =
        givenDistance ??
        Math.max(FRINGE_IN_DEVIATIONS * scatterAt(member), 1.3 * steps[member], isGround ? 0 : sheet.warp) +
          FRINGE_SLOPE * feet.asides[cell];
      const height = heightOver(sheet, facets, cell, member);
      if ((isGround ? height : Math.abs(height)) > fringe + 2 * radii[cell]) continue;
      const at = SLAB * (MOST_SLABS * cell + counts[cell]++);
      values[at + 3] = height;
      for (let axis = 0; axis < 3; axis++) {
        values[at + axis] =
          across[axis] - sheet.fits[4 * member + 1] * alongX[axis] - sheet.fits[4 * member + 2] * alongY[axis];
        values[at + 3] -= values[at + axis] * points[3 * cell + axis];
      }
      values[at + 4] = distance;
      values[at + 5] = fringe;
      values[at + 6] = Number(isGround);
    }
    return (
      givenDistance ?? DISTANCE_IN_DEVIATIONS * medianOf(Float32Array.from(evenChoice(sheet.members, 500), scatterAt))
    );
  }

  /** The zone of each of the points that the cells were made from. */
  zonesOf(positions: Float32Array): Uint8Array {
    const { counts, values } = this;
    const { cellOfPoint } = this.facets;
    const zones = new Uint8Array(cellOfPoint.length);
    for (let point = 0; point < zones.length; point++) {
      const cell = cellOfPoint[point];
      let zone = CLEAR;
      for (let at = SLAB * MOST_SLABS * cell, end = at + SLAB * counts[cell]; at < end && zone !== INSIDE; at += SLAB) {
        const height =
          values[at] * positions[3 * point] +
          values[at + 1] * positions[3 * point + 1] +
          values[at + 2] * positions[3 * point + 2] +
          values[at + 3];
        const away = values[at + 6] === 1 ? height : Math.abs(height);
        if (away <= values[at + 4]) zone = INSIDE;
        else if (away <= values[at + 5]) zone = FRINGE;
      }
      zones[point] = zone;
    }
    return zones;
  }
}

/** The greatest difference in height between each member and the members around it, as at a kerb. */
function measureSteps(facets: Facets, sheet: Sheet): Float32Array {
  const { count, neighbours } = facets;
  const isMember = flagsOf(count, sheet.members);
  const steps = new Float32Array(count);
  for (const cell of sheet.members) {
    for (let at = NEIGHBOURS * cell; at < NEIGHBOURS * (cell + 1); at++) {
      if (isMember[neighbours[at]])
        steps[cell] = Math.max(steps[cell], Math.abs(heightOver(sheet, facets, neighbours[at], cell)));
    }
  }
  // The face of a kerb may be nearest to a member that has no neighbour on the other level.
  const widened = steps.slice();
  for (const cell of sheet.members) {
    for (let at = NEIGHBOURS * cell; at < NEIGHBOURS * (cell + 1); at++)
      widened[cell] = Math.max(widened[cell], steps[neighbours[at]]);
  }
  return widened;
}
