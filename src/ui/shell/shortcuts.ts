import { useEffect } from "react";
import { widenSelection } from "../../state/selection.ts";
import { chooseFiles } from "../shared/incoming-files.ts";
import { viewerRef } from "../viewport/view-settings.ts";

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

export const SHORTCUTS: readonly Shortcut[] = [
  { label: "Frame everything", keys: "F", key: "f", run: () => viewerRef.current?.frame() },
  { label: "Clear the selection", keys: "Esc", key: "escape", run: widenSelection },
  { label: "Open files", keys: "Ctrl or ⌘ + O", key: "o", modified: true, run: () => chooseFiles() },
];

/** Where plain keys already mean something. */
const TAKES_KEYS = "input:not([type=range], [type=checkbox], [type=radio]), select, [role=menu], [role=dialog]";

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
