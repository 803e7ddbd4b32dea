import * as z from "zod";
import type { Cloud } from "../core/cloud/cloud.ts";
import { cropCloud } from "../core/cloud/edits.ts";
import { type Pose, transformCloud } from "../core/cloud/pose.ts";
import { thinCloud } from "../core/cloud/thin.ts";
import { InputError } from "../core/errors.ts";
import { parseDecimal } from "../core/formats/decimal.ts";
import { defineJob } from "./job.ts";
import { PREPARE_JOBS } from "./prepare.ts";

const boundsIn = (text: string): number[] => text.split(",").map((word) => parseDecimal(word.trim()) ?? NaN);

function isBox(text: string): boolean {
  const bounds = boundsIn(text);
  return bounds.length === 6 && [0, 1, 2].every((axis) => bounds[axis] <= bounds[3 + axis]);
}

function cropToBox(cloud: Cloud, box: string): Cloud {
  const [minX, minY, minZ, maxX, maxY, maxZ] = boundsIn(box);
  const cropped = cropCloud(cloud, { kind: "box", min: [minX, minY, minZ], max: [maxX, maxY, maxZ] }, "inside");
  if (cropped.count === 0) throw new InputError(`${cloud.name}: it has no points inside the box ${box}.`);
  return cropped;
}

export const convertJob = defineJob({
  description: "Move a cloud by a pose, crop, clean or thin it, or change its format",
  options: z.strictObject({
    crop: z.string().refine(isBox, "Give six numbers: the least x,y,z and then the greatest").optional().meta({
      title: "Crop",
      description: "Keep the points in a box, after the move: its least x,y,z and then its greatest",
    }),
    removeOutliers: z.boolean().default(false).meta({
      title: "Remove outliers",
      description: "Remove stray points, before thinning",
    }),
    voxel: z.number().min(0).default(0).meta({
      title: "Voxel size",
      description: "Keep one point in each cube of this size, after the move. 0 keeps every point",
    }),
  }),
  async run(
    { cloud, transform }: { cloud: Cloud; transform?: Pose },
    { crop, removeOutliers, voxel },
    context,
  ): Promise<Cloud> {
    const moved = transform ? transformCloud(cloud, transform) : cloud;
    const cropped = crop === undefined ? moved : cropToBox(moved, crop);
    const { run: clean, options } = PREPARE_JOBS.removeOutliers;
    const cleaned = removeOutliers ? (await clean(cropped, options.parse({}), context)).cloud : cropped;
    return voxel > 0 ? thinCloud(cleaned, voxel) : cleaned;
  },
});
