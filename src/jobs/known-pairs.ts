import * as z from "zod";
import type { Cloud } from "../core/cloud/cloud.ts";
import { generateAlignmentExample, makeTestPair } from "../core/synthetic/known-pairs.ts";
import { defineJob, seedOption } from "./job.ts";

export const testPairJob = defineJob({
  description: "Make two scans with a known pose from one cloud",
  options: z.strictObject({
    rotation: z.number().min(0).max(180).default(120).meta({
      title: "Rotation",
      description: "Degrees by which the source is turned about a random axis. It is shifted in proportion",
    }),
    crop: z.number().min(0).max(0.9).default(0.25).meta({
      title: "Crop",
      description: "The share of the points that is cut from each scan, by a plane of its own",
    }),
    noise: z.number().min(0).max(0.2).default(0.002).meta({
      title: "Noise",
      description: "The standard deviation of the noise, as a share of the cloud's radius",
    }),
    seed: seedOption,
  }),
  run: async (cloud: Cloud, options) => makeTestPair(cloud, options),
});

export const alignmentExampleJob = defineJob({
  description: "Generate two scans of a room to try alignment on",
  options: z.strictObject({ seed: seedOption }),
  run: async (_: null, { seed }) => generateAlignmentExample(seed),
});
