import { gatherRows, spreadIndices } from "../../arrays.ts";
import { type Axis, dot, type Vec3 } from "../../cloud/cloud.ts";
import { type Pose, transformPoint } from "../../cloud/pose.ts";
import { compose, IDENTITY, invert, poseDifference, rotate, scaling, translation, turnOnto } from "../../cloud/rigid.ts";
import { indicesWhere } from "../../cloud/subset.ts";
import { defineStep } from "../../context.ts";
import { type IcpPlan, runIcp } from "../../registration/icp.ts";
import { nearestRotation, unitVector } from "../../registration/rigid-fit.ts";
import { buildSurface, type Surface, type Surfels, selectSurfels } from "../../registration/surface.ts";
import { NearestSearch } from "../../spatial/nearest.ts";
import { radiusForNeighbours } from "../../spatial/spacing.ts";
import { buildTree, type PointTree, slotsWithin } from "../../spatial/tree.ts";
import type { TrainingShape } from "../types.ts";
import { oneSidedness } from "../views/visibility.ts";
import { buildPairTable, type PairTable, voteForPose } from "./pair-table.ts";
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
  readonly leads: readonly Lead[];
  readonly shapes: readonly TrainingShape[];
  /** The scene's keypoints. */
  readonly tree: PointTree;
  readonly up: Axis | null;
}

/** Surfaces are compared at a voxel of this share of the shape's diameter, or at the spacing of its points. */
const VOXEL_IN_DIAMETERS = 1 / 40;
const SPACING_NEIGHBOURS = 3;
/** A lead's centre may be off by half the shape's radius. */
const REACH_IN_RADII = 1.5;
const SHAPE_PAIR_POINTS = 260;
const SCENE_PAIR_POINTS = 500;
const ANCHORS = 12;
const REFINED_POSES = 3;
/** Poses that differ by less, in degrees and voxels, pool their votes. */
const SAME_TURN = 20;
const SAME_PLACE = 4;
/** An upright object's pose may come out of the voting tilted by up to 25°. */
const LEAST_UPRIGHTNESS = 0.9;
const ZERO: Vec3 = [0, 0, 0];

interface PreparedShape {
  readonly surface: Surface;
  readonly radius: number;
  readonly table: PairTable;
  readonly oneSidedness: number;
}

const preparedShapes = new WeakMap<Float32Array, PreparedShape>();

function sampleSurfels(surface: Surface, limit: number): Surfels {
  const usable = indicesWhere(surface.tree.count, (slot) => surface.curvatures[slot] >= 0);
  return selectSurfels(surface, gatherRows(usable, 1, spreadIndices(usable.length, limit)));
}

function prepare({ points, radius }: TrainingShape): PreparedShape {
  let prepared = preparedShapes.get(points);
  if (!prepared) {
    const spacing = radiusForNeighbours(buildTree(points), SPACING_NEIGHBOURS) ?? 0;
    const surface = buildSurface(points, ZERO, Math.max(2 * radius * VOXEL_IN_DIAMETERS, spacing));
    const table = buildPairTable(sampleSurfels(surface, SHAPE_PAIR_POINTS), 2 * radius);
    prepared = { surface, radius, table, oneSidedness: oneSidedness(surface.points) };
    preparedShapes.set(points, prepared);
  }
  return prepared;
}

interface Guess {
  readonly shape: number;
  readonly sceneFromShape: Pose;
  votes: number;
}

