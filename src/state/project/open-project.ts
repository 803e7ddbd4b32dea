import { isProjectFile } from "../../core/project/is-project.ts";
import { fromStoredForm, parseManifest } from "../../core/project/stored-form.ts";
import type { Work } from "../activity.ts";
import { noteProjectFile } from "../autosave/autosave.ts";
import { applySnapshot, snapshotFrom } from "../history/snapshot.ts";

export function holdsProject(name: string, data: Blob): Promise<boolean> {
  return isProjectFile(name, data);
}

/** Replaces the present work, which stays saved in the browser and which Undo brings back. */
export async function openProject(work: Work, name: string, data: Blob): Promise<void> {
  const { manifest, arrays } = (await work.run("openProject", { name, data })).result;
  const snapshot = snapshotFrom(fromStoredForm(parseManifest(manifest), arrays));
  noteProjectFile(snapshot.workspace);
  applySnapshot(snapshot);
}
