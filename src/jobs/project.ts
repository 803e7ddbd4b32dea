import * as z from "zod";
import type { StoredForm } from "../core/project/stored-form.ts";
import { defineJob } from "./job.ts";

export const PROJECT_JOBS = {
  saveProject: defineJob({
    description: "Write a workspace as a project file",
    options: z.strictObject({}),
    run: async (form: StoredForm, _, context) =>
      (await import("../core/project/write-project.ts")).writeProject(form, context),
  }),
  openProject: defineJob({
    description: "Read a project file and check its content",
    options: z.strictObject({}),
    run: async ({ name, data }: { name: string; data: Blob }, _, context) =>
      (await import("../core/project/read-project.ts")).readProject(name, data, context),
  }),
};
