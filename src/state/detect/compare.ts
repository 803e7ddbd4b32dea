import { distance } from "../../core/cloud/cloud.ts";
import type { Peak } from "../../core/detection/types.ts";
import { enqueue, type Work } from "../activity.ts";
import { dismissMessages } from "../messages.ts";
import { useOptions } from "../options.ts";
import {
  activeModel,
  activeScene,
  addModel,
  type CloudEntry,
  changeWorkspace,
  cloudsWithRole,
  type ModelEntry,
  type Search,
  useWorkspace,
  type Workspace,
} from "../workspace.ts";
import { switchScreen } from "./display.ts";
import { ensureSearched, keepSearch, runSearch } from "./search.ts";
import { changeSinceTraining, coversOptions } from "./staleness.ts";
import { METHOD_NAMES, trainOnList } from "./train.ts";

const METHODS = ["ism", "prism"] as const;
/** Detections of one class whose centres are nearer than this share of its size are of one object. */
const SAME_OBJECT_IN_SIZES = 0.35;

export function missingForComparison(workspace: Workspace): string | undefined {
  if (cloudsWithRole(workspace, "training").length === 0) return "Add examples first.";
  return workspace.sceneId === null ? "Add a scene first." : undefined;
}

/** A method's model of the training list as it is now. One is trained if there is none, and the one in use stays so. */
async function modelOf(work: Work, method: (typeof METHODS)[number], part: number): Promise<ModelEntry> {
  const workspace = useWorkspace.getState();
  const train = { ...useOptions.getState().train, method };
  const fits = (entry?: ModelEntry): boolean =>
    entry?.training?.fingerprints !== undefined && changeSinceTraining(workspace, { train }, entry) === null;
  const known = [activeModel(workspace), ...workspace.models].find(fits);
  if (known) return known;
  work.announce(`Training ${METHOD_NAMES[method]}`, part, 2 * METHODS.length);
  const trained = await trainOnList(work, train);
  const { modelId } = useWorkspace.getState();
  const entry = addModel({ name: METHOD_NAMES[method], ...trained });
  if (modelId !== null) changeWorkspace(() => ({ modelId }));
  return entry;
}

async function searchOf(work: Work, model: ModelEntry, scene: CloudEntry, part: number): Promise<Search> {
  const { searches, comparison } = useWorkspace.getState();
  const known = [searches[scene.id], ...(comparison?.sceneId === scene.id ? comparison.searches : [])].find(
    (search) => search?.model === model && coversOptions(search, useOptions.getState()),
  );
  work.announce(`Searching ${scene.cloud.name} with ${model.name}`, part, 2 * METHODS.length);
  return known ?? runSearch(work, model, scene);
}

/** Searches the scene with a model of each method, from the same examples and options. */
export function compareMethods(): void {
  dismissMessages();
  enqueue(async (work) => {
    const scene = activeScene(useWorkspace.getState());
    if (!scene) return;
    work.announce("Comparing the methods");
    const searches: Search[] = [];
    for (const [index, method] of METHODS.entries()) {
      searches.push(await searchOf(work, await modelOf(work, method, 2 * index), scene, 2 * index + 1));
    }
    changeWorkspace(() => ({ sceneId: scene.id, comparison: { sceneId: scene.id, searches } }));
    const inUse = searches.find(({ model }) => model.id === useWorkspace.getState().modelId);
    if (inUse) keepSearch(scene.id, inUse);
    else await ensureSearched(work, scene.id);
    switchScreen("comparison");
  });
}

/** Goes on with one of the compared models. */
export function adoptCompared(index: number): void {
  const { comparison } = useWorkspace.getState();
  if (!comparison) return;
  const search = comparison.searches[index];
  changeWorkspace(() => ({ modelId: search.model.id }));
  keepSearch(comparison.sceneId, search);
  switchScreen("objects");
}

/** The best objects that any search found, each with every search's peak for it, found or not. */
export function matchObjects(searches: readonly Search[], most: number): (Peak | undefined)[][] {
  const found = searches
    .flatMap(({ result, model }, own) =>
      result.peaks
        .filter(({ status }) => status === "found")
        .map((peak) => ({ peak, own, reach: SAME_OBJECT_IN_SIZES * model.model.classes[peak.classIndex].size })),
    )
    .sort((a, b) => b.peak.score - a.peak.score);
  const rows: (Peak | undefined)[][] = [];
  const taken = new Set<Peak | undefined>();
  for (const { peak, own, reach } of found) {
    if (rows.length === most) break;
    if (taken.has(peak)) continue;
    const isSame = (other: Peak): boolean =>
      other.status !== "outvoted" &&
      !taken.has(other) &&
      other.class === peak.class &&
      distance(other.center, peak.center) < reach;
    const row = searches.map(({ result }, index) => (index === own ? peak : result.peaks.find(isSame)));
    for (const member of row) taken.add(member);
    rows.push(row);
  }
  return rows;
}
