import { groupByKey, membersOf } from "../../arrays.ts";
import { distance, type Vec3 } from "../../cloud/cloud.ts";
import { type Context, defineStep, serialContext } from "../../context.ts";
import type { PointTree } from "../../spatial/tree.ts";
import { mapEach } from "../batches.ts";
import { describeKeypoints, type Keypoints } from "../keypoints.ts";
import type { Hypothesis } from "./climb.ts";
import { describeForPrism, matchWords } from "./features.ts";
import { searchByGradient, spaceOfVotes } from "./gradient-search.ts";
import { castLeadingVotes } from "./leading-votes.ts";
import type { Features, PrismModel } from "./model.ts";
import { BACKGROUND, type View } from "./views.ts";
import { Electorate, type Mixtures } from "./votes.ts";
import { type Footprint, footprintAt } from "./window.ts";

export interface Window extends Footprint {
  /** So near the object's centre that its own class is no mistake here. */
  readonly isCentral: boolean;
}

/** What one view teaches. An object's first window is at its centre, and all the others are hard negatives. */
export interface Lesson {
  readonly classIndex: number;
  readonly windows: Window[];
  /** Kept for the views that are searched for hard negatives. */
  readonly scene?: LessonScene;
}

export interface LessonScene extends Pick<View, "classIndex" | "center"> {
  readonly tree: PointTree;
  readonly features: Features;
}

/** A place that scores above 0 and should not. */
export interface Mistake {
  readonly window: Window;
  readonly linear: number;
}

/** As shares of the object's size: how far off its own class is right, and how far off a window shows something new. */
const CENTRAL = 0.15;
const SAME_WINDOW = 0.02;
const LEAST_MISTAKE = 0.02;
/** The most hard negatives that a round takes from an object, from a class in a background, and from that background. */
const MOST_OF_OBJECT = 2;
const MOST_OF_CLASS = 16;
const MOST_OF_BACKGROUND = 48;

type LessonView = View & { keypoints?: Keypoints };

const lessonStep = defineStep(
  "prism-lessons",
  async ({ items, model }: { items: readonly LessonView[]; model: PrismModel }, index) => {
    const { name, positions, center, share, classIndex, keypoints: given } = items[index];
    const keypoints =
      given ?? (await describeKeypoints(name, positions, model.settings, serialContext(), describeForPrism));
    const features = await matchWords(keypoints, model, 1, serialContext());
    // A part of an object is asked for only its share of the score.
    const masses = features.masses.map((mass) => mass / share);
    const footprints = classIndex === BACKGROUND ? [] : [footprintAt(model.gaussians, { ...features, masses }, center)];
    return { footprints, matched: given && { words: features.words, masses } };
  },
);

/** A lesson from each view, so far without hard negatives. The views that come with keypoints keep their scenes. */
export async function prepareLessons(
  views: readonly LessonView[],
  model: PrismModel,
  context: Context,
): Promise<Lesson[]> {
  return (await mapEach(lessonStep, { model }, views, context)).map(({ footprints, matched }, index) => {
    const { classIndex, center, keypoints } = views[index];
    const windows = footprints.map((footprint) => ({ ...footprint, isCentral: true }));
    if (!keypoints || !matched) return { classIndex, windows };
    const { tree, frames } = keypoints;
    const features = { ...matched, positions: tree.points, frames, scale: 1 };
    return { classIndex, windows, scene: { classIndex, center, tree, features } };
  });
}

function findMistakes(mixtures: Mixtures, scene: LessonScene): Mistake[] {
  const { classes, gaussians } = mixtures;
  const isObject = scene.classIndex !== BACKGROUND;
  const electorate = new Electorate(mixtures, scene.features, scene.tree);
  const votes = castLeadingVotes(electorate);
  const votesOfClass = groupByKey(votes.classes, classes.length);
  const peaksOf = (classIndex: number): Hypothesis[] => {
    const own = membersOf(votesOfClass, classIndex);
    if (own.length === 0) return [];
    const mostOfObject = classIndex === scene.classIndex ? 2 : 1;
    const limits = { least: LEAST_MISTAKE, most: isObject ? mostOfObject : MOST_OF_CLASS };
    return searchByGradient(electorate, classIndex, spaceOfVotes(electorate, classIndex, votes, own), limits);
  };
  const offCenter = (center: Vec3): number =>
    isObject ? distance(center, scene.center) / classes[scene.classIndex].size : Infinity;
  return classes
    .flatMap((_, classIndex) => peaksOf(classIndex))
    .filter(
      ({ classIndex, center, linear }) =>
        linear > 0 && offCenter(center) > (classIndex === scene.classIndex ? CENTRAL : SAME_WINDOW),
    )
    .sort((a, b) => b.linear - a.linear)
    .slice(0, isObject ? MOST_OF_OBJECT : MOST_OF_BACKGROUND)
    .map(({ center, linear }) => ({
      window: { ...footprintAt(gaussians, scene.features, center), isCentral: offCenter(center) <= CENTRAL },
      linear,
    }));
}

const miningStep = defineStep(
  "prism-mining",
  ({ items, mixtures }: { items: readonly LessonScene[]; mixtures: Mixtures }, index) =>
    findMistakes(mixtures, items[index]),
);

/** Searches the lessons that kept their scenes as a detection would. Gives each one's worst mistakes, worst first. */
export async function mineMistakes(
  lessons: readonly Lesson[],
  mixtures: Mixtures,
  context: Context,
): Promise<Map<Lesson, Mistake[]>> {
  const searched = lessons.filter(({ scene }) => scene);
  const scenes = searched.flatMap(({ scene }) => scene ?? []);
  const mistakes = await mapEach(miningStep, { mixtures }, scenes, context);
  return new Map(searched.map((lesson, index) => [lesson, mistakes[index]]));
}
