import type { LucideIcon } from "lucide-react";

export interface Shortcut {
  /** As `KeyboardEvent.key` gives it, in any letter case. */
  readonly key: string;
  /** With Ctrl or ⌘. */
  readonly modified?: boolean;
  readonly shift?: boolean;
}

/** Something that the user can ask for. The buttons, the shortcuts, the palette and the help all draw on these. */
export interface Command {
  readonly group: string;
  readonly label: string;
  /** What it would act on now, as in "Undo: Remove cat.pcd". */
  readonly detail?: string;
  readonly icon?: LucideIcon;
  /** The first is the one shown. */
  readonly shortcuts?: readonly Shortcut[];
  /** A text field has its own use for these keys, modified though they are. */
  readonly yieldsToText?: boolean;
  /** Why it cannot run now, as a sentence. */
  readonly missing?: string;
  readonly run: () => void;
}

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

export function keysOf({ shortcuts }: Pick<Command, "shortcuts">): string | undefined {
  if (!shortcuts) return undefined;
  const [{ key, modified, shift }] = shortcuts;
  const parts = IS_APPLE ? [shift && "⇧", modified && "⌘"] : [modified && "Ctrl+", shift && "Shift+"];
  return parts.filter(Boolean).join("") + (key === "Escape" ? "Esc" : key);
}

export function titleOf({ label, detail }: Command): string {
  return detail ? `${label}: ${detail}` : label;
}

/** For a tooltip: what it does and its keys, or what it lacks. */
export function hintOf(command: Command): string {
  return command.missing ?? titleOf(command) + (command.shortcuts ? ` (${keysOf(command)})` : "");
}

export type TaskCommand = Omit<Command, "group">;

/** A command that acts on `subject`, and says `missing` while there is none. */
export function needing<Subject>(
  subject: Subject | undefined | null | false,
  missing: string,
  label: string,
  run: (subject: Subject) => void,
): TaskCommand {
  return { label, missing: subject ? undefined : missing, run: () => subject && run(subject) };
}
