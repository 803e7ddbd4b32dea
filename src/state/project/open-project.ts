import { isProjectFile } from "../../core/project/is-project.ts";
import { fromStoredForm, parseManifest } from "../../core/project/stored-form.ts";
import type { Work } from "../activity.ts";
import { noteProjectFile } from "../autosave/autosave.ts";
import { applySession, sessionFrom } from "../history/session.ts";

export function holdsProject(name: string, data: Blob): Promise<boolean> {
  return isProjectFile(name, data);
}

/** Replaces the present work, which stays saved in the browser and which Undo brings back. */
export async function openProject(work: Work, name: string, data: Blob): Promise<void> {
  const { manifest, arrays } = (await work.run("openProject", { name, data })).result;
  const session = sessionFrom(fromStoredForm(parseManifest(manifest), arrays));
  noteProjectFile(session.workspace);
  applySession(session);
}
