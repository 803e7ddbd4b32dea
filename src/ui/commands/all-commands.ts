import { useActivity } from "../../state/activity.ts";
import { useTask } from "../../state/task.ts";
import { useViewSettings } from "../../state/view.ts";
import { useWorkspace, type Workspace } from "../../state/workspace.ts";
import { chooseFiles } from "../shared/incoming-files.ts";
import { coloringChoices } from "../viewport/coloring.ts";
import { savePicture } from "../viewport/save-picture.ts";
import type { Command } from "./command.ts";
import { generalCommands, withoutView } from "./general-commands.ts";
import { tabCommands } from "./tab-commands.ts";
import { taskCommands } from "./task-commands.ts";

function viewCommands({ clouds, modelId }: Workspace): Command[] {
  const { eyeDome } = useViewSettings.getState();
  const task = useTask.getState();
  const shown = clouds.filter(({ visible }) => visible || task === "align").map(({ cloud }) => cloud);
  // Only Detect estimates normals and visual words for colouring.
  const colorings = coloringChoices(shown, modelId !== null).filter(
    ({ id }) => task === "detect" || (id !== "normal" && id !== "word"),
  );
  return [
    {
      label: `Turn eye-dome lighting ${eyeDome ? "off" : "on"}`,
      run: () => useViewSettings.setState({ eyeDome: !eyeDome }),
    },
    { label: "Save picture", run: savePicture },
    // Discover colours by class, and Complete by what was seen.
    ...(task === "discover" || task === "complete" ? [] : colorings).map(({ id, label, missing }) => ({
      label: "Colour by",
      detail: label,
      missing: missing && `${missing[0].toUpperCase()}${missing.slice(1)}.`,
      run: () => useViewSettings.setState(task === "align" ? { scanColoring: id } : { coloring: id }),
    })),
  ].map((command: Omit<Command, "group">) => ({
    ...command,
    group: "View",
    missing: withoutView() ?? command.missing,
  }));
}

/** Every command as it stands now, but the one that opens the palette. */
export function allCommands(): Command[] {
  const workspace = useWorkspace.getState();
  const { activity } = useActivity.getState();
  const { open, palette: _, frame, theme, ...others } = generalCommands();
  return [
    open,
    { group: "File", label: "Open a folder", run: () => chooseFiles({ folder: true }) },
    ...Object.values(others),
    ...(activity ? [{ group: "Edit", label: "Cancel", detail: activity.title, run: activity.cancel }] : []),
    ...tabCommands(),
    ...taskCommands(workspace),
    frame,
    theme,
    ...viewCommands(workspace),
  ];
}
