import { concatenate, type Groups, gatherRows, groupByKey, membersOf } from "../arrays.ts";
import { distance, squaredDistanceTo, type Vec3 } from "../cloud/cloud.ts";
import { listRanges } from "../context.ts";
import { Neighbourhoods, slotRanges } from "../spatial/neighbourhoods.ts";
import { buildTree, type PointTree, slotsWithin } from "../spatial/tree.ts";
import { buildVoxelGrid } from "../spatial/voxel-grid.ts";

/** (1 − d²/r²)⁴ inside the radius r: close to exp(−d²/σ²) with σ = r/2, but cheaper and with an end. */
export function kernel(squaredOverRadius: number): number {
  const slack = Math.max(0, 1 - squaredOverRadius);
  return slack * slack * slack * slack;
}

const MOST_SHIFTS = 20;
/** Mean shift stops at a step shorter than this share of the kernel's radius. */
const SETTLED = 0.01;

/** The kernel sum of the listed weighted points at `center`, and the mean that a step of mean shift moves to. */
function sampleDensity(
  positions: Float32Array,
  weights: Float32Array,
  listed: ArrayLike<number>,
  center: Vec3,
  radius: number,
): { density: number; mean: Vec3 } {
  let density = 0;
  let total = 0;
  let sumX = 0;
  let sumY = 0;
  let sumZ = 0;
  for (let index = 0; index < listed.length; index++) {
    const point = listed[index];
    const slack = Math.max(0, 1 - squaredDistanceTo(positions, point, center) / (radius * radius));
    // The kernel's slope, as the gradient of the density asks.
    const slope = weights[point] * slack * slack * slack;
    density += slope * slack;
    total += slope;
    sumX += slope * positions[3 * point];
    sumY += slope * positions[3 * point + 1];
    sumZ += slope * positions[3 * point + 2];
  }
  return { density, mean: total > 0 ? [sumX / total, sumY / total, sumZ / total] : center };
}

/** Climbs from `start` to the nearest maximum of the density of the listed points. */
export function meanShift(
  positions: Float32Array,
  weights: Float32Array,
  listed: ArrayLike<number>,
  start: Vec3,
  radius: number,
): Vec3 {
  let center = start;
  for (let shift = 0; shift < MOST_SHIFTS; shift++) {
    const previous = center;
    center = sampleDensity(positions, weights, listed, center, radius).mean;
    if (distance(previous, center) < SETTLED * radius) break;
  }
  return center;
}

/** The weighted votes of one class, binned so that their density costs the same however tightly they crowd. */
export class VoteSpace {
  /** The tree of the bins' centroids. The other arrays are in its slot order. */
  readonly bins: PointTree;
  private readonly binWeights: Float32Array;
  readonly densities: Float32Array;
  readonly highest: number;
  /** The gradient of the density, which carries it from a bin's centroid to each of its votes. */
  private readonly slopes: Float32Array;
  private readonly votesOfBin: Groups;
  private readonly positions: Float32Array;
  private readonly radius: number;

  constructor(positions: Float32Array, weights: Float32Array, radius: number) {
    this.positions = positions;
    this.radius = radius;
    const grid = buildVoxelGrid(positions, radius / 2, [positions[0], positions[1], positions[2]]);
    const binWeights = new Float32Array(grid.count);
    for (let vote = 0; vote < weights.length; vote++) binWeights[grid.cellOfPoint[vote]] += weights[vote];
    this.bins = buildTree(grid.centroids);
    this.votesOfBin = groupByKey(grid.cellOfPoint, grid.count);
    this.binWeights = gatherRows(binWeights, 1, this.bins.order);
    this.densities = new Float32Array(grid.count);
    this.slopes = new Float32Array(3 * grid.count);
    for (const [start, end] of listRanges(slotRanges(this.bins))) {
      const near = new Neighbourhoods({ tree: this.bins, radius, attributes: this.binWeights }, start, end);
      for (let slot = start; slot < end; slot++) this.sumKernels(near, slot, radius);
    }
    this.highest = this.densities.reduce((most, density) => Math.max(most, density), 0);
  }

