import { gatherRows, groupByKey, membersOf } from "../../arrays.ts";
import { boundsOf, type Cloud, distance } from "../../cloud/cloud.ts";
import { type Context, defineStep, serialContext, stage } from "../../context.ts";
import { segmentScene } from "../../segmentation/segment.ts";
import { mapEach, portion } from "../batches.ts";
import type { Points } from "../keypoints.ts";
import { largestSize, objectSize } from "../object.ts";
import { clearScene } from "../scene.ts";
import type { TrainedPrismModel } from "../types.ts";
import { type Hypothesis, type Verdicts, verify } from "../verification.ts";
import { isSeenFromOneSide } from "../views/sidedness.ts";
import { joinPieces } from "./join.ts";
import { isHolistic, NOTHING } from "./model.ts";
import { listScales, type PrismQuest, searchAlone, searchAsPrism } from "./search.ts";

/** A cloud of up to this many times the largest class's size may be one object. */
const LONE_IN_SIZES = 1.5;
/** It surely is, if a class scores this much and the cloud is not much larger than that class. */
const CLEAR_SCORE = 0.5;
const CLEAR_IN_SIZES = 1.2;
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
  quest: PrismQuest,
  context: Context,
): Promise<Verdicts> {
  const scales = listScales(quest);
  const { up } = model.settings;
  const size = objectSize(scene);
  const alone =
    size <= LONE_IN_SIZES * Math.max(...scales) * largestSize(model)
      ? await searchAlone(model, scene, quest, portion(context, 0, 0.1))
      : null;
  const explainsAll = ({ classIndex, score, scale }: Hypothesis): boolean =>
    score >= CLEAR_SCORE && size <= CLEAR_IN_SIZES * scale * model.classes[classIndex].size;
  if (alone?.hypotheses.some(explainsAll)) return verify(model, alone, portion(context, 0.1, 1));
  const cut = await segmentScene(scene, { up: up ?? undefined }, stage(context, "Cutting out the objects", 0.1, 0.3));
  if (alone && !cut.up) return verify(model, alone, portion(context, 0.3, 1));

  const least = LEAST_PIECE_IN_SIZES * scales[0] * Math.min(...model.classes.map(({ size }) => size));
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
    stage(context, "Searching the objects", 0.3, 1),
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
  const { views, settings } = model;
  if (isHolistic(model)) {
    const clearing = stage(context, "Finding the ground", 0, 0);
    const isForViews =
      views && isSeenFromOneSide(await clearScene(scene, settings, largestSize(model), clearing), views);
    if (!isForViews) return searchPieces(model, scene, quest, context);
  }
  return verify(model, await searchAsPrism(model, scene, quest, portion(context, 0, 0.9)), portion(context, 0.9, 1));
}
