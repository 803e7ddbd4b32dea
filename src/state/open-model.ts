import { isModelFile, MODEL_EXTENSION } from "../core/detection/model-file.ts";
import { isPclModelFile } from "../core/detection/pcl/file.ts";
import type { Model } from "../core/detection/types.ts";
import type { Work } from "./activity.ts";
import { askForLengths } from "./pcl-import.ts";

export async function holdsModel(name: string, data: Blob): Promise<boolean> {
  return name.endsWith(MODEL_EXTENSION) || (await isModelFile(data)) || isPclModelFile(data);
}

/** Null when the user decides against opening it. */
export async function openModel(work: Work, name: string, data: Blob): Promise<Model | null> {
  if (!(await isPclModelFile(data))) return (await work.run("loadModel", { name, data })).result;
  return askForLengths(name, (await work.run("readPclModel", { name, data })).result);
}