  private sumKernels(near: Neighbourhoods, slot: number, radius: number): void {
    const count = near.find(slot);
    const { points, attributes: weights, indices, squaredDistances, self } = near;
    const inverseSquaredRadius = 1 / (radius * radius);
    for (let neighbour = 0; neighbour < count; neighbour++) {
      const bin = indices[neighbour];
      const slack = 1 - squaredDistances[neighbour] * inverseSquaredRadius;
      const slope = weights[bin] * slack * slack * slack;
      this.densities[slot] += slope * slack;
      this.slopes[3 * slot] += 8 * inverseSquaredRadius * slope * (points[3 * bin] - points[3 * self]);
      this.slopes[3 * slot + 1] += 8 * inverseSquaredRadius * slope * (points[3 * bin + 1] - points[3 * self + 1]);
      this.slopes[3 * slot + 2] += 8 * inverseSquaredRadius * slope * (points[3 * bin + 2] - points[3 * self + 2]);
    }
  }

  centroidAt(slot: number): Vec3 {
    const { points } = this.bins;
    return [points[3 * slot], points[3 * slot + 1], points[3 * slot + 2]];
  }

  /** The centroids of the bins that have no denser one within the kernel's radius. */
  localMaxima(): Vec3[] {
    const { bins, densities, radius } = this;
    const maxima: Vec3[] = [];
    for (const [start, end] of listRanges(slotRanges(bins))) {
      const near = new Neighbourhoods({ tree: bins, radius, attributes: densities }, start, end);
      for (let slot = start; slot < end; slot++) {
        const count = near.find(slot);
        let neighbour = 0;
        while (neighbour < count && near.attributes[near.indices[neighbour]] <= densities[slot]) neighbour++;
        if (neighbour === count) maxima.push(this.centroidAt(slot));
      }
    }
    return maxima;
  }

  /** Mean shift over the bins. */
  climb(start: Vec3): Vec3 {
    return meanShift(this.bins.points, this.binWeights, this.binsNear(start, 2 * this.radius), start, this.radius);
  }

  /** How far a maximum stands above the votes around it, from 0 to 1. */
  contrastAt(center: Vec3): number {
    // Evenly spread votes give a kernel of twice the radius 8 times the sum; votes at one spot give both the same.
    const around = this.binsNear(center, 2 * this.radius);
    const [narrow, wide] = [this.radius, 2 * this.radius].map(
      (reach) => sampleDensity(this.bins.points, this.binWeights, around, center, reach).density,
    );
    return Math.max(0, (8 - wide / narrow) / 7);
  }

  /** The density at each vote, scaled so that the highest becomes the best of the peaks' scores. */
  strengths(peaks: readonly { score: number }[]): Float32Array {
    const { bins, densities, slopes, positions } = this;
    const top = peaks.reduce((best, { score }) => Math.max(best, score), 0);
    const highest = this.highest || 1;
    const { starts, members } = this.votesOfBin;
    const atVotes = new Float32Array(members.length);
    for (let slot = 0; slot < bins.count; slot++) {
      for (let member = starts[bins.order[slot]]; member < starts[bins.order[slot] + 1]; member++) {
        const vote = members[member];
        const change =
          slopes[3 * slot] * (positions[3 * vote] - bins.points[3 * slot]) +
          slopes[3 * slot + 1] * (positions[3 * vote + 1] - bins.points[3 * slot + 1]) +
          slopes[3 * slot + 2] * (positions[3 * vote + 2] - bins.points[3 * slot + 2]);
        atVotes[vote] = top * Math.max(0, Math.min(1, (densities[slot] + change) / highest));
      }
    }
    return atVotes;
  }

  /** The slots of the bins whose centroids are nearer to `center` than `reach`. */
  binsNear(center: Vec3, reach: number): Uint32Array {
    return slotsWithin(this.bins, center, reach);
  }

  /** The votes in those bins, in ascending order. */
  votesNear(center: Vec3, reach: number): Uint32Array {
    const bins = Array.from(this.binsNear(center, reach), (slot) => membersOf(this.votesOfBin, this.bins.order[slot]));
    return concatenate([new Uint32Array(0), ...bins]).sort();
  }
}
