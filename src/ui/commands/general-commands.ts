import { FolderOpen, HardDrive, Moon, Redo2, Save, Search, Sun, Trash2, Undo2 } from "lucide-react";
import { useActivity } from "../../state/activity.ts";
import { nextRedo, nextUndo, redo, redoMustWait, undo, useHistory } from "../../state/history/history.ts";
import { saveProject } from "../../state/project/save-project.ts";
import { selectPoint, useSelection } from "../../state/selection.ts";
import { startAgain } from "../../state/start-again.ts";
import { isEmptyWorkspace, useWorkspace } from "../../state/workspace.ts";
import { chooseFiles } from "../shared/incoming-files.ts";
import { chooseTheme, currentThemeName, useThemeName } from "../shared/theme.ts";
import { showDialog } from "../shell/dialogs.tsx";
import { openTask } from "../shell/tasks.ts";
import { frameEverything, viewers } from "../viewport/viewers.ts";
import type { Command } from "./command.ts";

type GeneralName =
  | "open"
  | "saveProject"
  | "savedWorkspaces"
  | "startAgain"
  | "undo"
  | "redo"
  | "stepBack"
  | "frame"
  | "theme"
  | "palette";

function stepBack(): void {
  if (useSelection.getState().point) selectPoint(null);
  else openTask().stepBack();
}

export function withoutView(): string | undefined {
  return viewers.size === 0 ? "Open a cloud first." : undefined;
}

/** The commands that have a key or a place in the top bar, as they stand now. */
export function generalCommands(): Record<GeneralName, Command> {
  const whenEmpty = isEmptyWorkspace(useWorkspace.getState()) ? "The workspace is empty." : undefined;
  const [undone, redone] = [nextUndo(), nextRedo()];
  const whenBusy = redoMustWait() ? "Wait for the running work to end." : undefined;
  const otherTheme = currentThemeName() === "dark" ? "light" : "dark";
  return {
    open: {
      group: "File",
      label: "Open files or a project",
      icon: FolderOpen,
      shortcuts: [{ key: "O", modified: true }],
      run: () => chooseFiles(),
    },
    saveProject: {
      group: "File",
      label: "Save project",
      icon: Save,
      shortcuts: [{ key: "S", modified: true }],
      missing: whenEmpty,
      run: saveProject,
    },
    savedWorkspaces: {
      group: "File",
      label: "Saved workspaces",
      icon: HardDrive,
      run: () => showDialog(async () => (await import("../saved/saved-workspaces.tsx")).SavedWorkspaces),
    },
    startAgain: {
      group: "File",
      label: "Start again",
      detail: "Remove all clouds and models",
      icon: Trash2,
      missing: whenEmpty,
      run: startAgain,
    },
    undo: {
      group: "Edit",
      label: "Undo",
      detail: undone,
      icon: Undo2,
      shortcuts: [{ key: "Z", modified: true }],
      yieldsToText: true,
      missing: undone === undefined ? "There is nothing to undo." : undefined,
      run: undo,
    },
    redo: {
      group: "Edit",
      label: "Redo",
      detail: redone,
      icon: Redo2,
      shortcuts: [
        { key: "Z", modified: true, shift: true },
        { key: "Y", modified: true },
      ],
      yieldsToText: true,
      missing: redone === undefined ? "There is nothing to redo." : whenBusy,
      run: redo,
    },
    stepBack: {
      group: "Edit",
      label: "Clear the selection, or close a tool",
      shortcuts: [{ key: "Escape" }],
      run: stepBack,
    },
    frame: {
      group: "View",
      label: "Frame everything",
      shortcuts: [{ key: "F" }],
      missing: withoutView(),
      run: frameEverything,
    },
    theme: {
      group: "View",
      label: `Use the ${otherTheme} theme`,
      icon: otherTheme === "dark" ? Moon : Sun,
      run: () => chooseTheme(otherTheme),
    },
    palette: {
      group: "View",
      label: "Find a command",
      icon: Search,
      shortcuts: [{ key: "K", modified: true }],
      run: () => showDialog(async () => (await import("./command-palette.tsx")).CommandPalette),
    },
  };
}

/** Renders again whenever one of their labels, or whether it can run, may have changed. */
export function useGeneralCommands(): Record<GeneralName, Command> {
  useWorkspace(isEmptyWorkspace);
  useHistory(({ past }) => past.at(-1)?.name);
  useHistory(({ future }) => future);
  useActivity(({ activity }) => activity?.title);
  useThemeName();
  return generalCommands();
}
