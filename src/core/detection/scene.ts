import { concatenate, gatherRows, invertOrder } from "../arrays.ts";
import { boundsOf, type Cloud, distance } from "../cloud/cloud.ts";
import { indicesWhere } from "../cloud/subset.ts";
import type { Context } from "../context.ts";
import { buildTree, type PointTree } from "../spatial/tree.ts";
import { DESCRIPTOR_LENGTH } from "./descriptor.ts";
import { pointsOffGround } from "./ground.ts";
import { chooseKeypoints, describeSurface, fitSurface, type Keypoints, type Points } from "./keypoints.ts";
import type { KeypointSettings, SceneKeypoints } from "./types.ts";

/** A flat region this many times as long as the largest class is no part of an object. */
const GROUND_IN_SIZES = 1.6;
const GROUND_THICKNESS_IN_NORMAL_RADII = 0.3;
/** A scene with more keypoints is thinned further, as far as leaves each normal enough neighbours. */
const COMFORTABLE_KEYPOINTS = 220_000;
const COARSEST_VOXEL_IN_NORMAL_RADII = 0.66;

export interface DescribedScene {
  /** Those that are not on the ground. */
  readonly keypoints: Keypoints;
  /** The others, which are numbered after them. */
  readonly ground: Float32Array;
  readonly keypointOfPoint: Uint32Array;
}

/** The same before describing. */
export interface ClearedScene extends Omit<DescribedScene, "keypoints"> {
  readonly tree: PointTree;
}

/** The keypoints of a cloud that has no ground. */
export function thinScene(scene: Points, settings: KeypointSettings): ClearedScene {
  let grid = chooseKeypoints(scene, settings.voxel);
  const wanted = settings.voxel * Math.sqrt(grid.count / COMFORTABLE_KEYPOINTS);
  const voxel = Math.min(wanted, COARSEST_VOXEL_IN_NORMAL_RADII * settings.normalRadius);
  if (voxel > settings.voxel) grid = chooseKeypoints(scene, voxel);
  const tree = buildTree(grid.centroids);
  const keypointOfPoint = gatherRows(invertOrder(tree.order), 1, grid.cellOfPoint);
  return { tree, ground: new Float32Array(0), keypointOfPoint };
}

/** Other keypoints for what stands on the same ground. */
export function thinAgain(scene: Cloud, cleared: ClearedScene, settings: KeypointSettings): ClearedScene {
  const before = cleared.tree.count;
  const standing = indicesWhere(scene.count, (point) => cleared.keypointOfPoint[point] < before);
  const thinned = thinScene({ name: scene.name, positions: gatherRows(scene.positions, 3, standing) }, settings);
  const { tree } = thinned;
  const keypointOfPoint = cleared.keypointOfPoint.map((keypoint) => keypoint - before + tree.count);
  for (let rank = 0; rank < standing.length; rank++) keypointOfPoint[standing[rank]] = thinned.keypointOfPoint[rank];
  return { tree, ground: cleared.ground, keypointOfPoint };
}

/** Takes a scene's keypoints, and sets aside its floors and walls, which would change how everything near them looks. */
export async function clearScene(
  scene: Cloud,
  settings: KeypointSettings,
  largestSize: number,
  context: Context,
): Promise<ClearedScene> {
  const whole = thinScene(scene, settings);
  const { tree: all, keypointOfPoint: slotOfPoint } = whole;
  const { points, count } = all;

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
