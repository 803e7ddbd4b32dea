import { create } from "zustand";

/** A field is named by its component and then its name, which may hold any character. */
export type Coloring = "single" | "height" | "rgb" | "normal" | "word" | `field ${number} ${string}`;

/** How the clouds are looked at. None of it changes a result. */
export interface ViewSettings {
  /** Null: RGB where there is any, else a single colour. */
  readonly coloring: Coloring | null;
  /** Of scans that are being aligned, which have to be told apart first of all. */
  readonly scanColoring: Coloring;
  /** Null: guessed from the first visible cloud. */
  readonly up: `${"+" | "−"}${"X" | "Y" | "Z"}` | null;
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

/** Where the user has put a camera. */
export interface SavedCamera {
  /** Names what it looked at. A view of anything else frames that afresh. */
  readonly subject: string;
  /** 16 numbers, by columns. The stage is where the subject is centred, upright and of radius 1. */
  readonly stageFromWorld: readonly number[];
  /** On the stage. */
  readonly position: readonly number[];
  readonly target: readonly number[];
}

/** By the name of the view. One that the user has not moved has none. */
export const useCameras = create<Readonly<Record<string, SavedCamera | undefined>>>(() => ({}));
