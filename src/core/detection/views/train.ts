import { gatherRows, groupByKey, spreadIndices } from "../../arrays.ts";
import { type Context, stage } from "../../context.ts";
import { nearestRows } from "../../features/nearest-rows.ts";
import { buildCodebook, type VocabularyOptions } from "../codebook.ts";
import { describeExamples, joinInstances, LEAST_DESCRIBED, thinExamples } from "../instances.ts";
import type { TrainingSet } from "../train.ts";
import type { KeypointSettings, ModelClass, ViewCodebook } from "../types.ts";
import { CODE_LENGTH, learnProjection, projectAll } from "./metric.ts";
import { viewPlainShapes } from "./plain-shapes.ts";
import { simulateViews } from "./simulate.ts";
import { oneSidedness } from "./visibility.ts";

const INSTANCES_PER_VIEW = 200;
const INSTANCES_PER_PLAIN_VIEW = 140;
const BACKGROUND_INSTANCES = 30_000;
const SURVEYED_CLOUDS = 12;

/** Learns how the training clouds look from one side, and what else looks so. Null when no view can be described. */
export async function trainViews(
  set: TrainingSet,
  classes: readonly ModelClass[],
  settings: KeypointSettings,
  options: VocabularyOptions,
  context: Context,
): Promise<ViewCodebook | null> {
  const part = (from: number, to: number): Context => stage(context, "Learning one-sided views", from, to);
  const examples = thinExamples(set.examples, classes, settings.voxel);
  const views = (
    await describeExamples(
      simulateViews(examples, classes.length, settings),
      settings,
      INSTANCES_PER_VIEW,
      part(0, 0.5),
    )
  ).filter(({ areas }) => areas.length >= LEAST_DESCRIBED);
  if (views.length === 0) return null;
  const instances = joinInstances(views);
  const projection = learnProjection(instances, settings.voxel);
  const codebook = await buildCodebook(
    { ...instances, descriptors: await projectAll(instances.descriptors, projection, part(0.5, 0.55)) },
    classes.map((modelClass, index) => ({
      ...modelClass,
      examples: views.filter((view) => view.classes[0] === index).length || 1,
    })),
    settings,
    options,
    part(0.55, 0.8),
  );

  const background = thinExamples(
    set.background.map((cloud) => ({ className: "", cloud })),
    [],
    settings.voxel,
  );
  const plain = joinInstances([
    ...(await describeExamples(viewPlainShapes(settings), settings, INSTANCES_PER_PLAIN_VIEW, part(0.8, 0.9))),
    ...(await describeExamples(
      background,
      settings,
      Math.ceil(BACKGROUND_INSTANCES / background.length),
      part(0.9, 1),
    )),
  ]);
  const codes = await projectAll(plain.descriptors, projection, part(1, 1));
  const words = nearestRows(codes, codebook.vocabulary, CODE_LENGTH, 1).indices;
  const { starts, members } = groupByKey(words, codebook.settings.words);
  const surveyed = Array.from(spreadIndices(examples.length, SURVEYED_CLOUDS), (index) => examples[index]);
  return {
    ...codebook,
    projection,
    plainCodes: gatherRows(codes, CODE_LENGTH, members),
    plainStarts: starts,
    oneSidedness: Math.max(...surveyed.map(({ positions }) => oneSidedness(positions))),
  };
}
