import { enqueue, type Work } from "../activity.ts";
import { dismissMessages } from "../messages.ts";
import { type OptionValues, optionsAsText, useOptions } from "../options.ts";
import { type PointId, selectPoint } from "../selection.ts";
import {
  activeModel,
  type CloudEntry,
  changeWorkspace,
  findCloud,
  type ModelEntry,
  type Role,
  type Search,
  showOnly,
  updateClouds,
  useWorkspace,
} from "../workspace.ts";
import { showScreen } from "./display.ts";
import { isCurrent, searchOptions } from "./staleness.ts";

/** The threshold is applied to the result afterwards, so a search is given one only if it would not reach so low. */
export async function runSearch(work: Work, model: ModelEntry, { cloud }: CloudEntry): Promise<Search> {
  const run = async (options: OptionValues): Promise<Search> => ({
    model,
    options: optionsAsText(options),
    ...(await work.run("detect", { model: model.model, scene: cloud }, options)),
  });
  const { threshold, ...others } = searchOptions(model.model, useOptions.getState());
  const search = await run(others);
  return Number(threshold) < search.result.leastThreshold ? run({ ...others, threshold }) : search;
}

export function keepSearch(cloudId: string, search: Search): void {
  changeWorkspace(({ searches }) => ({ searches: { ...searches, [cloudId]: search } }));
}

/** Searches a cloud with the model in use, unless there is none or that has been done. */
export async function ensureSearched(work: Work, cloudId: string, part?: number, parts?: number): Promise<void> {
  const workspace = useWorkspace.getState();
  const entry = findCloud(workspace, cloudId);
  const model = activeModel(workspace);
  if (!entry || !model || isCurrent(workspace.searches[cloudId], workspace, useOptions.getState())) return;
  work.announce(`Searching ${entry.cloud.name}`, part, parts);
  keepSearch(cloudId, await runSearch(work, model, entry));
}

/** Shows a scene alone and searches it. One that cannot be searched gives the view back to what had it. */
export async function searchScene(work: Work, cloudId = useWorkspace.getState().sceneId): Promise<void> {
  if (cloudId === null) return;
  const before = useWorkspace.getState();
  changeWorkspace(() => ({ sceneId: cloudId }));
  showOnly([cloudId]);
  showScreen("objects");
  if (await work.attempt(() => ensureSearched(work, cloudId))) return;
  const shownBefore = before.clouds.filter(({ visible }) => visible).map(({ id }) => id);
  changeWorkspace(() => ({ sceneId: before.sceneId }));
  if (shownBefore.length > 0) showOnly(shownBefore);
}

export function findObjects(cloudId?: string): void {
  dismissMessages();
  enqueue((work) => searchScene(work, cloudId));
}

export function chooseModel(modelId: string): void {
  changeWorkspace(() => ({ modelId }));
  findObjects();
}

export function changeRole(cloudIds: readonly string[], role: Role): void {
  updateClouds(cloudIds, { role });
  if (role === "scene") findObjects(cloudIds[0]);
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
