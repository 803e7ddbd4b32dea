import * as z from "zod";
import type { Cloud } from "../core/cloud/cloud.ts";
import { computeFeatures, computeNormals } from "../core/features/point-features.ts";
import { defineJob, lengthOption } from "./job.ts";

export const normalRadiusOption = lengthOption(
  "Normal radius",
  "Neighbours within this distance give a point its normal",
);
export const featureRadiusOption = lengthOption(
  "Feature radius",
  "Neighbours within this distance make a point's descriptor",
);

export const orientOption = z.enum(["auto", "viewpoint", "up"]).default("auto").meta({
  title: "Normal direction",
  description: "auto faces each connected surface outwards; viewpoint faces the sensor, as PCL does; up faces +Z",
});

export const normalsJob = defineJob({
  description: "Compute the normal of every point",
  options: z.strictObject({ normalRadius: normalRadiusOption, orient: orientOption }),
  run: (cloud: Cloud, options, context) => computeNormals(cloud, options, context),
});

export const featuresJob = defineJob({
  description: "Add normals, curvature and a descriptor to every point",
  options: z.strictObject({
    descriptor: z
      .enum(["fpfh", "spin", "enhanced-spin"])
      .default("fpfh")
      .meta({ title: "Descriptor", description: "The descriptor to compute" }),
    voxel: z.number().min(0).default(0).meta({
      title: "Voxel size",
      description: "First thin the cloud to one point a cube of this size; 0 keeps every point, in order",
    }),
    normalRadius: normalRadiusOption,
    featureRadius: featureRadiusOption,
    orient: orientOption,
  }),
  run: (cloud: Cloud, options, context) => computeFeatures(cloud, options, context),
});
