import { create } from "zustand";
import { causeText, showMessage, withdrawMessage } from "../messages.ts";

export interface AutosaveStatus {
  /** Until it is known whether there is something to restore, and that has been restored. */
  readonly isStarting: boolean;
  /** The workspace differs from what is stored. A camera or a setting that does is not worth a word. */
  readonly isUnsaved: boolean;
  /** Why the last save failed, as a sentence. */
  readonly problem: string | null;
}

export const useAutosave = create<AutosaveStatus>(() => ({ isStarting: true, isUnsaved: false, problem: null }));

export function isQuotaError(error: unknown): boolean {
  return error instanceof DOMException && error.name === "QuotaExceededError";
}

export function describeProblem(error: unknown): string {
  if (isQuotaError(error)) {
    return "Not saved: the browser's storage is full. Use Save project to keep your work, or make room by deleting clouds or saved workspaces.";
  }
  return `Not saved: ${causeOf(error)}. Use Save project to keep your work.`;
}

function causeOf(error: unknown): string {
  if (!isSecureContext) return "autosave needs the page to come from https or localhost";
  if (error instanceof DOMException && error.name === "VersionError") {
    return "a newer release of Pointsight has used this browser's storage";
  }
  return `the browser's storage is not available (${causeText(error).replace(/\.$/, "")})`;
}

/** A problem gets one message however often saving is tried again, and that goes when the problem does. */
export function setProblem(problem: string | null): void {
  const before = useAutosave.getState().problem;
  if (problem === before) return;
  if (before) withdrawMessage(before);
  if (problem) showMessage(problem);
  useAutosave.setState({ problem });
}