/** The poses that the pairs of some anchors vote for, like ones pooled. */
function guessPoses(shape: number, { table, surface }: PreparedShape, scene: Surfels, anchors: Iterable<number>, up: Axis | null): Guess[] {
  const guesses: Guess[] = [];
  for (const { sceneFromShape, votes } of Array.from(anchors, (anchor) => voteForPose(table, scene, anchor)).sort((a, b) => b.votes - a.votes)) {
    if (votes === 0 || (up && dot(rotate(sceneFromShape, unitVector(up)), unitVector(up)) < LEAST_UPRIGHTNESS)) continue;
    const same = guesses.find((other) => {
      const { degrees, distance } = poseDifference(other.sceneFromShape, sceneFromShape, ZERO);
      return degrees < SAME_TURN && distance < SAME_PLACE * surface.voxel;
    });
    if (same) same.votes += votes;
    else {
      const level = up && turnOnto(nearestRotation(sceneFromShape, up), ZERO, transformPoint(sceneFromShape, ZERO));
      guesses.push({ shape, sceneFromShape: level ?? sceneFromShape, votes });
    }
  }
  return guesses;
}

/** Moves the scene's points near the shape onto it. The shape's hidden side has no partners, and would pull it astray. */
function refine(scene: Surface, shape: Surface, sceneFromShape: Pose, plan: Omit<IcpPlan, "metric">): Pose {
  const steps = runIcp({ source: scene, target: shape }, invert(sceneFromShape), { ...plan, metric: "plane" });
  return invert(steps[steps.length - 1]);
}

/** The best pose of one of the class's shapes near a lead. Lengths here are the shape's, about the lead's centre. */
function fitLead({ shapes, tree, up }: FitRequest, { classIndex, center, scale, voters }: Lead): RigidFit | null {
  const own = Array.from(shapes.keys()).filter((shape) => shapes[shape].classIndex === classIndex);
  const prepared = own.map((shape) => prepare(shapes[shape]));
  const localPoints = (slots: Uint32Array): Float32Array =>
    gatherRows(tree.points, 3, slots).map((value, at) => (value - center[at % 3]) / scale);
  const slots = slotsWithin(tree, center, scale * REACH_IN_RADII * Math.max(0, ...prepared.map(({ radius }) => radius)));
  if (slots.length < ANCHORS) return null;
  const points = localPoints(slots);
  const voxel = Math.min(...prepared.map(({ surface }) => surface.voxel));
  const scene = buildSurface(points, ZERO, voxel);
  const sample = sampleSurfels(scene, SCENE_PAIR_POINTS);
  if (sample.points.length < 3 * ANCHORS) return null;

  const sampleTree = buildTree(sample.points);
  const nearest = new NearestSearch(sampleTree, localPoints(gatherRows(voters, 1, spreadIndices(voters.length, ANCHORS))));
  nearest.find(IDENTITY, Infinity);
  const anchors = new Set(gatherRows(sampleTree.order, 1, nearest.slots));
  const plan = { up: up ?? undefined, reach: 4 * voxel, points: 250, rounds: 6, precision: 0.05 };
  const [best] = prepared
    .flatMap((shape, index) => guessPoses(index, shape, sample, anchors, up))
    .sort((a, b) => b.votes - a.votes)
    .slice(0, REFINED_POSES)
    .map(({ shape, sceneFromShape }) => {
      const pose = refine(scene, prepared[shape].surface, sceneFromShape, plan);
      return { shape, pose, testimony: testify(prepared[shape], scene, pose) };
    })
    .sort((a, b) => b.testimony.merit - a.testimony.merit);
  if (!best?.testimony.holds) return null;

  const { surface } = prepared[best.shape];
  const pose = refine(scene, surface, best.pose, { ...plan, reach: 0, points: 2000, precision: 0.01 });
  const search = new NearestSearch(surface.tree, points);
  search.find(invert(pose), ON_SHAPE_IN_VOXELS * surface.voxel);
  return {
    shape: own[best.shape],
    sceneFromShape: compose(translation(center), scaling(scale), pose),
    testimony: best.testimony,
    region: slots.filter((_, index) => search.slots[index] >= 0),
  };
}

export const fitStep = defineStep("rigid-fits", (request: FitRequest, start, end) =>
  request.leads.slice(start, end).map((lead) => fitLead(request, lead)),
);
