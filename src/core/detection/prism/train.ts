import { quantile } from "../../arrays.ts";
import { type Context, stage } from "../../context.ts";
import { UsageError } from "../../errors.ts";
import { createRandom, type Random } from "../../random.ts";
import { DESCRIPTOR_LENGTH, DESCRIPTOR_SCALE } from "../descriptor.ts";
import { largestSize } from "../object.ts";
import { type Survey, typicalExamples } from "../settings.ts";
import type { TrainingOptions, TrainingSet } from "../train.ts";
import type { KeypointSettings, ModelClass } from "../types.ts";
import { learnWeights, typicalScores } from "./discriminative.ts";
import { fitMixtures } from "./generative.ts";
import { type Lesson, studyRest, studySample } from "./lessons.ts";
import { mineMistakes } from "./mining.ts";
import { NOTHING, type PrismModel } from "./model.ts";
import { collectOccurrences, type DescribedView, describeViews, learnVocabulary, sampleViews } from "./sample.ts";
import { MOST_MIXTURES, USUAL_WORDS } from "./tables.ts";
import { BACKGROUND, type View, viewBackground, viewObjects } from "./views.ts";

const LEAST_OCCURRENCES_PER_WORD = 16;
/** No Gaussian's deviation is under this share of its class's size: with few examples, and with many. */
const LEAST_SIGMA = [0.07, 0.11];
/** Between these numbers of examples a class, the default lengths grow by the factors below. */
const EXAMPLES = [4, 32];
const LEAST_EXPERIENCE_OF_VARIED = 0.8;
const WIDENING = { voxel: 2, normalRadius: 1.7, featureRadius: 2 };
/** A feature's mass fades at twice the typical distance from a word, and no sooner than this. */
const LEAST_MATCH_DISTANCE = 0.25 * DESCRIPTOR_SCALE;
/** The wide Gaussians learn to count on empty surroundings, so only varied classes, which need them, get them. */
const WIDE_RADIUS_IN_SIZES = 1.5;

/** From 0 with few examples a class to 1 with many. */
function measureExperience(classes: readonly ModelClass[]): number {
  const typical = typicalExamples(classes);
  return Math.max(0, Math.min(1, Math.log(typical / EXAMPLES[0]) / Math.log(EXAMPLES[1] / EXAMPLES[0])));
}

/** A wide support tells classes apart better, but only many examples show all that it may look like. */
function widen(surveyed: KeypointSettings, options: TrainingOptions, experience: number): KeypointSettings {
  const length = (key: keyof typeof WIDENING): number => options[key] ?? surveyed[key] * WIDENING[key] ** experience;
  return {
    voxel: length("voxel"),
    normalRadius: length("normalRadius"),
    featureRadius: length("featureRadius"),
    up: surveyed.up,
  };
}

/** Rounds of learning and of mining, and then the calibration: a typical object scores 1, and no background above 0. */
async function discriminate(
  generative: PrismModel,
  { sample, rest }: { sample: readonly DescribedView[]; rest: readonly View[] },
  random: Random,
  context: Context,
): Promise<PrismModel> {
  const { classes, settings } = generative;
  const part = (from: number, to: number): Context => stage(context, "Learning from mistakes", from, to);
  const studied = await studySample(sample, generative, part(0.35, 0.45));
  const views = studied.map(({ view }) => view);
  const levels = typicalScores(generative.weights, studied, classes.length);
  const start = generative.weights.map((weight, at) => weight / levels[at % classes.length]);
  const learn = (lessons: readonly Lesson[]): PrismModel => ({
    ...generative,
    weights: learnWeights(start, lessons, classes.length, random),
  });
  const mine = async (model: PrismModel, mining: Context): Promise<void> => {
    for (const [index, mistakes] of (await mineMistakes(views, model, mining)).entries())
      studied[index].windows.push(...mistakes.map(({ window }) => window));
  };
  await mine(learn(studied), part(0.45, 0.57));
  const lessons = [...studied, ...(await studyRest(rest, learn(studied), part(0.57, 0.85)))];
  await mine(learn(lessons), part(0.85, 0.97));
  const { weights } = learn(lessons);

  // One factor serves all classes, since they have learned to compete on one scale.
  const level = quantile(typicalScores(weights, lessons, classes.length), 0.5);
  const scaled = { ...generative, weights: weights.map((weight) => weight / level) };
  const background = views.filter(({ classIndex }) => classIndex === BACKGROUND);
  const left = await mineMistakes(background, scaled, part(0.97, 1));
  const worst = left.reduce((most, mistakes) => Math.max(most, mistakes[0]?.linear ?? 0), 0);
  // A background that still scores more than nothing holds a real object.
  return { ...scaled, settings: { ...settings, zeroScore: Math.min(NOTHING, worst) } };
}

/** Trains PRISM on clouds that each hold one whole object, and on background clouds that hold none. */
export async function trainPrism(
  { examples, background }: TrainingSet,
  { classes, settings: surveyed }: Survey,
  { isVaried, ...options }: TrainingOptions & { readonly isVaried: boolean },
  context: Context,
): Promise<PrismModel> {
  const { seed } = options;
  const random = createRandom(seed);
  if ((options.words ?? USUAL_WORDS) * classes.length > MOST_MIXTURES) {
    throw new UsageError(
      `${options.words} words times ${classes.length} classes is past PRISM's limit of ${MOST_MIXTURES}.`,
    );
  }
  const experience = Math.max(isVaried ? LEAST_EXPERIENCE_OF_VARIED : 0, measureExperience(classes));
  const lengths = widen(surveyed, options, experience);
  const objects = viewObjects(examples, classes, lengths, { withScans: !isVaried, random });
  const sampled = sampleViews(objects, classes.length);
  const sample = await describeViews(sampled, lengths, stage(context, "Describing shapes", 0.02, 0.15));
  const blanks = await describeViews(
    viewBackground(background, classes, lengths, random),
    lengths,
    stage(context, "Describing the background", 0.15, 0.2),
  );

  const occurrences = collectOccurrences(sample, classes, lengths);
  const wanted =
    options.words ?? Math.min(USUAL_WORDS, Math.ceil(occurrences.shares.length / LEAST_OCCURRENCES_PER_WORD));
  const clustering = stage(context, "Learning visual words", 0.2, 0.3);
  const vocabulary = await learnVocabulary(occurrences, blanks, { words: wanted, random }, clustering);
  const leastSigma = LEAST_SIGMA[0] + experience * (LEAST_SIGMA[1] - LEAST_SIGMA[0]);
  const { gaussians, weights, typicalDistance } = await fitMixtures(
    occurrences,
    vocabulary,
    {
      leastSigmas: Float64Array.from(classes, ({ size }) => leastSigma * size),
      wideRadius: isVaried ? WIDE_RADIUS_IN_SIZES * largestSize({ classes }) : 0,
    },
    stage(context, "Fitting the mixtures", 0.3, 0.35),
  );
  const words = vocabulary.length / DESCRIPTOR_LENGTH;
  const matchDistance = Math.max(LEAST_MATCH_DISTANCE, 2 * typicalDistance);
  const generative: PrismModel = {
    settings: { method: "prism", ...lengths, words, seed, matchDistance, zeroScore: 0 },
    classes,
    vocabulary,
    gaussians,
    weights,
  };

  const isSampled = new Set(sampled);
  const rest = objects.filter((view) => !isSampled.has(view));
  return discriminate(generative, { sample: [...sample, ...blanks], rest }, random, context);
}
