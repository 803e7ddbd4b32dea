import { gatherRows, groupByKey, membersOf, quantile } from "../../arrays.ts";
import { boundsOf, type Cloud, distance } from "../../cloud/cloud.ts";
import { type Context, defineStep, serialContext, stage } from "../../context.ts";
import { type Segmentation, segmentScene } from "../../segmentation/segment.ts";
import { mapEach, portion } from "../batches.ts";
import type { Points } from "../keypoints.ts";
import { largestSize, objectSize } from "../object.ts";
import { clearScene } from "../scene.ts";
import { DEFAULT_THRESHOLD } from "../threshold.ts";
import type { TrainedPrismModel } from "../types.ts";
import { type Verdicts, verify } from "../verification.ts";
import { isSeenFromOneSide } from "../views/sidedness.ts";
import { joinPieces } from "./join.ts";
import { isHolistic, NOTHING } from "./model.ts";
import { listScales, type PrismQuest, searchAlone, searchAsPrism } from "./search.ts";

/** A cloud of up to this many times the largest class's size may be one object. */
const LONE_IN_SIZES = 1.5;
/** It surely is, if a class scores this much and the cloud is not much larger than that class. */
const CLEAR_SCORE = 0.5;
const CLEAR_IN_SIZES = 1.2;
/** A scene whose median object scores this much shows them as the training clouds did. */
const WHOLE_SCORE = 0.65;
/** A piece that is shorter than this share of the smallest class's size is none of them. */
const LEAST_PIECE_IN_SIZES = 0.35;

const pieceStep = defineStep(
  "prism-pieces",
  async ({ items, model, quest }: { items: readonly Points[]; model: TrainedPrismModel; quest: PrismQuest }, index) => {
    return verify(model, await searchAlone(model, items[index], quest, serialContext()), serialContext());
  },
);

/**
 * A holistic model has learned objects that stand alone, and would take whatever is near for a part of them. So a
 * scene is cut into pieces as for discovery, and each is searched by itself.
 */
async function searchPieces(
  model: TrainedPrismModel,
  scene: Cloud,
  cut: Segmentation,
  quest: PrismQuest,
  context: Context,
): Promise<Verdicts> {
  const least = LEAST_PIECE_IN_SIZES * listScales(quest)[0] * Math.min(...model.classes.map(({ size }) => size));
  const groups = groupByKey(cut.segmentOfPoint, cut.count);
  const pieces = Array.from({ length: cut.count }, (_, piece) => membersOf(groups, piece))
    .map((members) => ({ members, cloud: { name: scene.name, positions: gatherRows(scene.positions, 3, members) } }))
    .filter(({ cloud }) => {
      const { min, max } = boundsOf(cloud.positions);
      return distance(min, max) >= least;
    });
  const clouds = pieces.map(({ cloud }) => cloud);
  // Someone who cuts an object out expects one of the classes. Most things that stand on a ground are none of them.
  const settings = { ...model.settings, zeroScore: cut.up ? NOTHING : model.settings.zeroScore };
  const parts = await mapEach(
    pieceStep,
    { model: { ...model, settings }, quest },
    clouds,
    stage(context, "Searching the objects", 0, 1),
  );
  return joinPieces(
    scene,
    settings,
    parts,
    pieces.map(({ members }) => members),
  );
}

/** Searches a scene in the way that suits it and the model. */
export async function searchWithPrism(
  model: TrainedPrismModel,
  scene: Cloud,
  quest: PrismQuest,
  context: Context,
): Promise<Verdicts> {
  const searchAtOnce = async (from: number): Promise<Verdicts> =>
    verify(model, await searchAsPrism(model, scene, quest, portion(context, from, 0.9)), portion(context, 0.9, 1));
  if (!isHolistic(model)) return searchAtOnce(0);

  const { views, settings, classes } = model;
  const size = objectSize(scene);
  const mayBeLone = size <= LONE_IN_SIZES * Math.max(...listScales(quest)) * largestSize(model);
  const alone = mayBeLone ? await searchAlone(model, scene, quest, portion(context, 0, 0.1)) : null;
  const [best] = alone?.hypotheses ?? [];
  const isClear = best?.score >= CLEAR_SCORE && size <= CLEAR_IN_SIZES * best.scale * classes[best.classIndex].size;
  if (alone && isClear) return verify(model, alone, portion(context, 0.1, 1));

  const cutting = stage(context, "Cutting out the objects", 0.1, 0.2);
  const cut = await segmentScene(scene, { up: settings.up ?? undefined }, cutting);
  const searching = portion(context, 0.2, views ? 0.5 : 1);
  const isLone = alone && !cut.up;
  const verdicts = await (isLone ? verify(model, alone, searching) : searchPieces(model, scene, cut, quest, searching));
  // Thin parts look one-sided from anywhere, so the views are asked only when the objects do not look whole.
  const scores = verdicts.hypotheses.flatMap(({ score, isOutvoted }) =>
    isOutvoted || score < DEFAULT_THRESHOLD ? [] : score,
  );
  if (!views || quantile(scores, 0.5) >= (isLone ? DEFAULT_THRESHOLD : WHOLE_SCORE)) return verdicts;
  const cleared = await clearScene(scene, settings, largestSize(model), stage(context, "Finding the ground", 0.5, 0.5));
  return isSeenFromOneSide(cleared, views) ? searchAtOnce(0.5) : verdicts;
}
