import * as z from "zod";
import { readCloud } from "../core/formats/formats.ts";
import { infoJob } from "./info.ts";
import { defineJob } from "./job.ts";

/** As one job, a large cloud need not travel to the page and back to be measured. */
export const openJob = defineJob({
  description: "Read a point cloud file and measure it",
  options: z.strictObject({}),
  async run({ name, data }: { name: string; data: Blob }, options, context) {
    const cloud = await readCloud(name, data, context);
    return { cloud, info: await infoJob.run(cloud, options, context) };
  },
});
