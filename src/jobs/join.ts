import * as z from "zod";
import { joinScans, type PosedScan } from "../core/cloud/join.ts";
import { defineJob } from "./job.ts";

export const joinJob = defineJob({
  description: "Move scans by their poses and make one cloud of them",
  options: z.strictObject({}),
  run: async ({ name, scans }: { name: string; scans: readonly PosedScan[] }) => joinScans(name, scans),
});
