import { quantile } from "../arrays.ts";
import type { Cloud } from "../cloud/cloud.ts";
import { type Context, stage } from "../context.ts";
import { InputError, UsageError } from "../errors.ts";
import { counted, rounded } from "../text.ts";
import { compareWithLabels } from "./agreement.ts";
import { chooseClassCount } from "./class-count.ts";
import { type Cuttings, cutOut } from "./cut-out.ts";
import { type Description, describeSegments } from "./describe.ts";
import { clusterBottomUp, cutTree, MOST_CLUSTERED, measureDistances } from "./hierarchical.ts";
import { type Corpus, countWords } from "./lda/corpus.ts";
import { fitLda, inferTopics, type TopicCounts } from "./lda/fit.ts";
import { chooseRecipe, needsUp } from "./recipe.ts";
import { classesOf, inOrderOfSize, mixturesOf, topicsOfKeypoints } from "./topics.ts";
import type { Discovery, DiscoveryOptions, DiscoveryUpdate, LearnedClasses, Recipe } from "./types.ts";
import { typicalImages } from "./typical-images.ts";
import { corpusOf, findWords, learnVocabularies } from "./words.ts";

/** Saved classes are for objects of their own size. Past this factor, the unit is likelier to differ. */
const MOST_SIZE_RATIO = 10;

interface Described extends Pick<Discovery, "scans" | "segments"> {
  readonly descriptors: Description["descriptors"];
}

/** Cuts the objects out of scans, and sorts them into classes. */
export async function discoverClasses(
  clouds: readonly Cloud[],
  options: DiscoveryOptions,
  context: Context,
): Promise<Discovery> {
  const cuttings = await findObjects(clouds, options, context);
  requireEnough(cuttings.segments.length, options);
  const isUpright = options.up !== "none" && cuttings.scans.every(({ up, count }) => up !== null || count === 0);
  const recipe = chooseRecipe(options, quantile(cuttings.points.sizes, 0.5), isUpright);
  const described = await describe(cuttings, recipe, context);
  const { alpha, beta, chains, seed, method, linkage } = options;
  const vocabularies = await learnVocabularies(
    described.descriptors,
    recipe,
    seed,
    stage(context, "Learning visual words", 0.6, 0.7),
  );
  const corpus = corpusOf(findWords(described.descriptors, recipe, vocabularies), recipe, vocabularies);
  const topics =
    options.topics ?? (await chooseClassCount(corpus, seed, stage(context, "Counting classes", 0.7, 0.75)));

  const ldaOptions = { topics, alpha, beta, chains, seed, startsAtRandom: options.preset === "published" };
  const start = performance.now();
  const fit = await fitLda(corpus, ldaOptions, stage(context, "Sampling", 0.75, 0.95), ({ sampling, ...counts }) => {
    const topicOfSegment = classesOf(inOrderOfSize(counts, topics).documentCounts, topics);
    context.partial({ topics, topicOfSegment, sampling } satisfies DiscoveryUpdate);
  });
  const ms = performance.now() - start;
  const counts = inOrderOfSize(fit, topics);
  const names = Array.from({ length: topics }, (_, topic) => `Class ${topic + 1}`);
  const classes = { names, recipe, vocabularies, wordCounts: counts.wordCounts, alpha, beta };
  const result = assemble(described, corpus, classes, { ...counts, sampling: fit.sampling, ms });
  const hierarchical = await clusterBeside(corpus, result, options, stage(context, "Clustering", 0.95, 1));
  return {
    ...result,
    hierarchical,
    topicOfSegment: (method === "hierarchical" && hierarchical ? hierarchical : result).topicOfSegment,
    settings: { ...settingsOf(cuttings, classes, options), preset: options.preset, method, linkage, chains },
  };
}

/** Cuts the objects out of scans, and gives each the one of some saved classes that fits it best. */
export async function applyClasses(
  clouds: readonly Cloud[],
  classes: LearnedClasses,
  options: DiscoveryOptions,
  context: Context,
): Promise<Discovery> {
  const { recipe, vocabularies, alpha, beta, names } = classes;
  const cuttings = await findObjects(clouds, options, context);
  const withoutUp = cuttings.scans.findIndex(({ up, count }) => count > 0 && (up === null || options.up === "none"));
  if (needsUp(recipe) && withoutUp >= 0) {
    throw new InputError(
      `${clouds[withoutUp].name}: the classes are of upright objects, and no ground tells which way is up. Give the up axis.`,
    );
  }
  const size = quantile(cuttings.points.sizes, 0.5);
  if (Math.max(size / recipe.size, recipe.size / size) > MOST_SIZE_RATIO) {
    throw new InputError(
      `The classes are of objects about ${rounded(recipe.size, 2)} across, and these are about ${rounded(size, 2)}. Are the units the same?`,
    );
  }
  const described = await describe(cuttings, recipe, context);
  const corpus = corpusOf(findWords(described.descriptors, recipe, vocabularies), recipe, vocabularies);
  const start = performance.now();
  const counts = inferTopics(corpus, { topics: names.length, alpha, beta }, classes.wordCounts, options.seed);
  return {
    ...assemble(described, corpus, classes, { ...counts, sampling: null, ms: performance.now() - start }),
    hierarchical: null,
    settings: settingsOf(cuttings, classes, options),
  };
}

