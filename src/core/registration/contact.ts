import { gatherRows } from "../arrays.ts";
import type { Axis } from "../cloud/cloud.ts";
import type { Pose } from "../cloud/pose.ts";
import { invert } from "../cloud/rigid.ts";
import { NearestSearch } from "../spatial/nearest.ts";
import { type Grip, measureGrip, TIE_LENGTH } from "./grip.ts";
import { NORMAL_RADIUS_IN_VOXELS, type Sides, type Surface, sampleSlots } from "./surface.ts";

/** How two surfaces meet under a pose. */
export interface Contact extends Grip {
  /** The share of each surface that lies within `OVERLAP_IN_VOXELS` of the other. */
  readonly overlap: Sides<number>;
  /** From the overlapping source points to the target's planes. */
  readonly rmse: number;
  /** The points that lie on the other surface, as a share of the smaller surface. */
  readonly shared: number;
  /**
   * Those points, as a share of all that lie just over the other surface. Under a wrong pose, surfaces that touch also
   * cross or peel apart. Under the right one they end, and points beyond an end count for nothing.
   */
  readonly agreement: number;
  /** The share of those points just over the other surface that neither noise nor slight warping explains. */
  readonly conflict: number;
  /** Higher is better. It is about 0.03 for two good scans, and under 0.001 for most wrong poses. */
  readonly score: number;
}

export const OVERLAP_IN_VOXELS = 1.5;
const REACH_IN_VOXELS = 3;
/** A point is over the other surface if its nearest point there is aside by under 0.75 voxels + 0.25 × its height. */
const ASIDE_IN_VOXELS = 0.75;
const ASIDE_PER_HEIGHT = 0.25;
/** It is on that surface if its height is under √(0.2² + (0.5 × roughness)²) voxels, and the normals are alike. */
const SMOOTH_HEIGHT_IN_VOXELS = 0.2;
const HEIGHT_PER_ROUGHNESS = 0.5;
/** It is in conflict with that surface at this many times that height. */
const CONFLICT_HEIGHTS = 2.5;
const LEAST_COSINE = 0.8;
const COSINE_PER_ROUGHNESS = 0.3;
/** In voxels. Foliage, edges and noise fit anything, so points this rough count for 1/e in the grip. */
const ROUGH = 0.5;
/** Neighbours in a disc spread by r²/2 in all, of which a point's curvature is the share across the surface. */
const SQUARED_ROUGHNESS_PER_CURVATURE = NORMAL_RADIUS_IN_VOXELS ** 2 / 2;
const AGREEMENT_POWER = 3;
const CONFLICT_POWER = 6;

/** In points of the whole surface, of which a sample was looked at. */
interface Tally {
  readonly overlapping: number;
  readonly over: number;
  readonly on: number;
  readonly inConflict: number;
  readonly rmse: number;
  /** A row for each sampled point that is on the other surface, in that one's frame. */
  readonly ties: Float32Array;
}

/** Looks at about `points` points of each surface. */
export function measureContact({ source, target }: Sides<Surface>, pose: Pose, points: number, up?: Axis): Contact {
  const forward = tally(source, target, pose, points);
  const backward = tally(target, source, invert(pose), points);
  const smaller = Math.min(source.tree.count, target.tree.count);
  const on = forward.on + backward.on;
  const shared = Math.min(1, on / 2 / smaller);
  const over = forward.over + backward.over || 1;
  const agreement = on / over;
  const conflict = (forward.inConflict + backward.inConflict) / over;
  const grip = measureGrip(forward.ties, target.voxel, up);
  return {
    ...grip,
    overlap: { source: forward.overlapping / source.tree.count, target: backward.overlapping / target.tree.count },
    rmse: forward.rmse,
    shared,
    agreement,
    conflict,
    score: shared * grip.firmness * agreement ** AGREEMENT_POWER * (1 - conflict) ** CONFLICT_POWER,
  };
}

