import * as z from "zod";
import { readPose } from "../core/formats/pose-file.ts";
import { defineJob } from "./job.ts";

export const loadPoseJob = defineJob({
  description: "Read a pose file",
  options: z.strictObject({}),
  run: ({ name, data }: { name: string; data: Blob }) => readPose(name, data),
});
