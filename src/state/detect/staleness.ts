import type { Model } from "../../core/detection/types.ts";
import { type OptionsByJob, type OptionValues, optionsAsText } from "../options.ts";
import {
  activeModel,
  type CloudEntry,
  cloudsWithRole,
  type ModelEntry,
  type Recipe,
  type Search,
  type Workspace,
} from "../workspace.ts";

/** The same text for the same points, whatever the cloud is called and however often it is opened. */
export function fingerprintOf({ cloud, info }: CloudEntry): string {
  return `${cloud.count} ${info.min} ${info.max}`;
}

/** What a model trained now would be trained on. */
export function trainingRecipe(workspace: Workspace, options: OptionsByJob): Recipe {
  const examples = cloudsWithRole(workspace, "training").map(({ id, className }) => [id, className]);
  const background = cloudsWithRole(workspace, "background").map(({ id }) => id);
  return { examples: JSON.stringify([...examples, ...background]), options: optionsAsText(options.train) };
}

/**
 * What has changed since a model was trained, by default the one in use. Null when nothing has, or when it came from a
 * file. While the method is left automatic, either will do.
 */
export function changeSinceTraining(
  workspace: Workspace,
  options: OptionsByJob,
  entry: ModelEntry | undefined = activeModel(workspace),
): keyof Recipe | null {
  if (!entry?.training) return null;
  const { recipe } = entry.training;
  if (recipe.examples !== trainingRecipe(workspace, options).examples) return "examples";
  const own = entry.model.settings.method;
  const { method = own, ...others } = options.train ?? {};
  return method === own && [others, { ...others, method }].map(optionsAsText).includes(recipe.options)
    ? null
    : "options";
}

export const PRISM_ONLY: readonly string[] = ["search", "minScale", "maxScale"];

/** Those of the search options that a model can use. */
export function searchOptions({ settings }: Model, { detect = {} }: OptionsByJob): OptionValues {
  return Object.fromEntries(
    Object.entries(detect).filter(([key]) => settings.method === "prism" || !PRISM_ONLY.includes(key)),
  );
}

/** Whether a search holds all that its model would find with these options. */
export function coversOptions({ model, options: used, result }: Search, options: OptionsByJob): boolean {
  const wanted = searchOptions(model.model, options);
  const { threshold, ...others } = wanted;
  return (
    used === optionsAsText(wanted) || (used === optionsAsText(others) && Number(threshold) >= lowestThreshold(result))
  );
}

/** A result in an early project is complete only down to its own threshold. */
export function lowestThreshold(result: { readonly threshold: number; readonly leastThreshold?: number }): number {
  return result.leastThreshold ?? result.threshold;
}

/** Whether searching again would give the same result. */
export function isCurrent(search: Search | undefined, { modelId }: Workspace, options: OptionsByJob): boolean {
  return search !== undefined && search.model.id === modelId && coversOptions(search, options);
}
