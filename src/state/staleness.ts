import { type OptionsByJob, optionsAsText } from "./options.ts";
import { activeModel, cloudsWithRole, type Recipe, type Search, type Workspace } from "./workspace.ts";

/** What a model trained now would be trained on. */
export function trainingRecipe(workspace: Workspace, options: OptionsByJob): Recipe {
  const examples = cloudsWithRole(workspace, "training").map(({ id, className }) => [id, className]);
  return { examples: JSON.stringify(examples), options: optionsAsText(options.train) };
}

/** What has changed since the model in use was trained. Null when nothing has, or when it came from a file. */
export function changeSinceTraining(workspace: Workspace, options: OptionsByJob): keyof Recipe | null {
  const trained = activeModel(workspace)?.training?.recipe;
  if (!trained) return null;
  const now = trainingRecipe(workspace, options);
  return (["examples", "options"] as const).find((part) => trained[part] !== now[part]) ?? null;
}

/** Whether searching again would give the same result. */
export function isCurrent(search: Search | undefined, { modelId }: Workspace, options: OptionsByJob): boolean {
  return search?.model.id === modelId && search.options === optionsAsText(options.detect);
}
