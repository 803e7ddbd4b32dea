import { isModelFile, MODEL_EXTENSION } from "../core/detection/model-file.ts";
import type { Model } from "../core/detection/types.ts";
import type { Work } from "./activity.ts";

export async function holdsModel(name: string, data: Blob): Promise<boolean> {
  return name.endsWith(MODEL_EXTENSION) || isModelFile(data);
}

/** Null when the user decides against opening it. */
export async function openModel(work: Work, name: string, data: Blob): Promise<Model | null> {
  return (await work.run("loadModel", { name, data })).result;
}
