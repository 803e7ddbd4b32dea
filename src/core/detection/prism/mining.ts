import { groupByKey, membersOf } from "../../arrays.ts";
import { distance, type Vec3 } from "../../cloud/cloud.ts";
import { type Context, defineStep } from "../../context.ts";
import type { PointTree } from "../../spatial/tree.ts";
import { mapEach } from "../batches.ts";
import { climb, type Summit } from "./climb.ts";
import { searchByGradient, spaceOfVotes } from "./gradient-search.ts";
import { castLeadingVotes } from "./leading-votes.ts";
import type { Features } from "./model.ts";
import { BACKGROUND, type View } from "./views.ts";
import { Electorate, type Mixtures } from "./votes.ts";
import { type Footprint, footprintAt, scoreFootprint } from "./window.ts";

export interface Window extends Footprint {
  /** So near the object's centre that its own class is no mistake here. */
  readonly isCentral: boolean;
}

export interface MatchedView extends Pick<View, "classIndex" | "center"> {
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

/** The quick search follows this many classes, and keeps the peaks that reach this share of the right class's score. */
const RIVALS = 3;
const LEAST_RIVAL_SHARE = 0.3;

/** The worst of the peaks that are not the object's own, worst first. */
function listMistakes({ classes, gaussians }: Mixtures, view: MatchedView, peaks: readonly Summit[]): Mistake[] {
  const isObject = view.classIndex !== BACKGROUND;
  const offCenter = (center: Vec3): number =>
    isObject ? distance(center, view.center) / classes[view.classIndex].size : Infinity;
  return peaks
    .filter(
      ({ classIndex, center, linear }) =>
        linear > 0 && offCenter(center) > (classIndex === view.classIndex ? CENTRAL : SAME_WINDOW),
    )
    .sort((a, b) => b.linear - a.linear)
    .slice(0, isObject ? MOST_OF_OBJECT : MOST_OF_BACKGROUND)
    .map(({ center, linear }) => ({
      window: { ...footprintAt(gaussians, view.features, center), isCentral: offCenter(center) <= CENTRAL },
      linear,
    }));
}

/** A quick search: the classes that do best at an object's centre, which has the given footprint, climb from there. */
export function findNearMistakes(mixtures: Mixtures, view: MatchedView, atCenter: Footprint): Mistake[] {
  const scores = new Float64Array(mixtures.classes.length);
  scoreFootprint(mixtures.weights, atCenter, scores);
  const electorate = new Electorate(mixtures, view.features, view.tree);
  const peaks = [...scores.keys()]
    .filter((classIndex) => classIndex !== view.classIndex)
    .sort((a, b) => scores[b] - scores[a])
    .slice(0, RIVALS)
    .map((classIndex) => climb(electorate, classIndex, view.center))
    .filter(({ linear }) => linear >= LEAST_RIVAL_SHARE * scores[view.classIndex]);
  return listMistakes(mixtures, view, peaks);
}

function findMistakes(mixtures: Mixtures, view: MatchedView): Mistake[] {
  const electorate = new Electorate(mixtures, view.features, view.tree);
  const votes = castLeadingVotes(electorate);
  const votesOfClass = groupByKey(votes.classes, mixtures.classes.length);
  const peaks = mixtures.classes.flatMap((_, classIndex) => {
    const own = membersOf(votesOfClass, classIndex);
    if (own.length === 0) return [];
    const mostOfObject = classIndex === view.classIndex ? 2 : 1;
    const limits = { least: LEAST_MISTAKE, most: view.classIndex === BACKGROUND ? MOST_OF_CLASS : mostOfObject };
    return searchByGradient(electorate, classIndex, spaceOfVotes(electorate, classIndex, votes, own), limits);
  });
  return listMistakes(mixtures, view, peaks);
}

const miningStep = defineStep(
  "prism-mining",
  ({ items, mixtures }: { items: readonly MatchedView[]; mixtures: Mixtures }, index) =>
    findMistakes(mixtures, items[index]),
);

/** Searches views as a detection would, and gives each one's hard negatives. */
export function mineMistakes(
  views: readonly MatchedView[],
  mixtures: Mixtures,
  context: Context,
): Promise<Mistake[][]> {
  return mapEach(miningStep, { mixtures }, views, context);
}
