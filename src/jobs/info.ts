import * as z from "zod";
import { type Bounds, boundsOf, type Cloud, fileCoordinates } from "../core/cloud/cloud.ts";
import { measureSpacing } from "../core/spatial/spacing.ts";
import { defineJob } from "./job.ts";

export interface CloudInfo extends Bounds {
  readonly points: number;
  readonly dropped: number;
  /** Of a mesh only. */
  readonly faces?: number;
  /** The names of all fields, x, y and z first. */
  readonly fields: readonly string[];
  /** The median distance from a point to the nearest other one; null when all points coincide. */
  readonly spacing: number | null;
}

export const infoJob = defineJob({
  description: "Count a cloud's points, and give its bounds, fields and point spacing",
  options: z.strictObject({}),
  run: async (cloud: Cloud): Promise<CloudInfo> => ({
    points: cloud.count,
    dropped: cloud.dropped,
    ...(cloud.mesh && { faces: cloud.mesh.faces }),
    ...boundsOf(fileCoordinates(cloud)),
    fields: ["x", "y", "z", ...cloud.fields.map(({ name }) => name)],
    spacing: measureSpacing(cloud.positions),
  }),
});
