import { spreadIndices } from "../arrays.ts";
import { type Context, stage } from "../context.ts";
import { trainIsm, type VocabularyOptions } from "./codebook.ts";
import { searchWhole } from "./ism.ts";
import { thinScene } from "./scene.ts";
import { type Survey, typicalExamples } from "./settings.ts";
import { DEFAULT_THRESHOLD } from "./threshold.ts";
import type { TrainingExample } from "./types.ts";

const MANY_EXAMPLES = 12;
/** A trial holds out every fourth cloud of a class, so it needs that many. */
const HELD_OUT_STRIDE = 4;
const MOST_TRIED = 24;
/** The share of the held-out clouds that the Implicit Shape Model must find and name. */
const LEAST_NAMED = 0.75;

/** The share of some held-out clouds that an Implicit Shape Model of the others finds, and names rightly. */
async function tryIsm(
  examples: readonly TrainingExample[],
  survey: Survey,
  options: VocabularyOptions,
  context: Context,
): Promise<number> {
  const ofClass = survey.classes.map(({ name }) => examples.filter(({ className }) => className === name));
  const isHeldOut = (rank: number): boolean => rank % HELD_OUT_STRIDE === HELD_OUT_STRIDE - 1;
  const kept = ofClass.map((own) => own.filter((_, rank) => !isHeldOut(rank)));
  const heldOut = ofClass.flatMap((own) => own.filter((_, rank) => isHeldOut(rank)));
  const classes = survey.classes.map((modelClass, index) => ({ ...modelClass, examples: kept[index].length }));
  const model = await trainIsm(kept.flat(), { ...survey, classes }, options, stage(context, "", 0, 0.7));
  const tried = Array.from(spreadIndices(heldOut.length, MOST_TRIED), (index) => heldOut[index]);
  let named = 0;
  for (const [rank, { className, cloud }] of tried.entries()) {
    const searching = stage(context, "", 0.7 + (0.3 * rank) / tried.length, 0.7 + (0.3 * (rank + 1)) / tried.length);
    const scene = thinScene(cloud, model.settings);
    const [best] = (await searchWhole(model, cloud.name, scene, DEFAULT_THRESHOLD, searching)).candidates;
    if (best && best.score >= DEFAULT_THRESHOLD && classes[best.classIndex].name === className) named++;
  }
  return named / tried.length;
}

/**
 * Whether the objects of a class differ too much to be recognised part by part, as the Implicit Shape Model does. A few
 * clouds cannot show that, and many are taken to. In between, a trial decides.
 */
export async function areVaried(
  examples: readonly TrainingExample[],
  survey: Survey,
  options: VocabularyOptions,
  context: Context,
): Promise<boolean> {
  const typical = typicalExamples(survey.classes);
  if (typical < HELD_OUT_STRIDE) return false;
  return typical >= MANY_EXAMPLES || (await tryIsm(examples, survey, options, context)) < LEAST_NAMED;
}
