import * as z from "zod";
import type { Cloud } from "../core/cloud/cloud.ts";
import { ENCODINGS, writeCloud } from "../core/formats/formats.ts";
import { defineJob } from "./job.ts";

export const writeJob = defineJob({
  description: "Write a point cloud file",
  options: z.strictObject({
    encoding: z.enum(ENCODINGS).optional().meta({
      title: "Encoding",
      description: "How PCD or PLY stores the points; binary unless given. Only PCD can be compressed",
    }),
  }),
  run: async ({ name, cloud }: { name: string; cloud: Cloud }, options) => writeCloud(name, cloud, options),
});
