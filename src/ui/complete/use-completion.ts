import type { Completion } from "../../core/completion/types.ts";
import type { Scanned } from "../../state/complete/chosen.ts";
import { useDisplay } from "../../state/complete/display.ts";

/** The running completion of an object, or else its last. */
export function useCompletion(scanned: Scanned | undefined): Completion | undefined {
  const live = useDisplay((display) => display.live);
  return live && live.scanId === scanned?.scanId ? live.completion : scanned?.result?.completion;
}
