import * as z from "zod";
import { AXES, type Cloud } from "../core/cloud/cloud.ts";
import type { Pose } from "../core/cloud/pose.ts";
import { measureDistances } from "../core/registration/distances.ts";
import { mergeScans } from "../core/registration/merge/merge.ts";
import { METHOD_NAMES } from "../core/registration/method-names.ts";
import { type PointPair, poseFromPointPairs } from "../core/registration/point-pairs.ts";
import { assessPose, register } from "../core/registration/register.ts";
import type { CloudPair, RegistrationInput } from "../core/registration/types.ts";
import { defineJob, lengthOption, seedOption } from "./job.ts";
import { deviceOption } from "./learning.ts";

const voxel = lengthOption("Voxel size", "The pose is refined at one point for each cube of this size");
const up = z.enum(AXES).optional().meta({
  title: "Levelled, with up along",
  description: "The scans are level, so they only turn about this axis",
});

type PosedPair = CloudPair & { readonly targetFromSource: Pose };

export const registerJob = defineJob({
  description: "Find the pose that aligns one scan with another, and say whether to trust it",
  options: z.strictObject({
    method: z.enum(METHOD_NAMES).default("auto").meta({
      title: "Method",
      description:
        "The kinds of ICP and PointNetLK refine a pose that is nearly right, and the others search all poses",
    }),
    voxel,
    up,
    refine: z.boolean().default(false).meta({ title: "Refine", description: "Follow the method with ICP" }),
    trim: z.number().min(0).max(0.9).optional().meta({
      title: "Go-ICP trimming",
      description: "The share of the source that may have no partner in the target",
    }),
    budget: z.number().positive().max(3600).default(10).meta({
      title: "Go-ICP time budget",
      description: "Seconds after which Go-ICP stops with its best pose so far",
    }),
    device: deviceOption,
    seed: seedOption,
  }),
  run: (input: RegistrationInput, options, context) => register(input, options, context),
});

export const assessJob = defineJob({
  description: "Judge a given pose, as every method's result is judged",
  options: z.strictObject({ voxel, up }),
  run: (input: PosedPair, options, context) => assessPose(input, options, context),
});

export const distancesJob = defineJob({
  description: "Measure from each point of the moved source to the nearest point of the target",
  options: z.strictObject({}),
  run: (input: PosedPair, _, context) => measureDistances(input, context),
});

export const pointPairsJob = defineJob({
  description: "Find the pose that brings picked pairs of points together",
  options: z.strictObject({ up }),
  run: async (pairs: readonly PointPair[], options) => poseFromPointPairs(pairs, options),
});

export const mergeJob = defineJob({
  description: "Align many scans in the frame of the first",
  options: z.strictObject({ voxel, up, seed: seedOption }),
  run: (scans: readonly Cloud[], options, context) => mergeScans(scans, options, context),
});
