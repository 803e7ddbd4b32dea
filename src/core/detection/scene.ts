import { concatenate, gatherRows, invertOrder } from "../arrays.ts";
import { boundsOf, type Cloud, distance } from "../cloud/cloud.ts";
import { indicesWhere } from "../cloud/subset.ts";
import { type Context, stage } from "../context.ts";
import { buildTree, type PointTree } from "../spatial/tree.ts";
import { DESCRIPTOR_LENGTH } from "./descriptor.ts";
import { pointsOffGround } from "./ground.ts";
import { chooseKeypoints, describeSurface, fitSurface, type Keypoints } from "./keypoints.ts";
import type { KeypointSettings, SceneKeypoints } from "./types.ts";

/** A flat region this many times as long as the largest class is no part of an object. */
const GROUND_IN_SIZES = 1.6;
const GROUND_THICKNESS_IN_NORMAL_RADII = 0.3;
/** A scene with more keypoints is thinned further, as far as leaves each normal enough neighbours. */
const COMFORTABLE_KEYPOINTS = 300_000;
export const COARSEST_VOXEL_IN_NORMAL_RADII = 0.6;

export interface DescribedScene {
  /** Those that are not on the ground. */
  readonly keypoints: Keypoints;
  /** The size of their voxels. */
  readonly voxel: number;
  /** The others, which are numbered after them. */
  readonly ground: Float32Array;
  readonly keypointOfPoint: Uint32Array;
}

/** The same before describing. */
export interface ClearedScene extends Omit<DescribedScene, "keypoints"> {
  readonly tree: PointTree;
}

/** Takes a scene's keypoints, and sets aside its floors and walls, which would change how everything near them looks. */
export async function clearScene(
  scene: Cloud,
  settings: KeypointSettings,
  largestSize: number,
  context: Context,
): Promise<ClearedScene> {
  let grid = chooseKeypoints(scene, settings.voxel);
  const wanted = settings.voxel * Math.sqrt(grid.count / COMFORTABLE_KEYPOINTS);
  const voxel = Math.max(settings.voxel, Math.min(wanted, COARSEST_VOXEL_IN_NORMAL_RADII * settings.normalRadius));
  if (voxel > settings.voxel) grid = chooseKeypoints(scene, voxel);
  const all = buildTree(grid.centroids);
  const { points, count, order } = all;
  const slotOfPoint = gatherRows(invertOrder(order), 1, grid.cellOfPoint);
  const whole = { tree: all, voxel, ground: new Float32Array(0), keypointOfPoint: slotOfPoint };

  const longest = GROUND_IN_SIZES * largestSize;
  const { min, max } = boundsOf(points);
  if (distance(min, max) <= longest) return whole;
  const surface = await fitSurface(scene.name, all, settings, context);
  const offGround = pointsOffGround(
    { ...surface, points },
    longest,
    GROUND_THICKNESS_IN_NORMAL_RADII * settings.normalRadius,
  );
  if (offGround.length === count) return whole;
  // The later steps need a keypoint. One alone is not described, and casts no vote.
  const kept = offGround.length > 0 ? offGround : Uint32Array.of(0);

  const tree = buildTree(gatherRows(points, 3, kept));
  const isKept = new Uint8Array(count);
  for (const slot of kept) isKept[slot] = 1;
  const groundSlots = indicesWhere(count, (slot) => !isKept[slot]);
  const keypointOfSlot = invertOrder(concatenate([gatherRows(kept, 1, tree.order), groundSlots]));
  return {
    tree,
    voxel,
    ground: gatherRows(points, 3, groundSlots),
    keypointOfPoint: gatherRows(keypointOfSlot, 1, slotOfPoint),
  };
}

export async function describeCleared(
  name: string,
  { tree, ...rest }: ClearedScene,
  settings: KeypointSettings,
  context: Context,
  describe = describeSurface,
): Promise<DescribedScene> {
  return { ...rest, keypoints: await describe(await fitSurface(name, tree, settings, context), settings, context) };
}

/** Describes a scene without its floors and walls. */
export async function describeScene(
  scene: Cloud,
  settings: KeypointSettings,
  largestSize: number,
  context: Context,
  describe = describeSurface,
): Promise<DescribedScene> {
  const cleared = await clearScene(scene, settings, largestSize, stage(context, "Describing shapes", 0, 0.2));
  return describeCleared(scene.name, cleared, settings, stage(context, "Describing shapes", 0.2, 1), describe);
}

/** The keypoints as a result holds them, given the words of the described ones. */
export function listKeypoints(
  { keypoints, ground, keypointOfPoint }: DescribedScene,
  words: Int32Array,
): SceneKeypoints {
  const onGround = ground.length / 3;
  return {
    count: keypoints.tree.count + onGround,
    onGround,
    positions: concatenate([keypoints.tree.points, ground]),
    descriptors: concatenate([keypoints.descriptors, new Uint8Array(onGround * DESCRIPTOR_LENGTH)]),
    words: concatenate([words, new Int32Array(onGround).fill(-1)]),
    keypointOfPoint,
  };
}
