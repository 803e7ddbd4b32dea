import { create } from "zustand";
import { InputError, UsageError } from "../core/errors.ts";

/** Problems that the user has not dismissed, oldest first. */
export const useMessages = create<{ readonly messages: readonly string[] }>(() => ({ messages: [] }));

export function showMessage(text: string): void {
  useMessages.setState(({ messages }) => ({ messages: [...new Set([...messages, text])] }));
}

/** For a problem that has gone away by itself. */
export function withdrawMessage(text: string): void {
  useMessages.setState(({ messages }) => ({ messages: messages.filter((other) => other !== text) }));
}

/** Also called when the user tries again, so that an old problem is not taken for a new one. */
export function dismissMessages(): void {
  useMessages.setState({ messages: [] });
}

export function causeText(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** `doing` names the work, for errors whose message was not written for the user. */
export function showFailure(doing: string, error: unknown): void {
  if (error instanceof InputError || error instanceof UsageError) showMessage(error.message);
  else showMessage(`${doing} failed: ${causeText(error)}`);
}
