import { guessClassNames } from "../core/detection/class-name.ts";
import { hasSharedExtension, isCloudFile } from "../core/formats/file-kinds.ts";
import type { Weights } from "../core/neural/weights.ts";
import { enqueue } from "./activity.ts";
import { chooseAdded } from "./align/choose.ts";
import { holdsPose, openPoseFile } from "./align/given-poses.ts";
import { takeAddedShapes } from "./complete/complete.ts";
import { searchScene } from "./detect/search.ts";
import { trainAndSearch } from "./detect/train.ts";
import { holdsClasses, takeAdded } from "./discover/discover.ts";
import type { SavedClasses } from "./discover/discoveries.ts";
import { createEntry, measure } from "./entries.ts";
import type { IncomingFile } from "./incoming-file.ts";
import { isWeightsName } from "./learning/learning.ts";
import { showsTraining } from "./learning/panel.ts";
import { addOpenedWeights } from "./learning/weights.ts";
import { listSources } from "./list-sources.ts";
import { holdsModel, openModel } from "./open-model.ts";
import { setOption } from "./options.ts";
import { holdsProject, openProject } from "./project/open-project.ts";
import { guessRole } from "./role.ts";
import { clearWorkspace } from "./start-again.ts";
import { useTask } from "./task.ts";
import {
  addClouds,
  addModel,
  type CloudEntry,
  holdsOnlyExample,
  isEmptyWorkspace,
  type ModelEntry,
  type Role,
  showOnly,
  showSomething,
  useWorkspace,
} from "./workspace.ts";

/**
 * Opens clouds and models, also from folders and zips. Prepare then shows the new clouds, Detect searches the first new
 * scene, and Align chooses the new clouds and takes a matrix too. Saved classes open Discover, which applies them, and
 * weights the task that they are for. A bad file gets a message and does not stop the rest. Without `role`,
 * each cloud's is guessed.
 */
export function openFiles(incoming: Promise<readonly IncomingFile[]> | readonly IncomingFile[], role?: Role): void {
  const openTask = useTask.getState();
  const isTraining = showsTraining();
  enqueue(async (work) => {
    work.announce("Opening files");
    const sources = await listSources(work, await incoming);
    const models: Omit<ModelEntry, "id">[] = [];
    const clouds: (Pick<CloudEntry, "cloud" | "info"> & { path: string })[] = [];
    const matrices: { name: string; data: Blob }[] = [];
    const networks: Weights[] = [];
    let saved: SavedClasses | undefined;
    for (const [index, { path, load }] of sources.entries()) {
      const name = path.slice(path.lastIndexOf("/") + 1);
      work.announce(`Opening ${name}`, index, sources.length);
      await work.attempt(async () => {
        const data = await load();
        const openCloud = async (): Promise<unknown> =>
          clouds.push({ path, ...(await work.run("open", { name, data })).result });
        // Each look into a file costs a trip through the browser, which adds up in a folder of hundreds.
        if (isCloudFile(name) && !hasSharedExtension(name)) {
          await openCloud();
        } else if (isWeightsName(name)) {
          networks.push((await work.run("loadWeights", { name, data })).result);
        } else if (await holdsProject(name, data)) {
          await openProject(work, name, data);
        } else if (await holdsModel(name, data)) {
          const model = await openModel(work, name, data);
          if (model) models.push({ name, model });
        } else if (await holdsClasses(name, data)) {
          saved = { name, classes: (await work.run("loadClasses", { name, data })).result };
        } else if (openTask === "align" && (await holdsPose(name, data))) {
          matrices.push({ name, data });
        } else {
          await openCloud();
        }
      });
    }

    // Nothing is added before everything is read, so Cancel leaves the workspace as it was.
    const { mode } = useWorkspace.getState().completions;
    const mayBeExamples = clouds.length > 0 && (role ?? "training") === "training";
    if (mayBeExamples && holdsOnlyExample(useWorkspace.getState())) clearWorkspace();
    for (const model of models) addModel(model);
    for (const weights of networks) addOpenedWeights(weights, isTraining);
    const task = networks.length > 0 ? useTask.getState() : openTask;
    const isAligning = task === "align";
    const hasModel = useWorkspace.getState().modelId !== null;
    const classNames = guessClassNames(clouds.map(({ path }) => path));
    const isDiscovering = task === "discover" || saved !== undefined;
    const entries = clouds.map(({ path, ...cloud }, index) =>
      createEntry(
        cloud,
        isAligning || isDiscovering || task === "complete" ? "scene" : (role ?? guessRole(path, hasModel)),
        classNames[index],
      ),
    );
    const shown = [...useWorkspace.getState().clouds.filter(({ visible }) => visible), ...entries];
    addClouds(entries);
    if (isDiscovering) return takeAdded(work, entries, saved);
    if (isTraining) return showSomething();
    if (task === "complete") return takeAddedShapes(work, entries, mode);
    if (task === "prepare") return showOnly(shown.map(({ id }) => id));
    if (isAligning) {
      chooseAdded(entries);
      for (const { name, data } of matrices) await work.attempt(() => openPoseFile(work, name, data));
      return;
    }
    if (entries.some((entry) => entry.role !== "scene")) return showSomething();
    if (entries.length + models.length > 0) await searchScene(work, entries[0]?.id);
  });
}

/** Generates animals to train on and a scene that holds some, and runs them through the same jobs as files. */
export function openDetectionExample(): void {
  enqueue(async (work) => {
    work.announce("Making the example");
    const { training, scene } = (await work.run("detectionExample", null)).result;
    const entries: CloudEntry[] = [];
    for (const { cloud, className } of training) {
      entries.push(createEntry(await measure(work, cloud), "training", className));
    }
    entries.push(createEntry(await measure(work, scene), "scene", scene.name));
    // The animals stand, so their boxes are level. The user's own clouds may not, and share the option.
    if (isEmptyWorkspace(useWorkspace.getState())) setOption("train", "up", "z");
    addClouds(entries.map((entry) => ({ ...entry, isGenerated: true })));
    await trainAndSearch(work);
  });
}
