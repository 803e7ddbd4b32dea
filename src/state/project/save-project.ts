import { checkProjectSize, PROJECT_EXTENSION } from "../../core/project/layout.ts";
import { toStoredForm } from "../../core/project/stored-form.ts";
import { withoutExtension } from "../../core/text.ts";
import { enqueue } from "../activity.ts";
import { noteProjectFile } from "../autosave/autosave.ts";
import { contentOf, currentSnapshot } from "../history/snapshot.ts";
import { download } from "../save.ts";
import { activeScene } from "../workspace.ts";

/** Downloads everything as one file, named after the scene or the first cloud. */
export function saveProject(): void {
  enqueue(async (work) => {
    work.announce("Saving the project");
    const snapshot = currentSnapshot();
    const { workspace } = snapshot;
    const form = toStoredForm(contentOf(snapshot));
    // Before gigabytes are copied to the worker.
    checkProjectSize(form);
    const { result } = await work.run("saveProject", form);
    const namesake = (activeScene(workspace) ?? workspace.clouds.at(0))?.cloud ?? workspace.models.at(0);
    download(withoutExtension(namesake?.name ?? "project") + PROJECT_EXTENSION, result);
    noteProjectFile(workspace);
  });
}
