import { gatherRows, spreadIndices } from "../../arrays.ts";
import { type Axis, dot, type Vec3 } from "../../cloud/cloud.ts";
import { type Pose, transformPoint } from "../../cloud/pose.ts";
import {
  compose,
  IDENTITY,
  invert,
  poseDifference,
  rotate,
  scaling,
  translation,
  turnOnto,
} from "../../cloud/rigid.ts";
import { defineStep } from "../../context.ts";
import { type IcpPlan, runIcp } from "../../registration/icp.ts";
import { nearestRotation, unitVector } from "../../registration/rigid-fit.ts";
import { buildSurface, type Surface, type Surfels } from "../../registration/surface.ts";
import { NearestSearch } from "../../spatial/nearest.ts";
import { buildTree, type PointTree, slotsWithin } from "../../spatial/tree.ts";
import type { TrainingShape } from "../types.ts";
import { voteForPose } from "./pair-table.ts";
import { type PreparedShape, prepare, sampleSurfels } from "./shape.ts";
import { ON_SHAPE_IN_VOXELS, type Testimony, testify } from "./testimony.ts";

/** A place where an object of a class may be. */
export interface Lead {
  readonly classIndex: number;
  readonly center: Vec3;
  readonly scale: number;
  /** Keypoints that are likely to lie on it. */
  readonly voters: Uint32Array;
}

export interface RigidFit {
  /** An index into the shapes. */
  readonly shape: number;
  /** From about the shape's centre to about the scene's origin, with the lead's scale. */
  readonly sceneFromShape: Pose;
  readonly testimony: Testimony;
  /** The keypoints on the posed shape. */
  readonly region: Uint32Array;
}

interface FitRequest {
  /** Each with the indices of the shapes to try. */
  readonly leads: readonly (Lead & { readonly own: readonly number[] })[];
  readonly shapes: readonly TrainingShape[];
  /** The scene's keypoints. */
  readonly tree: PointTree;
  readonly up: Axis | null;
}

/** A lead's centre may be off by half the shape's radius. */
const REACH_IN_RADII = 1.5;
const SCENE_PAIR_POINTS = 500;
const ANCHORS = 12;
const AGREEING_ANCHORS = 3;
/** Anchors are taken in steps of this many, so that the first few lie far apart. */
const ANCHOR_STRIDE = 5;
/** So many poses are refined, if they have this share of the best one's votes. */
const REFINED_POSES = 3;
const RIVAL_VOTES = 0.6;
/** Poses that differ by less, in degrees and voxels, pool their votes. */
const SAME_TURN = 20;
const SAME_PLACE = 4;
/** An upright object's pose may come out of the voting tilted by up to 25°. */
const LEAST_UPRIGHTNESS = 0.9;
const ZERO: Vec3 = [0, 0, 0];

interface Guess {
  readonly shape: number;
  readonly sceneFromShape: Pose;
  /** For each anchor that was asked. */
  readonly votes: number;
}

/** The poses that the pairs of some anchors vote for, like ones pooled. It stops early when enough anchors agree. */
function guessPoses(
  shape: number,
  { table, surface }: PreparedShape,
  scene: Surfels,
  anchors: Iterable<number>,
  up: Axis | null,
): Guess[] {
  const pools: { sceneFromShape: Pose; votes: number }[][] = [];
  let asked = 0;
  for (const anchor of anchors) {
    asked++;
    const guess = voteForPose(table, scene, anchor);
    const isTilted = up && dot(rotate(guess.sceneFromShape, unitVector(up)), unitVector(up)) < LEAST_UPRIGHTNESS;
    if (guess.votes === 0 || isTilted) continue;
    const same = pools.find(([first]) => {
      const { degrees, distance } = poseDifference(first.sceneFromShape, guess.sceneFromShape, ZERO);
      return degrees < SAME_TURN && distance < SAME_PLACE * surface.voxel;
    });
    if (!same) pools.push([guess]);
    else if (same.push(guess) === AGREEING_ANCHORS) break;
  }
  return pools.map((pool) => {
    const [{ sceneFromShape: best }] = pool.sort((a, b) => b.votes - a.votes);
    const sceneFromShape = up ? turnOnto(nearestRotation(best, up), ZERO, transformPoint(best, ZERO)) : best;
    return { shape, sceneFromShape, votes: pool.reduce((sum, { votes }) => sum + votes, 0) / asked };
  });
}

