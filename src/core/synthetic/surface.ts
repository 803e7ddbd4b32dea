import { distance } from "../cloud/cloud.ts";
import type { Random } from "../random.ts";
import type { Solid } from "./solids.ts";

/** Surfaces closer than this, in metres, are one surface. */
const COINCIDENT = 1e-7;
/** Points laid to measure the outer area, counted on the solids' bounding spheres. */
const SURVEY_POINTS = 8000;
/** This many times the points needed usually covers the survey's error; if not, they are laid again. */
const SURPLUS = 1.03;

/** Exactly `count` points (x, y, z each), spread evenly by area over the outside of the union of `solids`. */
export function sampleOuterSurface(solids: readonly Solid[], count: number, random: Random): Float32Array {
  let density = SURVEY_POINTS / solids.reduce((area, { reach }) => area + 4 * Math.PI * reach ** 2, 0);
  let candidates = scatterOutside(solids, density, random);
  do {
    density *= (SURPLUS * (count + 1)) / (candidates.length / 3 + 1);
    candidates = scatterOutside(solids, density, random);
  } while (candidates.length < 3 * count);

  // Selection sampling: each candidate is kept with the probability (still needed) / (still left).
  const coordinates = new Float32Array(3 * count);
  for (let from = 0, to = 0; to < coordinates.length; from += 3) {
    if (random() * (candidates.length - from) >= coordinates.length - to) continue;
    for (let axis = 0; axis < 3; axis++) coordinates[to++] = candidates[from + axis];
  }
  return coordinates;
}

function scatterOutside(solids: readonly Solid[], density: number, random: Random): number[] {
  const coordinates: number[] = [];
  solids.forEach((solid, index) => {
    const isNear = (other: Solid): boolean => distance(solid.center, other.center) < solid.reach + other.reach;
    const earlier = solids.slice(0, index).filter(isNear);
    const later = solids.slice(index + 1).filter(isNear);
    solid.scatter(density, random, (x, y, z) => {
      // A surface that two solids share, such as the ball of a joint, belongs to the earlier one.
      for (const other of earlier) if (other.signedDistance(x, y, z) < COINCIDENT) return;
      for (const other of later) if (other.signedDistance(x, y, z) < -COINCIDENT) return;
      coordinates.push(x, y, z);
    });
  });
  return coordinates;
}
