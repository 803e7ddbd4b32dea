import { concatenate, gatherRows, spreadIndices } from "../../arrays.ts";
import { indicesWhere } from "../../cloud/subset.ts";
import { type Context, defineStep, serialContext } from "../../context.ts";
import { InputError } from "../../errors.ts";
import { kMeans } from "../../features/k-means.ts";
import type { Random } from "../../random.ts";
import { rounded } from "../../text.ts";
import { mapEach } from "../batches.ts";
import { DESCRIPTOR_LENGTH } from "../descriptor.ts";
import { describeKeypoints, type Keypoints } from "../keypoints.ts";
import type { KeypointSettings, ModelClass } from "../types.ts";
import { describeForPrism } from "./features.ts";
import type { Occurrences } from "./generative.ts";
import type { View } from "./views.ts";
import { writeInvariant } from "./window.ts";

export interface DescribedView extends View {
  readonly keypoints: Keypoints;
}

/** Words and mixtures are fitted to this many keypoints, from views that hold this many in all. */
const MOST_OCCURRENCES = 120_000;
const MOST_SAMPLED_KEYPOINTS = 600_000;
/** The background gets words of its own, from this many keypoints for each of the objects'. */
const BACKGROUND_SHARE = 0.05;

const describingStep = defineStep(
  "prism-views",
  ({ items, settings }: { items: readonly View[]; settings: KeypointSettings }, index) =>
    describeKeypoints(items[index].name, items[index].positions, settings, serialContext(), describeForPrism),
);

export async function describeViews(
  views: readonly View[],
  settings: KeypointSettings,
  context: Context,
): Promise<DescribedView[]> {
  const described = await mapEach(describingStep, { settings }, views, context);
  return views.map((view, index) => ({ ...view, keypoints: described[index] }));
}

/** An even share of each class's views: all of them, unless they are very many. */
export function sampleViews(views: readonly View[], classCount: number): View[] {
  return Array.from({ length: classCount }, (_, wanted) => {
    const own = views.filter(({ classIndex }) => classIndex === wanted);
    const typical = own.reduce((sum, { positions }) => sum + positions.length / 3, 0) / own.length;
    const most = Math.ceil(MOST_SAMPLED_KEYPOINTS / classCount / typical);
    return Array.from(spreadIndices(own.length, most), (index) => own[index]);
  }).flat();
}

function spreadOverDescribed({ isDescribed }: Keypoints, most: number): Uint32Array {
  const described = indicesWhere(isDescribed.length, (slot) => isDescribed[slot] === 1);
  return gatherRows(described, 1, spreadIndices(described.length, Math.ceil(most)));
}

/** Some keypoints of each view. Every class counts the same, and so does every view of a class. */
export function collectOccurrences(
  views: readonly DescribedView[],
  classes: readonly ModelClass[],
  settings: KeypointSettings,
): Occurrences {
  const parts = classes.flatMap(({ name }, wanted) => {
    const own = views.filter(({ classIndex, keypoints }) => classIndex === wanted && keypoints.isDescribed.includes(1));
    if (own.length === 0) {
      throw new InputError(
        `${name}: none of its keypoints have neighbours at voxel ${rounded(settings.voxel, 3)} and normal radius ` +
          `${rounded(settings.normalRadius, 3)}. Check that all training clouds are in one unit, and that the radii suit it.`,
      );
    }
    return own.map(({ keypoints, center }): Occurrences => {
      const kept = spreadOverDescribed(keypoints, MOST_OCCURRENCES / classes.length / own.length);
      const placed = { positions: keypoints.tree.points, frames: keypoints.frames, scale: 1 };
      const invariants = new Float32Array(3 * kept.length);
      for (const [row, slot] of kept.entries()) writeInvariant(placed, slot, center, invariants.subarray(3 * row));
      const areas = gatherRows(keypoints.areas, 1, kept);
      const total = own.length * areas.reduce((sum, area) => sum + area, 0);
      return {
        descriptors: gatherRows(keypoints.descriptors, DESCRIPTOR_LENGTH, kept),
        invariants,
        shares: areas.map((area) => area / total),
        classes: new Uint16Array(kept.length).fill(wanted),
      };
    });
  });
  const join = <Key extends keyof Occurrences>(key: Key): Occurrences[Key] =>
    concatenate(parts.map((part) => part[key]));
  return {
    descriptors: join("descriptors"),
    invariants: join("invariants"),
    shares: join("shares"),
    classes: join("classes"),
  };
}

export async function learnVocabulary(
  { descriptors, shares }: Occurrences,
  background: readonly DescribedView[],
  { words, random }: { words: number; random: Random },
  context: Context,
): Promise<Uint8Array> {
  const each = (BACKGROUND_SHARE * shares.length) / background.length;
  const others = background.map(({ keypoints }) =>
    gatherRows(keypoints.descriptors, DESCRIPTOR_LENGTH, spreadOverDescribed(keypoints, each)),
  );
  return (await kMeans(concatenate([descriptors, ...others]), DESCRIPTOR_LENGTH, words, random, context)).centers;
}
