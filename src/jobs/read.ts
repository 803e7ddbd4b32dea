import * as z from "zod";
import { readCloud } from "../core/formats/formats.ts";
import { defineJob } from "./job.ts";

export const readJob = defineJob({
  description: "Read a point cloud file",
  options: z.strictObject({}),
  run: ({ name, data }: { name: string; data: Blob }, _, context) => readCloud(name, data, context),
});
