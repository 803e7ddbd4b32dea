import { concatenate } from "../arrays.ts";
import { add, type Cloud, centroidOf } from "../cloud/cloud.ts";
import { type Context, stage } from "../context.ts";
import { InputError } from "../errors.ts";
import { computeFpfh, FPFH_LENGTH } from "../features/fpfh.ts";
import { computeLocalFrames } from "../features/local-frames.ts";
import { estimateNormals, type SurfaceNormals } from "../features/normals.ts";
import { requireAffordableRadius } from "../spatial/spacing.ts";
import { buildTree, type PointTree } from "../spatial/tree.ts";
import { buildVoxelGrid, type VoxelGrid } from "../spatial/voxel-grid.ts";
import { computeDescriptors, packSurfels } from "./descriptor.ts";
import type { KeypointSettings } from "./types.ts";

/** A cloud or a part of one, about the cloud's origin. */
export type Points = Pick<Cloud, "name" | "positions">;

/** A cloud's keypoints, in the slot order of their tree. */
export interface Keypoints {
  readonly tree: PointTree;
  readonly areas: Float32Array;
  readonly frames: Float32Array;
  readonly descriptors: Uint8Array;
  /** 1 where the keypoint had enough neighbours for a frame and a descriptor. */
  readonly isDescribed: Uint8Array;
  /** See `SurfaceNormals.links`. */
  readonly links: Uint32Array;
}

/** A search takes about 1.5 kB a keypoint. */
const MOST_KEYPOINTS = 3_000_000;

/** One keypoint a voxel. Unless anchored, the grid is centred on the centroid, so it moves and scales with the cloud. */
export function chooseKeypoints(
  cloud: Points,
  voxel: number,
  anchor = add(centroidOf(cloud.positions), [voxel / 2, voxel / 2, voxel / 2]),
): VoxelGrid {
  const grid = buildVoxelGrid(cloud.positions, voxel, anchor);
  if (grid.count <= MOST_KEYPOINTS) return grid;
  throw new InputError(
    `${cloud.name}: it fills ${grid.count} voxels of size ${voxel.toPrecision(3)}, past the limit of ${MOST_KEYPOINTS}. ` +
      "Check that it is in the model's unit, or crop it.",
  );
}

/** Training and searching describe keypoints in this one way. `name` is the cloud's, for messages. */
export async function describeKeypoints(
  name: string,
  positions: Float32Array,
  settings: KeypointSettings,
  context: Context,
  describe = describeSurface,
): Promise<Keypoints> {
  return describe(await fitSurface(name, buildTree(positions), settings, context), settings, context);
}

export interface KeypointSurface extends SurfaceNormals {
  readonly tree: PointTree;
}

/** The first fifth of describing keypoints. */
export async function fitSurface(
  name: string,
  tree: PointTree,
  { normalRadius, featureRadius }: KeypointSettings,
  context: Context,
): Promise<KeypointSurface> {
  requireAffordableRadius(name, tree, Math.max(normalRadius, featureRadius));
  return { tree, ...(await estimateNormals(tree, normalRadius, stage(context, "Describing shapes", 0, 0.2))) };
}

/** The rest of it. */
export async function describeSurface(
  surface: KeypointSurface,
  { featureRadius: radius, up }: KeypointSettings,
  context: Context,
): Promise<Keypoints> {
  const part = (from: number, to: number): Context => stage(context, "Describing shapes", from, to);
  const { tree, areas } = surface;

  const { frames, normals } = await computeLocalFrames(
    { tree, radius, normals: surface.normals, areas },
    part(0.2, 0.35),
  );
  const fpfh = concatenate(await computeFpfh(tree, normals, radius, part(0.35, 0.7)));

  const attributes = packSurfels(normals, areas, surface.curvatures);
  const descriptors = await computeDescriptors({ tree, radius, frames, fpfh, attributes, up }, part(0.7, 1));
  const isDescribed = new Uint8Array(tree.count).map((_, slot) => (Number.isNaN(fpfh[FPFH_LENGTH * slot]) ? 0 : 1));
  return { tree, areas, frames, descriptors, isDescribed, links: surface.links };
}
