import { indicesWhere } from "../cloud/subset.ts";
import { type Cells, NEIGHBOURS } from "./cells.ts";
import type { Facets, Plane } from "./facets.ts";
import { cellsWhere, flagsOf } from "./regions.ts";

/** A surface that may bend and step, as heights over a plane. The arrays have entries for all cells. */
export interface Sheet {
  readonly plane: Plane;
  /** x, y, z of every cell in the plane's frame. */
  readonly placed: Float32Array;
  readonly members: Uint32Array;
  /** Four values a member: the surface's height there, its slopes along x and y, and the scatter about it. */
  readonly fits: Float32Array;
}

/** A fit with this many times the scatter of those around it straddles a kerb or the foot of an object. */
const DISTURBED = 3;
/** In radii, for surfaces without noise. */
const LEAST_SCATTER = 0.005;
const LEAST_TERMS = 6;

/** Fits each candidate with its neighbours. Disturbed fits are dropped, and the others spread to the cells that they suit. */
export function fitSheet(facets: Facets, plane: Plane, placed: Float32Array, candidates: Uint32Array): Sheet {
  const { count, radii, noises } = facets;
  const fits = new Float32Array(4 * count);
  const isCandidate = flagsOf(count, candidates);
  const fitted = cellsWhere(candidates, (cell) => fitAround(facets, placed, isCandidate, cell, fits) >= LEAST_TERMS);
  const scatters = new Float32Array(count).fill(Infinity);
  for (const cell of fitted) scatters[cell] = Math.max(fits[4 * cell + 3], noises[cell], LEAST_SCATTER * radii[cell]);
  let calmest = meanAround(facets, fitted, scatters);
  for (let ring = 0; ring < 3; ring++) calmest = leastAround(facets, candidates, calmest);
  const calm = cellsWhere(fitted, (cell) => scatters[cell] <= Math.max(DISTURBED * calmest[cell], 1.5 * noises[cell]));
  const seeds = calm.length > 0 ? calm : candidates;

  const calmScatters = new Float32Array(count).fill(Infinity);
  for (const cell of calm) calmScatters[cell] = scatters[cell];
  const smoothed = meanAround(facets, calm, calmScatters);
  for (const cell of calm) fits[4 * cell + 3] = smoothed[cell];

  const sheet = { plane, placed, members: seeds, fits };
  const isMember = flagsOf(count, seeds);
  spreadFits(sheet, facets, spreadFits(sheet, facets, seeds, isMember), isMember);
  // A candidate with too few others around it, as on a far ring, has nothing better than its own fit.
  for (const cell of candidates) {
    if (isMember[cell] || scatters[cell] < Infinity || radii[cell] < 2 * facets.medianRadius) continue;
    isMember[cell] = 1;
    fits[4 * cell + 3] = LEAST_SCATTER * radii[cell];
  }
  return { ...sheet, members: indicesWhere(count, (cell) => isMember[cell] === 1) };
}

/** Makes members of the neighbours that lie on the fits of some members, and returns them. */
function spreadFits(sheet: Sheet, cells: Cells, from: Uint32Array, isMember: Uint8Array): Uint32Array {
  const { placed, fits } = sheet;
  const reached: number[] = [];
  for (let index = 0; index < from.length; index++) {
    const cell = from[index];
    for (let at = NEIGHBOURS * cell; at < NEIGHBOURS * (cell + 1); at++) {
      const other = cells.neighbours[at];
      if (isMember[other]) continue;
      const height = heightOver(sheet, cells, other, cell);
      if (Math.abs(height) > 2.5 * fits[4 * cell + 3]) continue;
      fits.copyWithin(4 * other, 4 * cell, 4 * cell + 4);
      fits[4 * other] = placed[3 * other + 2] - height;
      isMember[other] = 1;
      reached.push(other);
    }
  }
  return Uint32Array.from(reached);
}

