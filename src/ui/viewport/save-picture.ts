import { withoutExtension } from "../../core/text.ts";
import { showFailure } from "../../state/messages.ts";
import { download } from "../../state/save.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { viewerRef } from "./view-settings.ts";

export function savePicture(): void {
  const shown = useWorkspace.getState().clouds.filter(({ visible }) => visible);
  const name = shown.length === 1 ? withoutExtension(shown[0].cloud.name) : "clouds";
  viewerRef.current?.snapshot().then(
    (picture) => download(`${name}.png`, picture),
    (error) => showFailure("Saving the picture", error),
  );
}
