import { gatherRows, groupByKey, quantile, spreadIndices } from "../../arrays.ts";
import { type Context, stage } from "../../context.ts";
import { nearestRows } from "../../features/nearest-rows.ts";
import { buildCodebook, type VocabularyOptions } from "../codebook.ts";
import { describeExamples, joinInstances, LEAST_DESCRIBED, thinExamples } from "../instances.ts";
import { chooseKeypoints } from "../keypoints.ts";
import type { TrainingSet } from "../train.ts";
import type { KeypointSettings, ModelClass, TrainingExample, ViewCodebook } from "../types.ts";
import { CODE_LENGTH, learnProjection, project } from "./metric.ts";
import { describePlainShapes } from "./plain-shapes.ts";
import { simulateViews } from "./simulate.ts";
import { LEAST_ONE_SIDEDNESS, oneSidedness } from "./visibility.ts";

const INSTANCES_PER_VIEW = 200;
const BACKGROUND_INSTANCES = 30_000;
const SURVEYED_CLOUDS = 40;

function surveySidedness(examples: readonly TrainingExample[], voxel: number): number[] {
  return Array.from(spreadIndices(examples.length, SURVEYED_CLOUDS), (index) =>
    oneSidedness(chooseKeypoints(examples[index].cloud, voxel).centroids),
  );
}

/** Whether most training clouds show their object from one side only. */
export function areScans(examples: readonly TrainingExample[], voxel: number): boolean {
  return quantile(surveySidedness(examples, voxel), 0.5) > LEAST_ONE_SIDEDNESS;
}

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
    { ...instances, descriptors: project(instances.descriptors, projection) },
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
    ...(await describePlainShapes(settings, part(0.8, 0.9))),
    ...(await describeExamples(
      background,
      settings,
      Math.ceil(BACKGROUND_INSTANCES / background.length),
      part(0.9, 1),
    )),
  ]);
  const codes = project(plain.descriptors, projection);
  const words = nearestRows(codes, codebook.vocabulary, CODE_LENGTH, 1).indices;
  const { starts, members } = groupByKey(words, codebook.settings.words);
  return {
    ...codebook,
    projection,
    plainCodes: gatherRows(codes, CODE_LENGTH, members),
    plainStarts: starts,
    oneSidedness: Math.max(...surveySidedness(set.examples, settings.voxel)),
  };
}