/** Moves the scene's points near the shape onto it. The shape's hidden side has no partners, and would pull it astray. */
function refine(scene: Surface, shape: Surface, sceneFromShape: Pose, plan: Omit<IcpPlan, "metric">): Pose {
  const steps = runIcp({ source: scene, target: shape }, invert(sceneFromShape), { ...plan, metric: "plane" });
  return invert(steps[steps.length - 1]);
}

/** The best pose of one of some shapes near a lead. Lengths here are the shape's, about the lead's centre. */
function fitLead(
  { shapes, tree, up }: FitRequest,
  { own, center, scale, voters }: FitRequest["leads"][number],
): RigidFit | null {
  const prepared = own.map((shape) => prepare(shapes[shape]));
  const localPoints = (slots: Uint32Array): Float32Array =>
    gatherRows(tree.points, 3, slots).map((value, at) => (value - center[at % 3]) / scale);
  const slots = slotsWithin(
    tree,
    center,
    scale * REACH_IN_RADII * Math.max(0, ...prepared.map(({ radius }) => radius)),
  );
  if (slots.length < ANCHORS) return null;
  const voxel = Math.min(...prepared.map(({ surface }) => surface.voxel));
  const scene = buildSurface(localPoints(slots), ZERO, voxel);
  const sample = sampleSurfels(scene, SCENE_PAIR_POINTS);
  if (sample.points.length < 3 * ANCHORS) return null;

  const sampleTree = buildTree(sample.points);
  const nearest = new NearestSearch(
    sampleTree,
    localPoints(gatherRows(voters, 1, spreadIndices(voters.length, ANCHORS))),
  );
  nearest.find(IDENTITY, Infinity);
  const anchors = new Set(
    Array.from(
      nearest.slots,
      (_, rank) => sampleTree.order[nearest.slots[(ANCHOR_STRIDE * rank) % nearest.slots.length]],
    ),
  );
  const plan = { up: up ?? undefined, reach: 4 * voxel, points: 250, rounds: 6, precision: 0.05 };
  const [best] = prepared
    .flatMap((shape, index) => guessPoses(index, shape, sample, anchors, up))
    .sort((a, b) => b.votes - a.votes)
    .filter(({ votes }, rank, [first]) => rank < REFINED_POSES && votes >= RIVAL_VOTES * first.votes)
    .map(({ shape, sceneFromShape }) => {
      const pose = refine(scene, prepared[shape].surface, sceneFromShape, plan);
      return { shape, pose, testimony: testify(prepared[shape], scene, pose) };
    })
    .sort((a, b) => b.testimony.merit - a.testimony.merit);
  if (!best?.testimony.holds) return null;

  const { surface, radius } = prepared[best.shape];
  const pose = refine(scene, surface, best.pose, { ...plan, reach: 0, points: 2000, precision: 0.01 });
  const sceneFromShape = compose(translation(center), scaling(scale), pose);
  const around = slotsWithin(tree, transformPoint(sceneFromShape, ZERO), scale * REACH_IN_RADII * radius);
  const search = new NearestSearch(surface.tree, localPoints(around));
  search.find(invert(pose), ON_SHAPE_IN_VOXELS * surface.voxel);
  const region = around.filter((_, index) => search.slots[index] >= 0);
  return { shape: own[best.shape], sceneFromShape, testimony: best.testimony, region };
}

export const fitStep = defineStep("rigid-fits", (request: FitRequest, start, end) =>
  request.leads.slice(start, end).map((lead) => fitLead(request, lead)),
);
