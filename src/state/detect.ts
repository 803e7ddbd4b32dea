import { enqueue, type Work } from "./activity.ts";
import { dismissMessages } from "./messages.ts";
import { optionsAsText, useOptions } from "./options.ts";
import { type PointId, selectPoint } from "./selection.ts";
import { isCurrent, trainingRecipe } from "./staleness.ts";
import {
  activeModel,
  addModel,
  changeWorkspace,
  cloudsWithRole,
  findCloud,
  type Role,
  showOnly,
  updateClouds,
  useWorkspace,
} from "./workspace.ts";

/** Trains a model on the training list, then searches the scene with it, if there is one. */
export async function trainAndSearch(work: Work): Promise<void> {
  const workspace = useWorkspace.getState();
  const options = useOptions.getState();
  const examples = cloudsWithRole(workspace, "training").map(({ className, cloud }) => ({ className, cloud }));
  work.announce("Training");
  const { result: model, ms } = await work.run("train", examples, options.train);
  addModel({ name: "Model", model, training: { recipe: trainingRecipe(workspace, options), ms } });
  await searchScene(work);
}

/** Searches a cloud with the model in use, unless there is none or that has been done. */
export async function ensureSearched(work: Work, cloudId: string, part?: number, parts?: number): Promise<void> {
  const workspace = useWorkspace.getState();
  const options = useOptions.getState();
  const entry = findCloud(workspace, cloudId);
  const model = activeModel(workspace);
  if (!entry || !model || isCurrent(workspace.searches[cloudId], workspace, options)) return;
  work.announce(`Searching ${entry.cloud.name}`, part, parts);
  const { result, ms } = await work.run("detect", { model: model.model, scene: entry.cloud }, options.detect);
  const search = { model, options: optionsAsText(options.detect), result, ms };
  changeWorkspace(({ searches }) => ({ searches: { ...searches, [cloudId]: search } }));
}

/** Shows a scene alone and searches it. One that cannot be searched gives the view back to what had it. */
export async function searchScene(work: Work, cloudId = useWorkspace.getState().sceneId): Promise<void> {
  if (cloudId === null) return;
  const before = useWorkspace.getState();
  changeWorkspace(() => ({ sceneId: cloudId }));
  showOnly([cloudId]);
  if (await work.attempt(() => ensureSearched(work, cloudId))) return;
  const shownBefore = before.clouds.filter(({ visible }) => visible).map(({ id }) => id);
  changeWorkspace(() => ({ sceneId: before.sceneId }));
  if (shownBefore.length > 0) showOnly(shownBefore);
}

export function train(): void {
  dismissMessages();
  enqueue(trainAndSearch);
}

export function findObjects(cloudId?: string): void {
  dismissMessages();
  enqueue((work) => searchScene(work, cloudId));
}

export function chooseModel(modelId: string): void {
  changeWorkspace(() => ({ modelId }));
  findObjects();
}

export function changeRole(cloudId: string, role: Role): void {
  updateClouds([cloudId], { role });
  if (role === "scene") findObjects(cloudId);
}

/** Selects a point. Its descriptor and votes come from a search, so one is run if its cloud has had none. */
export function inspectPoint(point: PointId | null): void {
  selectPoint(point);
  if (point && !isSearchedByActiveModel(point.cloudId)) enqueue((work) => ensureSearched(work, point.cloudId));
}

function isSearchedByActiveModel(cloudId: string): boolean {
  const { searches, modelId } = useWorkspace.getState();
  return searches[cloudId]?.model.id === modelId;
}
