import { withoutExtension } from "../../core/text.ts";
import { showFailure } from "../../state/messages.ts";
import { download } from "../../state/save.ts";
import { useTask } from "../../state/task.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { takePicture } from "../../viewer/picture.ts";
import { loadViewer, viewers } from "./viewers.ts";

export function savePicture(): void {
  const shown = useWorkspace.getState().clouds.filter(({ visible }) => visible);
  const ofClouds = shown.length === 1 ? withoutExtension(shown[0].cloud.name) : "clouds";
  const name = useTask.getState() === "align" ? "alignment" : ofClouds;
  loadViewer()
    .then(() => takePicture(viewers))
    .then(
      (picture) => download(`${name}.png`, picture),
      (error) => showFailure("Saving the picture", error),
    );
}
