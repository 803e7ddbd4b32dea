import * as z from "zod";
import type { Cloud, Vec3 } from "../core/cloud/cloud.ts";
import {
  type Completion,
  SAMPLERS,
  type ShapeGrid,
  type ShapeNetsInput,
  TRAINED_PARTS,
  UP_CHOICES,
  USUAL_THRESHOLD,
  type View,
  type WithWeights,
} from "../core/completion/types.ts";
import { defineJob, seedOption } from "./job.ts";
import { deviceOption, rateOption, resumeOption } from "./learning.ts";

// The engine is imported where it is used, so that it loads only when first needed.

const readingOptions = {
  up: z.enum(UP_CHOICES).optional().meta({
    title: "Up axis",
    description: "By default z, or a depth camera's own. A floor under the object refines it",
  }),
  device: deviceOption,
};

const thresholdOption = z.number().min(0.01).max(0.99).default(USUAL_THRESHOLD).meta({
  title: "Threshold",
  description: "The probability from which a cell counts as solid",
});

const completeJob = defineJob({
  description: "Recognise an object from a scan of one side, and fill in the rest",
  options: z.strictObject({
    ...readingOptions,
    sampler: z.enum(SAMPLERS).default("tuned").meta({
      title: "Sampler",
      description: "tuned uses the passes that were fine-tuned on views. belief is the paper's, and less accurate",
    }),
    chains: z.int().min(1).max(64).default(16).meta({ title: "Chains", description: "Each gives one completion" }),
    rounds: z.int().min(1).max(500).optional().meta({ title: "Rounds", description: "Passes up and down a chain" }),
    seed: seedOption,
  }),
  run: async (input: { views: readonly View[] } & WithWeights, options, context) =>
    (await import("../core/completion/complete.ts")).complete(input, options, context),
});

const nextViewJob = defineJob({
  description: "Find where another scan would tell most about a completed object",
  options: z.strictObject({
    candidates: z.int().min(2).max(200).default(32).meta({ title: "Candidates", description: "Positions to weigh" }),
    device: deviceOption,
  }),
  run: async (input: { completion: Completion } & WithWeights, options, context) =>
    (await import("../core/completion/next-view.ts")).planNextView(input, options, context),
});

const classifyJob = defineJob({
  description: "Name the class of a whole shape",
  options: z.strictObject(readingOptions),
  run: async (input: { cloud: Cloud } & WithWeights, options) =>
    (await import("../core/completion/classify.ts")).classify(input, options),
});

const findSimilarJob = defineJob({
  description: "Rank whole shapes by how like another they are",
  options: z.strictObject(readingOptions),
  run: async (input: { query: Cloud; clouds: readonly Cloud[] } & WithWeights, options, context) =>
    (await import("../core/completion/classify.ts")).findSimilar(input, options, context),
});

const sampleShapesJob = defineJob({
  description: "Make up shapes of a class",
  options: z.strictObject({
    count: z.int().min(1).max(64).default(8).meta({ title: "Count", description: "How many shapes" }),
    device: deviceOption,
    seed: seedOption,
  }),
  run: async (input: { className: string } & WithWeights, options, context) =>
    (await import("../core/completion/sample.ts")).sampleShapes(input, options, context),
});

const shapeClassesJob = defineJob({
  description: "List the classes that 3D ShapeNets weights know",
  options: z.strictObject({}),
  run: async ({ weights }: WithWeights) => [
    ...(await (await import("../core/completion/load.ts")).weightsOrShipped(weights)).config.classes,
  ],
});

const virtualScanJob = defineJob({
  description: "Give what a sensor would see of a whole model",
  options: z.strictObject({}),
  run: async ({ cloud, position }: { cloud: Cloud; position: Vec3 }) =>
    (await import("../core/completion/virtual-scan.ts")).scanFrom(cloud, position),
});

const shapeAsCloudJob = defineJob({
  description: "Give the surface of a completed shape as points",
  options: z.strictObject({ threshold: thresholdOption }),
  run: async ({ name, shape }: { name: string; shape: ShapeGrid }, { threshold }) =>
    (await import("../core/completion/exports.ts")).shapeAsCloud(name, shape, threshold),
});

const writeShapeMeshJob = defineJob({
  description: "Write a completed shape as a PLY or OBJ mesh",
  options: z.strictObject({ threshold: thresholdOption }),
  run: async ({ name, shape }: { name: string; shape: ShapeGrid }, { threshold }) =>
    (await import("../core/completion/exports.ts")).meshWriter(name)(shape, threshold),
});

const completionExampleJob = defineJob({
  description: "Generate a chair and a scan of one side of it",
  options: z.strictObject({ seed: seedOption }),
  run: async (_: null, { seed }) => (await import("../core/completion/example.ts")).generateCompletionExample(seed),
});

const fitShapeNetsJob = defineJob({
  description: "Train 3D ShapeNets to recognise and complete your own classes",
  options: z.strictObject({
    epochs: z.int().min(0).max(100_000).optional().meta({
      title: "Epochs",
      description: "Shared among the stages of training, which have at least one each",
    }),
    batches: z.int().min(1).max(10_000).default(32).meta({
      title: "Batches",
      description: "In an epoch. Each has 16 shapes",
    }),
    width: z.int().min(4).max(128).multipleOf(4).default(32).meta({
      title: "Width",
      description: "The first layer has this many filters, and the others more in proportion",
    }),
    part: z.enum(TRAINED_PARTS).default("all").meta({
      title: "Part",
      description: "Train only the belief network, or its copy that classifies or completes",
    }),
    rate: rateOption,
    resume: resumeOption,
    ...readingOptions,
    seed: seedOption,
  }),
  run: async (input: ShapeNetsInput, options, context) =>
    (await import("../core/completion/training/fit.ts")).fitShapeNets(input, options, context),
});

export const COMPLETION_JOBS = {
  complete: completeJob,
  nextView: nextViewJob,
  classify: classifyJob,
  findSimilar: findSimilarJob,
  sampleShapes: sampleShapesJob,
  shapeClasses: shapeClassesJob,
  virtualScan: virtualScanJob,
  shapeAsCloud: shapeAsCloudJob,
  writeShapeMesh: writeShapeMeshJob,
  completionExample: completionExampleJob,
  fitShapeNets: fitShapeNetsJob,
};
