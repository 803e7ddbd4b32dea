import type { Discovery, LearnedClasses } from "../../core/discovery/types.ts";

/** A discovery with the user's corrections, and what it was made from. */
export interface Discovered extends Discovery {
  /** In the order of `scans`. The names outlive the clouds. */
  readonly inputs: readonly { readonly id: string; readonly name: string }[];
  /** Each cloud was taken as one object. */
  readonly segmented: boolean;
  /** Those it ran with, as text that can be compared. */
  readonly options: string;
  readonly ms: number;
}

export interface SavedClasses {
  /** Of their file. */
  readonly name: string;
  readonly classes: LearnedClasses;
}

/** The Discover task's part of the workspace. */
export interface Discoveries {
  /** Clouds that are left out. */
  readonly untickedIds: readonly string[];
  readonly result: Discovered | null;
  readonly saved: SavedClasses | null;
}

export const NO_DISCOVERIES: Discoveries = { untickedIds: [], result: null, saved: null };

/** A result goes with the last of its clouds, so that removing one loses no names or corrections. */
export function settleDiscoveries(discoveries: Discoveries, clouds: readonly { readonly id: string }[]): Discoveries {
  const { result } = discoveries;
  if (!result) return discoveries;
  const ids = new Set(clouds.map(({ id }) => id));
  return result.inputs.some(({ id }) => ids.has(id)) ? discoveries : { ...discoveries, result: null };
}