async function findObjects(clouds: readonly Cloud[], options: DiscoveryOptions, context: Context): Promise<Cuttings> {
  if (clouds.length === 0) throw new UsageError("There are no clouds.");
  const cuttings = await cutOut(clouds, options, stage(context, "Cutting out objects", 0, 0.35));
  if (cuttings.segments.length > 0) return cuttings;
  const where = clouds.length === 1 ? `${clouds[0].name}: it is` : `The ${clouds.length} scans are`;
  throw new InputError(
    `${where} all background, such as ground and walls, so there are no objects to sort into classes.`,
  );
}

function requireEnough(segments: number, { topics, method, segmented }: DiscoveryOptions): void {
  if (segments === 1) {
    const advice = segmented
      ? "Add more clouds."
      : "Add more scans or, if objects stand close together, set a smaller gap.";
    throw new InputError(`There is only one object, and classes come from comparing several. ${advice}`);
  }
  if (topics !== undefined && topics > segments) {
    throw new InputError(
      `There are only ${segments} objects, too few for ${topics} classes. Ask for fewer, or add scans.`,
    );
  }
  if (method === "hierarchical" && segments > MOST_CLUSTERED) {
    throw new InputError(
      `Hierarchical clustering takes up to ${counted(MOST_CLUSTERED, "object")}, and there are ${segments}. Use LDA.`,
    );
  }
}

async function describe(cuttings: Cuttings, recipe: Recipe, context: Context): Promise<Described> {
  const description = await describeSegments(cuttings.points, recipe, stage(context, "Describing shapes", 0.35, 0.6));
  const segments = cuttings.segments.map((segment, index) => ({ ...segment, outline: description.outlines[index] }));
  const scans = cuttings.scans.map(({ segmentOfPoint, up }) => ({
    segmentOfPoint,
    up,
    keypointOfPoint: new Uint8Array(segmentOfPoint.length),
  }));
  for (const [index, members] of cuttings.members.entries()) {
    const [inScan, inSegment] = [scans[segments[index].scan].keypointOfPoint, description.keypointOfPoint[index]];
    for (let member = 0; member < members.length; member++) inScan[members[member]] = inSegment[member];
  }
  context.partial({ scans, segments } satisfies DiscoveryUpdate);
  return { scans, segments, descriptors: description.descriptors };
}

function assemble(
  { scans, segments }: Described,
  corpus: Corpus,
  classes: LearnedClasses,
  { sampling, ms, ...counts }: TopicCounts & Pick<Discovery["lda"], "sampling" | "ms">,
): Omit<Discovery, "hierarchical" | "settings"> {
  const priors = { ...classes, topics: classes.names.length };
  const topicOfSegment = classesOf(counts.documentCounts, priors.topics);
  const lda = {
    topicOfSegment,
    mixtures: mixturesOf(counts.documentCounts, corpus, priors),
    topicOfKeypoint: topicsOfKeypoints(corpus.words, classes.recipe.channels.length, counts.wordCounts, priors),
    sampling,
    ms,
  };
  return {
    topics: priors.topics,
    scans,
    segments,
    topicOfSegment,
    lda,
    images: typicalImages(classes),
    words: corpus.words,
    classes,
  };
}

async function clusterBeside(
  corpus: Corpus,
  { topics, topicOfSegment }: Pick<Discovery, "topics" | "topicOfSegment">,
  { linkage }: DiscoveryOptions,
  context: Context,
): Promise<Discovery["hierarchical"]> {
  if (corpus.documents > MOST_CLUSTERED) return null;
  const merges = clusterBottomUp(await measureDistances(countWords(corpus), context), corpus.documents, linkage);
  const clusters = cutTree(merges, topics);
  const { topicOfLabel } = compareWithLabels(clusters, topicOfSegment, topics);
  return { merges, topicOfSegment: clusters.map((cluster) => topicOfLabel[cluster]) };
}

function settingsOf(
  { scans }: Cuttings,
  { recipe, names, alpha, beta }: LearnedClasses,
  options: DiscoveryOptions,
): Discovery["settings"] {
  const cuts = scans.flatMap(({ settings }) => settings ?? []);
  // Zero, or NaN for no scans, where the length was not used.
  const median = (key: "gap" | "backgroundDistance"): number | undefined =>
    quantile(
      cuts.map((cut) => cut[key]),
      0.5,
    ) || undefined;
  const [widest] = recipe.channels;
  return {
    topics: names.length,
    up: needsUp(recipe) ? options.up : "none",
    descriptor: recipe.image,
    support: widest.kind === "image" ? widest.support : undefined,
    resolution: recipe.raster.rows,
    levels: recipe.levels ?? undefined,
    alpha,
    beta,
    seed: options.seed,
    gap: median("gap"),
    backgroundDistance: median("backgroundDistance"),
  };
}
