import * as z from "zod";
import type { Cloud } from "../core/cloud/cloud.ts";
import { cropCloud, flipNormals, moveCloud, thinToVoxels } from "../core/cloud/edits.ts";
import { scaleAbout } from "../core/cloud/moves.ts";
import { removeOutliers } from "../core/cloud/outliers.ts";
import type { Pose } from "../core/cloud/pose.ts";
import type { Region } from "../core/cloud/region.ts";
import { UNIT_NAMES, unitFactor } from "../core/cloud/units.ts";
import { type InspectedPoint, inspectPoint } from "../core/features/inspect.ts";
import { addNormals, automaticRadii } from "../core/features/point-features.ts";
import { generateNoisyScan } from "../core/synthetic/noisy-scan.ts";
import { featureRadiusOption, normalRadiusOption, orientOption } from "./features.ts";
import { defineJob, lengthOption, seedOption } from "./job.ts";

const NO_OPTIONS = z.strictObject({});

export const PREPARE_JOBS = {
  thin: defineJob({
    description: "Keep one point in each cube of a grid",
    options: z.strictObject({
      voxel: lengthOption("Voxel size", "The side of the cubes. Larger ones leave fewer points"),
      keep: z.enum(["point", "mean"]).default("point").meta({
        title: "Keep",
        description: "The measured point nearest the mean of each cube's points, or that mean, which evens out noise",
      }),
    }),
    run: async (cloud: Cloud, options) => thinToVoxels(cloud, options),
  }),
  removeOutliers: defineJob({
    description: "Remove the points that lie apart from the rest",
    options: z.strictObject({
      neighbours: z.int().min(1).max(200).default(12).meta({
        title: "Neighbours",
        description: "A point's isolation is its mean distance to this many nearest others",
      }),
      rule: z.enum(["local", "global"]).default("local").meta({
        title: "Rule",
        description: "local spares sparse surfaces; global has one limit for the whole cloud, as PCL does",
      }),
      threshold: z.number().positive().optional().meta({
        title: "Threshold",
        description: "Lower removes more. local: times the usual isolation. global: standard deviations above the mean",
      }),
    }),
    run: (cloud: Cloud, options, context) => removeOutliers(cloud, options, context),
  }),
  crop: defineJob({
    description: "Keep the points inside or outside a box or a lasso",
    options: z.strictObject({
      keep: z.enum(["inside", "outside"]).default("inside").meta({ title: "Keep", description: "The side to keep" }),
    }),
    run: async ({ cloud, region }: { cloud: Cloud; region: Region }, { keep }) => cropCloud(cloud, region, keep),
  }),
  transform: defineJob({
    description: "Move a cloud by a matrix, which may scale, shear or mirror it",
    options: NO_OPTIONS,
    run: async ({ cloud, pose }: { cloud: Cloud; pose: Pose }) => moveCloud(cloud, pose),
  }),
  changeUnits: defineJob({
    description: "Give a cloud's coordinates in another unit",
    options: z.strictObject({
      from: z.enum(UNIT_NAMES).meta({ title: "From", description: "The unit that the cloud is in" }),
      to: z.enum(UNIT_NAMES).meta({ title: "To", description: "The unit that it should be in" }),
    }),
    run: async (cloud: Cloud, { from, to }) => moveCloud(cloud, scaleAbout(unitFactor(from, to))),
  }),
  addNormals: defineJob({
    description: "Store a normal and a curvature with every point",
    options: z.strictObject({
      normalRadius: normalRadiusOption,
      orient: orientOption.meta({
        title: "Normal direction",
        description: "Outwards suits objects, the sensor a single scan, and up terrain",
      }),
    }),
    run: (cloud: Cloud, options, context) => addNormals(cloud, options, context),
  }),
  flipNormals: defineJob({
    description: "Reverse a cloud's normals",
    options: NO_OPTIONS,
    run: async (cloud: Cloud) => flipNormals(cloud),
  }),
  radii: defineJob({
    description: "Give the radii that normals and descriptors have by default",
    options: NO_OPTIONS,
    run: async (cloud: Cloud) => automaticRadii(cloud),
  }),
  inspect: defineJob({
    description: "Give one point's normal, curvature, neighbours and descriptor",
    options: z.strictObject({
      normalRadius: normalRadiusOption,
      featureRadius: featureRadiusOption,
      orient: z.enum(["auto", "viewpoint", "nearby"]).optional().meta({
        title: "Normal direction",
        description: "Finding the outside takes the whole cloud once. Above a million points it is judged nearby",
      }),
    }),
    run: (point: InspectedPoint, options, context) => inspectPoint(point, options, context),
  }),
  preparationExample: defineJob({
    description: "Generate a scan of a room with stray points in it",
    options: z.strictObject({ seed: seedOption }),
    run: async (_: null, { seed }) => generateNoisyScan(seed).cloud,
  }),
};
