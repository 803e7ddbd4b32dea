import { distance, type Vec3 } from "../../cloud/cloud.ts";
import { kernel } from "../vote-space.ts";
import { climb, type Summit } from "./climb.ts";
import { peakRadius } from "./gradient-search.ts";
import type { Electorate, GaussianVotes } from "./votes.ts";

/** The lattice of centres has this many steps to a peak's radius, and a tile this many steps to a side. */
const STEPS_PER_RADIUS = 3;
const TILE_STEPS = 8;

/** The lattice points from `low` to `high`, both included. Point (i, j, k) lies at `step` times that. */
export interface LatticeBox {
  readonly low: Vec3;
  readonly high: Vec3;
}

export interface Lattice extends LatticeBox {
  readonly step: number;
}

/** A box, the most that any centre in it can score, and the votes that are felt in it. */
interface Branch extends LatticeBox {
  readonly bound: number;
  readonly listed: Uint32Array;
}

/** Each positive vote counts as at the box's nearest point, and each negative one as at its farthest corner. */
function boundBox(votes: GaussianVotes, among: Uint32Array, { low, high }: LatticeBox, step: number): Branch {
  const { positions, radii, weights } = votes;
  const middles = Float64Array.from(low, (least, axis) => (step * (least + high[axis])) / 2);
  const halves = Float64Array.from(low, (least, axis) => (step * (high[axis] - least)) / 2);
  const listed = new Uint32Array(among.length);
  let count = 0;
  let bound = 0;
  for (let index = 0; index < among.length; index++) {
    const vote = among[index];
    let nearest = 0;
    let farthest = 0;
    for (let axis = 0; axis < 3; axis++) {
      const offset = Math.abs(positions[3 * vote + axis] - middles[axis]);
      const gap = Math.max(0, offset - halves[axis]);
      nearest += gap * gap;
      farthest += (offset + halves[axis]) * (offset + halves[axis]);
    }
    const squaredRadius = radii[vote] * radii[vote];
    if (nearest >= squaredRadius) continue;
    listed[count++] = vote;
    bound += weights[vote] * kernel((weights[vote] > 0 ? nearest : farthest) / squaredRadius);
  }
  return { low, high, bound, listed: listed.subarray(0, count) };
}

/** The lattice that covers every place where a positive vote is felt. Elsewhere no score is above 0. */
export function latticeAround({ count, positions, radii, weights }: GaussianVotes, step: number): Lattice {
  const low: [number, number, number] = [Infinity, Infinity, Infinity];
  const high: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (let vote = 0; vote < count; vote++) {
    for (let axis = 0; axis < 3 && weights[vote] > 0; axis++) {
      low[axis] = Math.min(low[axis], Math.floor((positions[3 * vote + axis] - radii[vote]) / step));
      high[axis] = Math.max(high[axis], Math.ceil((positions[3 * vote + axis] + radii[vote]) / step));
    }
  }
  return { low, high, step };
}

/**
 * Feature-centric branch and bound: the bound comes from the votes themselves, so no table of the scene is built. Gives
 * the highest point of the lattice if it scores above 0, and that of every other tile if it scores above `least`.
 */
export function maximiseOnLattice(votes: GaussianVotes, lattice: Lattice, least: number): Omit<Summit, "classIndex">[] {
  const { step } = lattice;
  const tileBests: { center: Vec3; linear: number }[] = [];
  let highest = 0;

  function visit({ low, high, bound, listed }: Branch, outerTile?: (typeof tileBests)[number]): void {
    if (bound <= Math.max(Math.min(least, highest), outerTile?.linear ?? 0)) return;
    const sides = high.map((most, axis) => most - low[axis]);
    const longest = Math.max(...sides);
    const tile = outerTile ?? (longest < TILE_STEPS ? { center: low, linear: 0 } : undefined);
    if (tile && longest === 0) {
      // The bound of a single point is its score.
      tile.center = [step * low[0], step * low[1], step * low[2]];
      tile.linear = bound;
      highest = Math.max(highest, bound);
    } else {
      const axis = sides.indexOf(longest);
      const cut = low[axis] + Math.floor(longest / 2);
      const moved = (corner: Vec3, to: number): Vec3 => corner.with(axis, to) as unknown as Vec3;
      const halves = [
        boundBox(votes, listed, { low, high: moved(high, cut) }, step),
        boundBox(votes, listed, { low: moved(low, cut + 1), high }, step),
      ];
      for (const half of halves.sort((a, b) => b.bound - a.bound)) visit(half, tile);
    }
    if (tile && !outerTile && tile.linear > 0) tileBests.push(tile);
  }

  const all = new Uint32Array(votes.count).map((_, vote) => vote);
  if (lattice.low[0] <= lattice.high[0]) visit(boundBox(votes, all, lattice, step));
  return tileBests.filter(({ linear }) => linear >= Math.min(least, highest)).sort((a, b) => b.linear - a.linear);
}

/** A class's peaks, each climbed to from the best lattice point of a tile. */
export function searchByBounds(electorate: Electorate, classIndex: number, least: number): Summit[] {
  const radius = peakRadius(electorate, classIndex);
  const votes = electorate.votesNear(classIndex, [0, 0, 0], Infinity);
  const peaks: Summit[] = [];
  const isNew = (place: Vec3): boolean => peaks.every(({ center }) => distance(center, place) >= radius / 2);
  for (const { center } of maximiseOnLattice(votes, latticeAround(votes, radius / STEPS_PER_RADIUS), least)) {
    if (!isNew(center)) continue;
    const peak = climb(electorate, classIndex, center);
    if (isNew(peak.center)) peaks.push(peak);
  }
  return peaks;
}
