import type { Vec3 } from "../../core/cloud/cloud.ts";
import type { ClassProbability, Completion, ShapeGrid, ViewPlan } from "../../core/completion/types.ts";

/** How much was left open by so many views. */
export interface Doubt {
  /** The views, options and weights that gave it, as text that can be compared. */
  readonly settings: string;
  /** Of the classes, in bits. */
  readonly entropy: number;
  /** How many are neither surely solid nor surely empty. */
  readonly cells: number;
}

const SURE = 0.9;

export function doubtOf({ entropy, probabilities }: Completion): Omit<Doubt, "settings"> {
  return { entropy, cells: probabilities.filter((probability) => probability > 1 - SURE && probability < SURE).length };
}

export interface Completed {
  readonly completion: Completion;
  /** After the first view alone, after two, and so on, where that was run. The last is this result's. */
  readonly doubts: readonly Doubt[];
  readonly ms: number;
  readonly plan?: ViewPlan;
}

/** All that is known of one scanned object. */
export interface ScanWork {
  readonly scanId: string;
  /** Further scans of it, in the same coordinates. */
  readonly otherIds: readonly string[];
  /** Those that the user gave, by the scan's id. */
  readonly viewpoints: Readonly<Record<string, Vec3 | undefined>>;
  /** A whole model of it, in the same coordinates, to take virtual scans of. */
  readonly wholeId?: string;
  readonly result?: Completed;
}

export interface Classified {
  readonly cloudId: string;
  /** The options and weights, as text that can be compared. */
  readonly settings: string;
  readonly classes: readonly ClassProbability[];
  readonly ms: number;
  /** Among the other clouds, best first. */
  readonly similar?: readonly { readonly id: string; readonly similarity: number; readonly className: string }[];
}

/** The Complete task's part of the workspace. */
export interface Completions {
  readonly mode: "complete" | "classify" | "sample";
  readonly cloudId: string | null;
  readonly scans: readonly ScanWork[];
  readonly classified: readonly Classified[];
  readonly samples: { readonly className: string; readonly shapes: readonly ShapeGrid[] } | null;
}

export const NO_COMPLETIONS: Completions = {
  mode: "complete",
  cloudId: null,
  scans: [],
  classified: [],
  samples: null,
};

/** Lets go of what referred to clouds that are gone. */
export function settleCompletions(completions: Completions, clouds: readonly { readonly id: string }[]): Completions {
  const ids = new Set(clouds.map(({ id }) => id));
  return {
    ...completions,
    scans: completions.scans.filter(({ scanId }) => ids.has(scanId)),
    classified: completions.classified.filter(({ cloudId }) => ids.has(cloudId)),
  };
}
