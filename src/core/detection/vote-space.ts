import { type Groups, gatherRows, groupByKey } from "../arrays.ts";
import { distance, type Vec3 } from "../cloud/cloud.ts";
import { listRanges } from "../context.ts";
import { Neighbourhoods } from "../spatial/neighbourhoods.ts";
import { buildTree, findSlotsNearPoint, type PointTree } from "../spatial/tree.ts";
import { buildVoxelGrid } from "../spatial/voxel-grid.ts";
import type { Votes } from "./types.ts";

/** (1 − d²/r²)⁴ inside the radius r: close to exp(−d²/σ²) with σ = r/2, but cheaper and with an end. */
export function kernel(squaredOverRadius: number): number {
  const slack = Math.max(0, 1 - squaredOverRadius);
  return slack * slack * slack * slack;
}

export function squaredDistanceTo(positions: Float32Array, index: number, center: Vec3): number {
  const dx = positions[3 * index] - center[0];
  const dy = positions[3 * index + 1] - center[1];
  const dz = positions[3 * index + 2] - center[2];
  return dx * dx + dy * dy + dz * dz;
}

const MOST_SHIFTS = 30;
/** Mean shift stops at a step shorter than this share of the kernel's radius. */
const SETTLED = 0.005;

/** Climbs from `start` to the nearest maximum of the density of the listed votes. */
export function meanShift(
  { positions, weights }: Pick<Votes, "positions" | "weights">,
  votes: Uint32Array,
  start: Vec3,
  radius: number,
): Vec3 {
  let center = start;
  for (let shift = 0; shift < MOST_SHIFTS; shift++) {
    let total = 0;
    let sumX = 0;
    let sumY = 0;
    let sumZ = 0;
    for (let index = 0; index < votes.length; index++) {
      const vote = votes[index];
      const slack = 1 - squaredDistanceTo(positions, vote, center) / (radius * radius);
      if (slack <= 0) continue;
      // The kernel's slope, as the gradient of the density asks.
      const weight = weights[vote] * slack * slack * slack;
      total += weight;
      sumX += weight * positions[3 * vote];
      sumY += weight * positions[3 * vote + 1];
      sumZ += weight * positions[3 * vote + 2];
    }
    if (total === 0) break;
    const previous = center;
    center = [sumX / total, sumY / total, sumZ / total];
    if (distance(previous, center) < SETTLED * radius) break;
  }
  return center;
}

/** The weighted votes of one class, binned so that their density costs the same however tightly they crowd. */
export class VoteSpace {
  /** The tree of the bins' centroids. */
  readonly bins: PointTree;
  /** The kernel sum at each slot of `bins`. */
  readonly densities: Float32Array;
  private readonly votesOfBin: Groups;

  constructor(positions: Float32Array, weights: Float32Array, radius: number) {
    const grid = buildVoxelGrid(positions, radius / 2, [positions[0], positions[1], positions[2]]);
    const binWeights = new Float32Array(grid.count);
    for (let vote = 0; vote < weights.length; vote++) binWeights[grid.cellOfPoint[vote]] += weights[vote];
    this.bins = buildTree(grid.centroids);
    this.votesOfBin = groupByKey(grid.cellOfPoint, grid.count);
    this.densities = sumKernels(this.bins, gatherRows(binWeights, 1, this.bins.order), radius);
  }

  /** The density at each vote's bin. */
  densityAtVotes(): Float32Array {
    const { starts, members } = this.votesOfBin;
    const atVotes = new Float32Array(members.length);
    for (let slot = 0; slot < this.bins.count; slot++) {
      const bin = this.bins.order[slot];
      for (let member = starts[bin]; member < starts[bin + 1]; member++)
        atVotes[members[member]] = this.densities[slot];
    }
    return atVotes;
  }

  /** The slots of the bins whose centroids are nearer to `center` than `reach`. */
  binsNear(center: Vec3, reach: number): number[] {
    const { points } = this.bins;
    const found: number[] = [];
    const runs = findSlotsNearPoint(this.bins, center, reach);
    for (let run = 0; run < runs.length; run += 2) {
      for (let slot = runs[run]; slot < runs[run + 1]; slot++) {
        if (squaredDistanceTo(points, slot, center) < reach * reach) found.push(slot);
      }
    }
    return found;
  }

  /** The votes in those bins, in ascending order. */
  votesNear(center: Vec3, reach: number): Uint32Array {
    const { starts, members } = this.votesOfBin;
    const found: number[] = [];
    for (const slot of this.binsNear(center, reach)) {
      const bin = this.bins.order[slot];
      for (let member = starts[bin]; member < starts[bin + 1]; member++) found.push(members[member]);
    }
    return new Uint32Array(found).sort();
  }
}

const SLOTS_PER_TILE = 4096;

function sumKernels(tree: PointTree, weights: Float32Array, radius: number): Float32Array {
  const sums = new Float32Array(tree.count);
  for (const [start, end] of listRanges({ count: tree.count, size: SLOTS_PER_TILE })) {
    const near = new Neighbourhoods({ tree, radius, attributes: weights }, start, end);
    for (let slot = start; slot < end; slot++) {
      const count = near.find(slot);
      let sum = 0;
      for (let neighbour = 0; neighbour < count; neighbour++) {
        sum += near.attributes[near.indices[neighbour]] * kernel(near.squaredDistances[neighbour] / (radius * radius));
      }
      sums[slot] = sum;
    }
  }
  return sums;
}
