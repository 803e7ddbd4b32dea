import * as z from "zod";
import type { Cloud } from "../core/cloud/cloud.ts";
import { type Pose, transformCloud } from "../core/cloud/pose.ts";
import { thinCloud } from "../core/cloud/thin.ts";
import { defineJob } from "./job.ts";

export const convertJob = defineJob({
  description: "Move a cloud by a pose, thin it, or change its format",
  options: z.strictObject({
    voxel: z.number().min(0).default(0).meta({
      title: "Voxel size",
      description: "Keep one point in each cube of this size, after the move. 0 keeps every point",
    }),
  }),
  async run({ cloud, transform }: { cloud: Cloud; transform?: Pose }, { voxel }): Promise<Cloud> {
    const moved = transform ? transformCloud(cloud, transform) : cloud;
    return voxel > 0 ? thinCloud(moved, voxel) : moved;
  },
});
