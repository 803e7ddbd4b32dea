import { concatenate, gatherRows, groupByKey, membersOf } from "../../arrays.ts";
import { squaredDistanceBetween } from "../../cloud/cloud.ts";
import { type Context, defineStep, stage } from "../../context.ts";
import { FPFH_LENGTH } from "../../features/fpfh.ts";
import { type NearestRows, nearestRows } from "../../features/nearest-rows.ts";
import { computeDescriptors, DESCRIPTOR_LENGTH, packSurfels } from "../descriptor.ts";
import { describeSurface, type KeypointSurface, type Keypoints } from "../keypoints.ts";
import { largestSize } from "../object.ts";
import type { KeypointSettings } from "../types.ts";
import { kernel, VoteSpace } from "../vote-space.ts";
import type { Features, PrismModel } from "./model.ts";
import { computeUprightFrames } from "./upright.ts";

const ROWS_PER_RANGE = 2048;
/** Features of one word crowd each other up to this many times the largest class's size apart. */
const CROWD_IN_SIZES = 2;
/** About the area of one keypoint, which keeps a lone small one from counting in full. */
const LEAST_CROWD = 0.3;
/** A word with more features than this has them binned. */
const MOST_COMPARED_IN_PAIRS = 128;

/** Keypoints as the Implicit Shape Model has them, except that upright objects get upright frames and no FPFH. */
export async function describeForPrism(
  surface: KeypointSurface,
  settings: KeypointSettings,
  context: Context,
): Promise<Keypoints> {
  const { featureRadius: radius, up } = settings;
  if (!up) return describeSurface(surface, settings, context);
  const part = (from: number, to: number): Context => stage(context, "Describing shapes", from, to);
  const { tree, normals, areas, curvatures, links } = surface;
  const frames = await computeUprightFrames({ tree, radius, normals, areas, up }, part(0.2, 0.5));
  const fpfh = new Float32Array(FPFH_LENGTH * tree.count);
  const attributes = packSurfels(normals, areas, curvatures);
  const descriptors = await computeDescriptors({ tree, radius, frames, fpfh, attributes, up: null }, part(0.5, 1));
  const isDescribed = new Uint8Array(tree.count).map((_, slot) => (Number.isNaN(curvatures[slot]) ? 0 : 1));
  return { tree, areas, frames, descriptors, isDescribed, links };
}

const wordStep = defineStep(
  "prism-words",
  ({ descriptors, vocabulary, keep }: { descriptors: Uint8Array; vocabulary: Uint8Array; keep: number }, start, end) =>
    nearestRows(
      descriptors.subarray(DESCRIPTOR_LENGTH * start, DESCRIPTOR_LENGTH * end),
      vocabulary,
      DESCRIPTOR_LENGTH,
      keep,
    ),
);

/** The `keep` nearest words of each descriptor. */
export async function nearestWords(
  descriptors: Uint8Array,
  vocabulary: Uint8Array,
  keep: number,
  context: Context,
): Promise<NearestRows> {
  const count = descriptors.length / DESCRIPTOR_LENGTH;
  const ranges = { count, size: ROWS_PER_RANGE, isBrief: count <= 2 * ROWS_PER_RANGE };
  const parts = await context.map(wordStep, { descriptors, vocabulary, keep }, ranges);
  return {
    indices: concatenate(parts.map((part) => part.indices)),
    squaredDistances: concatenate(parts.map((part) => part.squaredDistances)),
  };
}

/** The kernel sum of the masses around each point. */
function measureCrowds(points: Float32Array, masses: Float32Array, radius: number): Float32Array {
  if (masses.length > MOST_COMPARED_IN_PAIRS) {
    const space = new VoteSpace(points, masses, radius);
    return space.strengths([{ score: space.highest }]);
  }
  const crowds = new Float32Array(masses.length);
  for (let point = 0; point < masses.length; point++) {
    for (let other = 0; other < masses.length; other++)
      crowds[point] += masses[other] * kernel(squaredDistanceBetween(points, point, points, other) / (radius * radius));
  }
  return crowds;
}

/**
 * Gives each keypoint its one nearest word. Features that repeat a word nearby count as the square root of their number,
 * so a wide flat side does not drown the few that tell a desk from a table. No mass depends on the centre being scored.
 */
export async function matchWords(
  { tree, frames, areas, descriptors, isDescribed }: Keypoints,
  { vocabulary, settings, classes }: Pick<PrismModel, "vocabulary" | "settings" | "classes">,
  scale: number,
  context: Context,
): Promise<Features> {
  const { indices, squaredDistances } = await nearestWords(descriptors, vocabulary, 1, context);
  const words = indices.map((word, feature) => (isDescribed[feature] ? word : -1));
  const masses = areas.map((area, feature) =>
    isDescribed[feature] ? area * Math.exp(-((squaredDistances[feature] / settings.matchDistance ** 2) ** 2)) : 0,
  );
  const radius = CROWD_IN_SIZES * scale * largestSize({ classes });
  const featuresOfWord = groupByKey(words, settings.words);
  for (let word = 0; word < settings.words; word++) {
    const own = membersOf(featuresOfWord, word);
    if (own.length === 0) continue;
    const crowds = measureCrowds(gatherRows(tree.points, 3, own), gatherRows(masses, 1, own), radius);
    for (let member = 0; member < own.length; member++) masses[own[member]] /= Math.sqrt(LEAST_CROWD + crowds[member]);
  }
  return { positions: tree.points, frames, words, masses, scale };
}
