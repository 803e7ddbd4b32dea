import type { Viewer } from "../../viewer/viewer.ts";

/** The viewers on the page, for commands that are given elsewhere. */
export const viewers = new Set<Viewer>();

/** The first goes last, since it leads any that are linked. */
export function frameEverything(): void {
  for (const viewer of [...viewers].reverse()) viewer.frame();
}
