import { useEffect } from "react";
import type { Command, Shortcut } from "./command.ts";
import { generalCommands } from "./general-commands.ts";
import { tabCommands } from "./tab-commands.ts";

const TEXT_FIELDS = "input:not([type=range], [type=checkbox], [type=radio], [type=color]), textarea";
/** Where plain keys already mean something. */
const TAKES_KEYS = `${TEXT_FIELDS}, select, [role=menu], [role=dialog]`;
/** A dialog that waits for an answer counts on nothing changing behind it. */
const QUESTIONS = "[role=dialog]:has(form)";

export function commandsWithKeys(): Command[] {
  return [...Object.values(generalCommands()), ...tabCommands()].filter(({ shortcuts }) => shortcuts);
}

function isPressed({ key, modified = false, shift = false }: Shortcut, event: KeyboardEvent): boolean {
  // A layout without Latin letters has its shortcuts where a US keyboard has them.
  const pressed = /^[ -~]/.test(event.key) ? event.key : event.code?.replace(/^Key/, "");
  // Some layouts need Shift for a digit, so it counts only beside Ctrl or ⌘.
  const hasModifiers = modified === (event.ctrlKey || event.metaKey) && (!modified || shift === event.shiftKey);
  return hasModifiers && !event.altKey && key.toLowerCase() === pressed?.toLowerCase();
}

function onKeyDown(event: KeyboardEvent): void {
  const command = commandsWithKeys().find(({ shortcuts }) => shortcuts?.some((keys) => isPressed(keys, event)));
  if (!command) return;
  const isIn = (selector: string): boolean =>
    event.target instanceof Element && event.target.closest(selector) !== null;
  if (event.ctrlKey || event.metaKey ? command.yieldsToText && isIn(TEXT_FIELDS) : isIn(TAKES_KEYS)) return;
  event.preventDefault();
  event.stopPropagation();
  if (isIn(QUESTIONS)) return;
  // Holding a key down goes on undoing, but saves only one project.
  if (command.missing === undefined && (!event.repeat || command.yieldsToText)) command.run();
}

export function useShortcuts(): void {
  useEffect(() => {
    // In the capture phase, since tables and tooltips would keep these keys to themselves.
    window.addEventListener("keydown", onKeyDown, true);
    return () => window.removeEventListener("keydown", onKeyDown, true);
  }, []);
}
