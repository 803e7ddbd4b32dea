import { create } from "zustand";
import type { UpDirection } from "../../viewer/up-direction.ts";
import type { Viewer } from "../../viewer/viewer.ts";
import type { Coloring } from "./coloring.ts";

/** How the clouds are looked at. None of it changes a result. */
export interface ViewSettings {
  /** Null: RGB where there is any, else a single colour. */
  readonly coloring: Coloring | null;
  /** Of scans that are being aligned, which have to be told apart first of all. */
  readonly scanColoring: Coloring;
  /** Null: guessed from the first visible cloud. */
  readonly up: UpDirection | null;
  /** Several visible clouds are laid out in rows, since objects from separate files often share one place. */
  readonly sideBySide: boolean;
  readonly eyeDome: boolean;
  readonly pointScale: number;
}

export const useViewSettings = create<ViewSettings>(() => ({
  coloring: null,
  scanColoring: "single",
  up: null,
  sideBySide: true,
  eyeDome: true,
  pointScale: 1,
}));

/** The viewers on the page, for commands that are given elsewhere. */
export const viewers = new Set<Viewer>();

/** The first goes last, since it leads any that are linked. */
export function frameEverything(): void {
  for (const viewer of [...viewers].reverse()) viewer.frame();
}