function tally(own: Surface, other: Surface, otherFromOwn: Pose, limit: number): Tally {
  const sample = sampleSlots(own, other, limit);
  const search = new NearestSearch(other.tree, gatherRows(own.points, 3, sample));
  const { moved, slots, squaredDistances } = search;
  search.find(otherFromOwn, REACH_IN_VOXELS * other.voxel);
  const [[xx, xy, xz], [yx, yy, yz], [zx, zy, zz]] = otherFromOwn;
  const { points, normals, curvatures, voxel } = other;
  const { normals: ownNormals, curvatures: ownCurvatures } = own;
  const ties = new Float32Array(TIE_LENGTH * sample.length);
  let overlapping = 0;
  let over = 0;
  let on = 0;
  let inConflict = 0;
  let squaredHeights = 0;
  for (let query = 0; query < sample.length; query++) {
    const partner = 3 * slots[query];
    if (partner < 0) continue;
    const self = 3 * sample[query];
    const dx = points[partner] - moved[3 * query];
    const dy = points[partner + 1] - moved[3 * query + 1];
    const dz = points[partner + 2] - moved[3 * query + 2];
    const nx = normals[partner];
    const ny = normals[partner + 1];
    const nz = normals[partner + 2];
    const ownX = xx * ownNormals[self] + xy * ownNormals[self + 1] + xz * ownNormals[self + 2];
    const ownY = yx * ownNormals[self] + yy * ownNormals[self + 1] + yz * ownNormals[self + 2];
    const ownZ = zx * ownNormals[self] + zy * ownNormals[self + 1] + zz * ownNormals[self + 2];
    const cosine = ownX * nx + ownY * ny + ownZ * nz;
    const distance = Math.sqrt(squaredDistances[query]) / voxel;
    const height = Number.isNaN(nx) ? distance : Math.abs(nx * dx + ny * dy + nz * dz) / voxel;
    if (distance < OVERLAP_IN_VOXELS) {
      overlapping++;
      squaredHeights += height * height;
    }
    let weight = 1;
    if (Number.isNaN(cosine)) {
      // Lone points can coincide, but have no surface to be over.
      if (distance >= SMOOTH_HEIGHT_IN_VOXELS) continue;
      over++;
    } else {
      const aside = ASIDE_IN_VOXELS + ASIDE_PER_HEIGHT * height;
      if (distance * distance - height * height >= aside * aside) continue;
      over++;
      const squaredRoughness =
        SQUARED_ROUGHNESS_PER_CURVATURE * (ownCurvatures[sample[query]] + curvatures[slots[query]]);
      const squaredLimit = SMOOTH_HEIGHT_IN_VOXELS ** 2 + HEIGHT_PER_ROUGHNESS ** 2 * squaredRoughness;
      if (height * height >= CONFLICT_HEIGHTS ** 2 * squaredLimit) inConflict++;
      if (height * height >= squaredLimit) continue;
      if (Math.abs(cosine) <= LEAST_COSINE - COSINE_PER_ROUGHNESS * Math.sqrt(squaredRoughness)) continue;
      weight = Math.exp(-squaredRoughness / ROUGH ** 2);
    }
    const sign = cosine < 0 ? -1 : 1;
    const tie = TIE_LENGTH * on++;
    ties[tie] = points[partner] - dx / 2;
    ties[tie + 1] = points[partner + 1] - dy / 2;
    ties[tie + 2] = points[partner + 2] - dz / 2;
    ties[tie + 3] = (nx + sign * ownX) / 2;
    ties[tie + 4] = (ny + sign * ownY) / 2;
    ties[tie + 5] = (nz + sign * ownZ) / 2;
    ties[tie + 6] = (nx - sign * ownX) / 2;
    ties[tie + 7] = (ny - sign * ownY) / 2;
    ties[tie + 8] = (nz - sign * ownZ) / 2;
    ties[tie + 9] = weight;
  }
  const perSample = own.tree.count / sample.length;
  return {
    overlapping: perSample * overlapping,
    over: perSample * over,
    on: perSample * on,
    inConflict: perSample * inConflict,
    rmse: voxel * Math.sqrt(squaredHeights / (overlapping || 1)),
    ties: ties.subarray(0, TIE_LENGTH * on),
  };
}
