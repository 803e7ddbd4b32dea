import { useEffect } from "react";
import { selectPoint, useSelection } from "../../state/selection.ts";
import { useTask } from "../../state/task.ts";
import { chooseFiles } from "../shared/incoming-files.ts";
import { frameEverything } from "../viewport/viewers.ts";
import { TASKS } from "./tasks.ts";

interface Shortcut {
  readonly label: string;
  /** As the help shows them. */
  readonly keys: string;
  /** `KeyboardEvent.key`, in lower case. */
  readonly key: string;
  /** With Ctrl or ⌘. */
  readonly modified?: boolean;
  readonly run: () => void;
}

function stepBack(): void {
  if (useSelection.getState().point) selectPoint(null);
  else TASKS[useTask.getState()].stepBack();
}

export const SHORTCUTS: readonly Shortcut[] = [
  { label: "Frame everything", keys: "F", key: "f", run: frameEverything },
  { label: "Clear the selection, or close a tool", keys: "Esc", key: "escape", run: stepBack },
  { label: "Open files", keys: "Ctrl or ⌘ + O", key: "o", modified: true, run: () => chooseFiles() },
];

/** Where plain keys already mean something. */
const TAKES_KEYS =
  "input:not([type=range], [type=checkbox], [type=radio]), select, textarea, [role=menu], [role=dialog]";

export function useShortcuts(): void {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const modified = event.ctrlKey || event.metaKey;
      const shortcut = SHORTCUTS.find((s) => s.key === event.key?.toLowerCase() && Boolean(s.modified) === modified);
      if (!shortcut || event.altKey) return;
      if (!modified && event.target instanceof Element && event.target.closest(TAKES_KEYS)) return;
      event.preventDefault();
      event.stopPropagation();
      shortcut.run();
    };
    // In the capture phase, since tables and tooltips would keep these keys to themselves.
    window.addEventListener("keydown", onKeyDown, true);
    return () => window.removeEventListener("keydown", onKeyDown, true);
  }, []);
}