/** Of the finite values at each of some cells and at its neighbours. Infinite at all other cells. */
function meanAround({ count, neighbours }: Cells, cells: Uint32Array, values: Float32Array): Float32Array {
  const means = new Float32Array(count).fill(Infinity);
  for (const cell of cells) {
    let sum = values[cell];
    let terms = 1;
    for (let at = NEIGHBOURS * cell; at < NEIGHBOURS * (cell + 1); at++) {
      if (values[neighbours[at]] === Infinity) continue;
      sum += values[neighbours[at]];
      terms++;
    }
    means[cell] = sum / terms;
  }
  return means;
}

function leastAround({ neighbours }: Cells, cells: Uint32Array, values: Float32Array): Float32Array {
  const least = values.slice();
  for (const cell of cells) {
    for (let at = NEIGHBOURS * cell; at < NEIGHBOURS * (cell + 1); at++) {
      if (values[neighbours[at]] < least[cell]) least[cell] = values[neighbours[at]];
    }
  }
  return least;
}

/** Least squares over a cell and its member neighbours, whose number it returns. A ridge keeps the slope across a line of them at zero. */
function fitAround(cells: Cells, placed: Float32Array, isMember: Uint8Array, cell: number, fits: Float32Array): number {
  let count = 1;
  let sumX = 0;
  let sumY = 0;
  let sumZ = 0;
  let xx = 0;
  let xy = 0;
  let yy = 0;
  let xz = 0;
  let yz = 0;
  let zz = 0;
  for (let at = NEIGHBOURS * cell; at < NEIGHBOURS * (cell + 1); at++) {
    const other = cells.neighbours[at];
    if (!isMember[other]) continue;
    const x = placed[3 * other] - placed[3 * cell];
    const y = placed[3 * other + 1] - placed[3 * cell + 1];
    const z = placed[3 * other + 2] - placed[3 * cell + 2];
    count++;
    sumX += x;
    sumY += y;
    sumZ += z;
    xx += x * x;
    xy += x * y;
    yy += y * y;
    xz += x * z;
    yz += y * z;
    zz += z * z;
  }
  const ridge = 0.05 * cells.radii[cell] ** 2;
  xx += ridge - (sumX * sumX) / count;
  yy += ridge - (sumY * sumY) / count;
  xy -= (sumX * sumY) / count;
  xz -= (sumX * sumZ) / count;
  yz -= (sumY * sumZ) / count;
  zz -= (sumZ * sumZ) / count;
  const determinant = xx * yy - xy * xy;
  const slopeX = (xz * yy - yz * xy) / determinant;
  const slopeY = (yz * xx - xz * xy) / determinant;
  const explained = slopeX * xz + slopeY * yz;
  const variance = Math.max(0, zz - explained - ridge * (slopeX * slopeX + slopeY * slopeY)) / Math.max(1, count - 3);
  // Noise alone explains about two variances. A slope that explains little more is not carried over to other places.
  const trust = explained > 0 ? Math.max(0, 1 - (4 * variance) / explained) : 0;
  fits[4 * cell] = placed[3 * cell + 2] + (sumZ - trust * (slopeX * sumX + slopeY * sumY)) / count;
  fits[4 * cell + 1] = trust * slopeX;
  fits[4 * cell + 2] = trust * slopeY;
  fits[4 * cell + 3] = Math.sqrt(variance);
  return count;
}

/** A member's slope holds for this many of its radii. */
const SLOPE_REACH = 3;

/** How high a cell lies over the sheet, going by the member that is nearest to it. */
export function heightOver({ placed, fits }: Sheet, { radii }: Cells, cell: number, member: number): number {
  const x = placed[3 * cell] - placed[3 * member];
  const y = placed[3 * cell + 1] - placed[3 * member + 1];
  const share = Math.min(1, (SLOPE_REACH * radii[member]) / Math.sqrt(x * x + y * y));
  return placed[3 * cell + 2] - fits[4 * member] - share * (fits[4 * member + 1] * x + fits[4 * member + 2] * y);
}
