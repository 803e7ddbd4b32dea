import { gatherRows, groupByKey, spreadIndices } from "../../arrays.ts";
import { type Context, stage } from "../../context.ts";
import { nearestRows } from "../../features/nearest-rows.ts";
import { buildCodebook, type VocabularyOptions } from "../codebook.ts";
import { describeExamples, type ExampleKeypoints, joinInstances, LEAST_DESCRIBED } from "../instances.ts";
import type { KeypointSettings, ModelClass, ViewCodebook } from "../types.ts";
import { CODE_LENGTH, learnProjection, project } from "./metric.ts";
import { viewPlainShapes } from "./plain-shapes.ts";
import { simulateViews } from "./simulate.ts";
import { oneSidedness } from "./visibility.ts";

const INSTANCES_PER_VIEW = 200;
const SURVEYED_CLOUDS = 12;

/** Learns how the training clouds look from one side, and what else looks so. Null when no view can be described. */
export async function trainViews(
  examples: readonly ExampleKeypoints[],
  classes: readonly ModelClass[],
  settings: KeypointSettings,
  options: VocabularyOptions,
  context: Context,
): Promise<ViewCodebook | null> {
  const part = (from: number, to: number): Context => stage(context, "Learning one-sided views", from, to);
  const views = (
    await describeExamples(simulateViews(examples, classes.length, settings), settings, INSTANCES_PER_VIEW, part(0, 0.5))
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
    part(0.5, 0.8),
  );

  const plain = joinInstances(await describeExamples(viewPlainShapes(settings), settings, INSTANCES_PER_VIEW, part(0.8, 1)));
  const codes = project(plain.descriptors, projection);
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
