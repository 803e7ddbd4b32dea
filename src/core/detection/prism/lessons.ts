import { type Context, defineStep, serialContext } from "../../context.ts";
import { mapEach } from "../batches.ts";
import { describeKeypoints } from "../keypoints.ts";
import { describeForPrism, matchWords } from "./features.ts";
import { findNearMistakes, type MatchedView, type Window } from "./mining.ts";
import type { PrismModel } from "./model.ts";
import type { DescribedView } from "./sample.ts";
import { BACKGROUND, type View } from "./views.ts";
import { footprintAt } from "./window.ts";

/** What one view teaches. An object's first window is at its centre, and all the others are hard negatives. */
export interface Lesson {
  readonly classIndex: number;
  readonly windows: Window[];
}

interface Studied extends Lesson {
  readonly view: MatchedView;
}

async function study({ keypoints, classIndex, center, share }: DescribedView, model: PrismModel): Promise<Studied> {
  const matched = await matchWords(keypoints, model, 1, serialContext());
  // A part of an object is asked for only its share of the score.
  const features = { ...matched, masses: matched.masses.map((mass) => mass / share) };
  return {
    classIndex,
    windows: classIndex === BACKGROUND ? [] : [{ ...footprintAt(model.gaussians, features, center), isCentral: true }],
    view: { classIndex, center, tree: keypoints.tree, features },
  };
}

const sampleStep = defineStep(
  "prism-sample-lessons",
  async ({ items, model }: { items: readonly DescribedView[]; model: PrismModel }, index) => {
    const { windows, view } = await study(items[index], model);
    return { windows, words: view.features.words, masses: view.features.masses };
  },
);

/** A lesson from each view, so far without hard negatives. It keeps the view, so that it can be mined for them. */
export async function studySample(
  views: readonly DescribedView[],
  model: PrismModel,
  context: Context,
): Promise<Studied[]> {
  return (await mapEach(sampleStep, { model }, views, context)).map(({ windows, words, masses }, index) => {
    const { classIndex, center, keypoints } = views[index];
    const { tree, frames } = keypoints;
    const features = { positions: tree.points, frames, words, masses, scale: 1 };
    return { classIndex, windows, view: { classIndex, center, tree, features } };
  });
}

const restStep = defineStep(
  "prism-lessons",
  async ({ items, model }: { items: readonly View[]; model: PrismModel }, index): Promise<Lesson> => {
    const { name, positions } = items[index];
    const keypoints = await describeKeypoints(name, positions, model.settings, serialContext(), describeForPrism);
    const { classIndex, windows, view } = await study({ ...items[index], keypoints }, model);
    const mistakes = findNearMistakes(model, view, windows[0]);
    return { classIndex, windows: [...windows, ...mistakes.map(({ window }) => window)] };
  },
);

/** A lesson from each view of an object, with the mistakes that the model makes on it. Nothing else is kept of it. */
export function studyRest(views: readonly View[], model: PrismModel, context: Context): Promise<Lesson[]> {
  return mapEach(restStep, { model }, views, context);
}
