import { gatherRows, quantile } from "../../arrays.ts";
import { type Cloud, dot, type Vec3 } from "../../cloud/cloud.ts";
import { indicesWhere } from "../../cloud/subset.ts";
import { gaussian, type Random } from "../../random.ts";
import { generateNoise, generatePlane } from "../../synthetic/backgrounds.ts";
import { randomDirection } from "../../synthetic/perturb.ts";
import { thinExamples } from "../instances.ts";
import { chooseKeypoints } from "../keypoints.ts";
import type { KeypointSettings, ModelClass, TrainingExample } from "../types.ts";
import { simulateViews } from "../views/simulate.ts";

/** The class of a view that holds no object. */
export const BACKGROUND = -1;

/** A thinned cloud to learn from. */
export interface View {
  readonly name: string;
  readonly positions: Float32Array;
  readonly classIndex: number;
  readonly center: Vec3;
  /** How much of the object it shows, from 0 to 1. */
  readonly share: number;
}

/** A class with few clouds gets altered copies, up to about this many views in all. */
const VIEWS_PER_CLASS = 250;
const MOST_COPIES = 3;
/** One in so many of the simulated scans is used. */
const SCAN_STRIDE = 3;
/** The most that a copy loses to a cut and to thinning, the deviation of its stretch, and its most noise, in voxels. */
const MOST_CUT = 0.4;
const MOST_THINNED = 0.5;
const STRETCH = 0.08;
const MOST_NOISE = 0.2;

/** Edges as shares of a class's size, each with a number of points. */
const BLANKS = [
  [0.5, 500],
  [0.5, 4000],
  [1, 800],
  [1, 3000],
  [1, 8000],
  [2, 2000],
  [2, 8000],
];

/** A copy that is thinned, stretched and shaken at random, and that every other time has a side cut off. */
function alter(view: View, voxel: number, random: Random): View {
  const { positions, center } = view;
  const direction = randomDirection(random);
  const heights = new Float32Array(positions.length / 3).map((_, point) =>
    dot(direction, [...positions.subarray(3 * point, 3 * point + 3)]),
  );
  const share = 1 - MOST_CUT * Math.max(0, 2 * random() - 1);
  const highest = quantile(heights, share);
  const thinned = MOST_THINNED * random();
  const kept = indicesWhere(heights.length, (point) => heights[point] <= highest && random() >= thinned);
  const stretches = center.map(() => Math.exp(STRETCH * gaussian(random)));
  const noise = MOST_NOISE * voxel * random();
  return {
    ...view,
    share,
    positions: gatherRows(positions, 3, kept).map(
      (value, at) => center[at % 3] + (value - center[at % 3]) * stretches[at % 3] + noise * gaussian(random),
    ),
  };
}

/** The examples, their altered copies and, if asked for, what a scanner would see of them. */
export function viewObjects(
  examples: readonly TrainingExample[],
  classes: readonly ModelClass[],
  settings: KeypointSettings,
  { withScans, random }: { withScans: boolean; random: Random },
): View[] {
  const thinned = thinExamples(examples, classes, settings.voxel);
  const originals = thinned.map((example) => ({ ...example, share: 1 }));
  const copies = originals.flatMap((view) => {
    const length = Math.min(MOST_COPIES, Math.floor(VIEWS_PER_CLASS / classes[view.classIndex].examples));
    return Array.from({ length }, () => alter(view, settings.voxel, random));
  });
  const scans = (withScans ? simulateViews(thinned, classes.length, settings) : [])
    .filter((_, index) => index % SCAN_STRIDE === 0)
    .map((scan) => ({ ...scan, share: scan.positions.length / thinned[scan.exampleIndex].positions.length }));
  return [...originals, ...copies, ...scans].filter(({ positions }) => positions.length > 0);
}

/** The user's background clouds, and generated planes and noise, which no model should take for an object. */
export function viewBackground(
  background: readonly Cloud[],
  classes: readonly ModelClass[],
  { voxel, up }: KeypointSettings,
  random: Random,
): View[] {
  const blanks = BLANKS.flatMap(([edge, points]) => {
    const { size } = classes[Math.floor(random() * classes.length)];
    const options = { size: edge * size, points, seed: Math.floor(random() * 2 ** 31) };
    const plane = generatePlane(options);
    // To an upright model a floor and a wall differ. The plane lies across z, and its copy across x or y.
    const turn = up === "x" ? 2 : 1;
    const turned = plane.positions.map((_, at) => plane.positions[at - (at % 3) + ((at + turn) % 3)]);
    return [plane, generateNoise(options), ...(up ? [{ ...plane, positions: turned }] : [])];
  });
  return [...blanks, ...background].map((cloud) => ({
    name: cloud.name,
    positions: chooseKeypoints(cloud, voxel).centroids,
    classIndex: BACKGROUND,
    center: [0, 0, 0],
    share: 1,
  }));
}
