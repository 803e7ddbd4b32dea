import * as z from "zod";
import type { Cloud } from "../core/cloud/cloud.ts";
import { ENCODINGS, writeCloud } from "../core/formats/formats.ts";
import { defineJob } from "./job.ts";

export const writeJob = defineJob({
  description: "Write a point cloud file",
  options: z.strictObject({
    encoding: z.enum(ENCODINGS).default("binary").meta({ title: "Encoding", description: "How the points are stored" }),
  }),
  run: async ({ name, cloud }: { name: string; cloud: Cloud }, options) => writeCloud(name, cloud, options),
});
