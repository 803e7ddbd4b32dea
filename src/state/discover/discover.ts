import { withoutExactPositions } from "../../core/cloud/cloud.ts";
import { CLASSES_EXTENSION, type DiscoveryUpdate, type LearnedClasses } from "../../core/discovery/types.ts";
import { kindOfFile } from "../../core/formats/file-kinds.ts";
import type { Work } from "../activity.ts";
import { addMadeClouds } from "../align/choose.ts";
import { attemptAnew } from "../align/register.ts";
import { optionsAsText, resetOptions, useOptions } from "../options.ts";
import { chooseTask } from "../task.ts";
import { type CloudEntry, showSomething, useWorkspace } from "../workspace.ts";
import type { SavedClasses } from "./discoveries.ts";
import { useDisplay } from "./display.ts";
import { changeDiscoveries, optionsFor, tickedScans, tickScans } from "./scans.ts";

/** Sorts the objects of the ticked scans into new classes, or into `classes`. */
export async function sortObjects(work: Work, classes?: LearnedClasses): Promise<void> {
  const entries = tickedScans(useWorkspace.getState());
  const options = optionsFor(entries, useOptions.getState());
  const made = { inputs: entries.map(({ id, cloud }) => ({ id, name: cloud.name })), segmented: options.segmented };
  let isRunning = true;
  const show = (partial: unknown): void => {
    const update = partial as DiscoveryUpdate;
    if (!isRunning) return;
    useDisplay.setState(({ live }) => ({
      live: "scans" in update ? { ...made, ...update } : live && { ...live, ...update },
    }));
  };
  work.announce(classes ? "Applying the classes" : "Discovering");
  try {
    // Exact coordinates would only be copied to the worker and ignored.
    const clouds = entries.map(({ cloud }) => withoutExactPositions(cloud));
    const { result, ms } = await work.run("discover", { clouds, classes }, options, show);
    changeDiscoveries(() => ({ result: { ...result, ...made, options: optionsAsText(options), ms } }));
  } finally {
    isRunning = false;
    useDisplay.setState({ live: null });
  }
}

export function discover(): void {
  attemptAnew(sortObjects);
}

export async function holdsClasses(name: string, data: Blob): Promise<boolean> {
  if (kindOfFile(name)) return false;
  return (
    name.toLowerCase().endsWith(CLASSES_EXTENSION) ||
    /^\W*format\W+pointsight-classes"/.test(await data.slice(0, 64).text())
  );
}

/** The user's clouds are not mixed with an example's. Saved classes are applied at once, if there are scans. */
export async function takeAdded(work: Work, added: readonly CloudEntry[], saved?: SavedClasses): Promise<void> {
  showSomething();
  const generatedIds = useWorkspace.getState().clouds.flatMap(({ id, isGenerated }) => (isGenerated ? id : []));
  if (added.length > 0) tickScans(generatedIds, false);
  if (!saved) return;
  chooseTask("discover");
  changeDiscoveries(() => ({ saved }));
  if (tickedScans(useWorkspace.getState()).length > 0) await sortObjects(work, saved.classes);
}

/** Generates a scan of a room, and runs it through the same job as a file, with every option automatic. */
export function openDiscoveryExample(): void {
  attemptAnew(async (work) => {
    work.announce("Making the example");
    const { result: room } = await work.run("discoveryExample", null);
    const otherIds = useWorkspace.getState().clouds.map(({ id }) => id);
    await addMadeClouds(work, [room], true);
    tickScans(otherIds, false);
    resetOptions("discover");
    await sortObjects(work);
  });
}
