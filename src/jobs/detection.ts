import * as z from "zod";
import { AXES, type Cloud } from "../core/cloud/cloud.ts";
import { supportAsCloud } from "../core/detection/exports.ts";
import { decodeModel, encodeModel } from "../core/detection/model-file.ts";
import { readPclModel } from "../core/detection/pcl/import.ts";
import { PRISM_SEARCH_OPTIONS } from "../core/detection/prism/options.ts";
import { DEFAULT_THRESHOLD, searchScene } from "../core/detection/search.ts";
import { type SlicedSearch, sliceScores } from "../core/detection/slice.ts";
import { METHODS, MOST_WORDS, type TrainingSet, trainModel } from "../core/detection/train.ts";
import type { Model, Peak, SceneKeypoints, TrainingExample } from "../core/detection/types.ts";
import { generateDetectionExample } from "../core/synthetic/examples.ts";
import { featureRadiusOption, normalRadiusOption } from "./features.ts";
import { defineJob, lengthOption, seedOption } from "./job.ts";

export interface Support {
  readonly scene: Cloud;
  readonly keypoints: Pick<SceneKeypoints, "count" | "keypointOfPoint">;
  readonly peaks: readonly Pick<Peak, "classIndex" | "support">[];
}

const trainJob = defineJob({
  description: "Learn classes of objects from clouds that each hold one",
  options: z.strictObject({
    method: z.enum(METHODS).optional().meta({
      title: "Method",
      description:
        "ism, the Implicit Shape Model, suits a few clouds a class, and prism many or varied ones. Without it the clouds decide",
    }),
    voxel: lengthOption("Voxel size", "One keypoint is taken from each cube of this size"),
    normalRadius: normalRadiusOption,
    featureRadius: featureRadiusOption,
    words: z
      .int()
      .min(1)
      .max(MOST_WORDS)
      .optional()
      .meta({ title: "Visual words", description: "How many kinds of local shape to tell apart" }),
    up: z.enum(AXES).optional().meta({
      title: "Upright along",
      description: "Objects always stand upright along this axis. Without it they may be turned any way",
    }),
    seed: seedOption,
  }),
  run: (input: readonly TrainingExample[] | TrainingSet, options, context) => trainModel(input, options, context),
});

const detectJob = defineJob({
  description: "Find a model's objects in a scene",
  options: z.strictObject({
    class: z.string().optional().meta({ title: "Class", description: "Report only objects of this class" }),
    threshold: z.number().min(0.001).max(1).default(DEFAULT_THRESHOLD).meta({
      title: "Threshold",
      description: "The least score of a detection: about the share of an object that speaks for it",
    }),
    ...PRISM_SEARCH_OPTIONS,
  }),
  run: ({ model, scene }: { model: Model; scene: Cloud }, options, context) =>
    searchScene(model, scene, options, context),
});

const scoreSliceJob = defineJob({
  description: "Sample a class's score on a plane through a searched scene",
  options: z.strictObject({
    axis: z.enum(AXES).default("z").meta({ title: "Across", description: "The axis that the plane lies across" }),
    at: z.number().meta({ title: "Position", description: "Where the plane cuts that axis" }),
  }),
  run: async (search: SlicedSearch, options) => sliceScores(search, options),
});

const supportJob = defineJob({
  description: "Cut the points that support some peaks out of the searched scene",
  options: z.strictObject({}),
  run: async ({ scene, keypoints, peaks }: Support) => supportAsCloud(scene, keypoints, peaks),
});

const saveModelJob = defineJob({
  description: "Write a model file",
  options: z.strictObject({}),
  run: (model: Model) => encodeModel(model),
});

const loadModelJob = defineJob({
  description: "Read a model file",
  options: z.strictObject({}),
  run: ({ name, data }: { name: string; data: Blob }) => decodeModel(name, data),
});

const readPclModelJob = defineJob({
  description: "Read the model file of PCL's Implicit Shape Model",
  options: z.strictObject({}),
  run: ({ name, data }: { name: string; data: Blob }) => readPclModel(name, data),
});

const detectionExampleJob = defineJob({
  description: "Generate training clouds and a scene to try detection on",
  options: z.strictObject({ seed: seedOption }),
  run: async (_: null, { seed }) => generateDetectionExample(seed),
});

export const DETECTION_JOBS = {
  train: trainJob,
  detect: detectJob,
  scoreSlice: scoreSliceJob,
  support: supportJob,
  saveModel: saveModelJob,
  loadModel: loadModelJob,
  readPclModel: readPclModelJob,
  detectionExample: detectionExampleJob,
};
