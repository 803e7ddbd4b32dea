import { withoutExtension } from "../../core/text.ts";
import { showFailure } from "../../state/messages.ts";
import { download } from "../../state/save.ts";
import { type TaskName, useTask } from "../../state/task.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { takePicture } from "../../viewer/picture.ts";
import { loadViewer, viewers } from "./viewers.ts";

/** Of the tasks that show other things than the visible clouds. */
const NAMES: Partial<Record<TaskName, string>> = { align: "alignment", complete: "completion" };

export function savePicture(): void {
  const shown = useWorkspace.getState().clouds.filter(({ visible }) => visible);
  const ofClouds = shown.length === 1 ? withoutExtension(shown[0].cloud.name) : "clouds";
  const name = NAMES[useTask.getState()] ?? ofClouds;
  loadViewer()
    .then(() => takePicture(viewers))
    .then(
      (picture) => download(`${name}.png`, picture),
      (error) => showFailure("Saving the picture", error),
    );
}
