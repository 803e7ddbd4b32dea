import * as z from "zod";
import { MODEL_EXTENSION } from "../core/detection/model-file.ts";
import type { ZipMember } from "../core/formats/zip.ts";
import { defineJob } from "./job.ts";
// Any worker may be handed a range of this step, so all of them must know it.
import "../core/formats/las/laz/step.ts";

const loadArchives = () => import("../core/formats/archives.ts");

const listZipJob = defineJob({
  description: "List the clouds and models in a zip",
  options: z.strictObject({}),
  run: async ({ name, data }: { name: string; data: Blob }): Promise<ZipMember[]> =>
    (await loadArchives()).listArchive(name, data, MODEL_EXTENSION),
});

const unpackJob = defineJob({
  description: "Inflate a member of a zip, or a gzip file",
  options: z.strictObject({}),
  run: async ({ name, data, member }: { name: string; data: Blob; member?: ZipMember }, _, context): Promise<Blob> =>
    (await loadArchives()).unpack(name, data, member, (fraction) => context.progress(`Unpacking ${name}`, fraction)),
});

export const ARCHIVE_JOBS = { listZip: listZipJob, unpack: unpackJob };
