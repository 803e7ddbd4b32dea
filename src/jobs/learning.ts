import * as z from "zod";
import { DEVICE_CHOICES, type ShippedName } from "../core/neural/names.ts";
import type { Weights } from "../core/neural/weights.ts";
import { ALIGNER_NETWORKS, type FitInput } from "../core/registration/learned/fit-options.ts";
import type { RegistrationInput } from "../core/registration/types.ts";
import { defineJob, seedOption } from "./job.ts";

// The networks' code is imported where it is used, so that it loads only when first needed.

export const deviceOption = z.enum(DEVICE_CHOICES).default("auto").meta({
  title: "Device",
  description: "Where networks run. auto is WebGPU where there is a graphics card for it, and Wasm otherwise",
});

export const rateOption = z
  .number()
  .positive()
  .max(0.1)
  .optional()
  .meta({ title: "Learning rate", description: "Adam's, at its peak" });

export const resumeOption = z.boolean().default(false).meta({
  title: "Resume",
  description: "Go on with a stopped run, with the options that it had",
});

const fitAlignerJob = defineJob({
  description: "Train a network that aligns scans, on pairs that it makes up from your shapes",
  options: z.strictObject({
    network: z.enum(ALIGNER_NETWORKS).default("dcp").meta({ title: "Network", description: "The network to train" }),
    epochs: z.int().min(0).max(100_000).optional().meta({ title: "Epochs", description: "Each trains on 256 pairs" }),
    variant: z.enum(["v2", "v1"]).default("v2").meta({ title: "DCP variant", description: "v1 has no Transformer" }),
    embedding: z.enum(["dgcnn", "pointnet"]).default("dgcnn").meta({
      title: "DCP embedding",
      description: "dgcnn reads the edges to each point's neighbours, and pointnet each point alone",
    }),
    inputs: z.enum(["invariant", "absolute"]).default("invariant").meta({
      title: "DCP inputs",
      description: "invariant ones work at any rotation. absolute ones are the paper's, with its pointer and its loss",
    }),
    head: z.enum(["svd", "mlp"]).default("svd").meta({
      title: "DCP head",
      description: "How matches become a pose. mlp needs absolute inputs",
    }),
    width: z.int().min(8).max(512).multipleOf(8).default(64).meta({
      title: "Width",
      description: "The layers are as wide as this, or in proportion",
    }),
    crop: z.number().min(0).max(0.7).optional().meta({
      title: "Crop",
      description: "The largest share that is cut from each cloud of a pair",
    }),
    noise: z.number().min(0).max(0.1).optional().meta({
      title: "Noise",
      description: "The largest standard deviation of the noise on a pair, in the shape's radius",
    }),
    rate: rateOption,
    resume: resumeOption,
    device: deviceOption,
    seed: seedOption,
  }),
  run: async (input: FitInput, options, context) =>
    (await import("../core/registration/learned/fit.ts")).fitAligner(input, options, context),
});

const explainMatchesJob = defineJob({
  description: "Show DCP's embedding of two clouds, and each source point's soft match",
  options: z.strictObject({
    method: z.enum(["dcp-v2", "dcp-v1"]).default("dcp-v2").meta({ title: "Method", description: "Which DCP" }),
    device: deviceOption,
  }),
  run: async (input: RegistrationInput, options, context) =>
    (await import("../core/registration/learned/explain.ts")).explainMatches(input, options, context),
});

const loadWeightsJob = defineJob({
  description: "Read and check a weights file",
  options: z.strictObject({}),
  run: async ({ name, data }: { name: string; data: Blob }) =>
    (await import("../core/neural/weights-file.ts")).decodeWeights(name, data),
});

const saveWeightsJob = defineJob({
  description: "Write a weights file",
  options: z.strictObject({}),
  run: async (weights: Weights) => (await import("../core/neural/weights-file.ts")).encodeWeights(weights),
});

const shippedWeightsJob = defineJob({
  description: "Give a copy of the weights that come with Pointsight, to fine-tune",
  options: z.strictObject({}),
  run: async (name: ShippedName) =>
    structuredClone(await (await import("../core/neural/shipped.ts")).shippedWeights(name)),
});

export const LEARNING_JOBS = {
  fitAligner: fitAlignerJob,
  explainMatches: explainMatchesJob,
  loadWeights: loadWeightsJob,
  saveWeights: saveWeightsJob,
  shippedWeights: shippedWeightsJob,
};
