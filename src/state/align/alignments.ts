import type { Vec3 } from "../../core/cloud/cloud.ts";
import type { Pose } from "../../core/cloud/pose.ts";
import type { MethodName } from "../../core/registration/method-names.ts";
import type { Merge, Registration } from "../../core/registration/types.ts";

export const SIDES = ["source", "target"] as const;

export type Side = (typeof SIDES)[number];

/** How the user came by a pose that no method found. */
export type Given = "points" | "hand" | "matrix" | "alternative" | "inverse";

/** A judged pose of the source. */
export interface Alignment extends Omit<Registration, "method" | "settings"> {
  readonly method: MethodName | Given;
  /** Absent for a pose that the user gave. `options` is text that can be compared. */
  readonly run?: {
    readonly options: string;
    readonly ms: number;
    readonly settings: Registration["settings"];
    /** A learned method ran with the user's weights, and not the shipped ones. */
    readonly hasOwnWeights?: boolean;
  };
  /** From each point of the source to the target. Measured once the rest is shown. */
  readonly distances?: Float32Array;
}

/** A spot picked in one cloud or both, in file coordinates. */
export type PickedPair = Readonly<Partial<Record<Side, Vec3>>>;

export interface ComparedMethod {
  readonly method: MethodName;
  /** Absent until it has run, and when it could not. */
  readonly result?: Alignment;
}

/** All that is known of one source with one target. */
export interface PairWork {
  readonly sourceId: string;
  readonly targetId: string;
  /** The `targetFromSource` that the user gave for methods to start from. */
  readonly start?: Pose;
  readonly truth?: Pose;
  readonly picks: readonly PickedPair[];
  readonly result?: Alignment;
  readonly comparison?: readonly ComparedMethod[];
}

export interface MergeResult extends Merge {
  /** In the order of `scans`. The names outlive the clouds. */
  readonly inputs: readonly { readonly id: string; readonly name: string }[];
  readonly options: string;
  readonly ms: number;
}

/** The Align task's part of the workspace. Clouds never change, so a result holds as long as its clouds are there. */
export interface Alignments {
  readonly mode: "pair" | "many";
  readonly sourceId: string | null;
  readonly targetId: string | null;
  /** Of every pair that has been worked on, so that choosing another loses nothing. */
  readonly pairs: readonly PairWork[];
  /** Clouds that a merge leaves out. */
  readonly untickedIds: readonly string[];
  /** The scan in whose frame a merge puts the others. Null: the first. */
  readonly fixedId: string | null;
  readonly merge: MergeResult | null;
}

export const NO_ALIGNMENTS: Alignments = {
  mode: "pair",
  sourceId: null,
  targetId: null,
  pairs: [],
  untickedIds: [],
  fixedId: null,
  merge: null,
};

interface Named {
  readonly id: string;
  readonly cloud: { readonly name: string };
}

/** The first moves onto the second, unless their names say otherwise. */
export function guessSides(first: Named, second: Named): Pick<Alignments, "sourceId" | "targetId"> {
  const isReversed = /target|reference|fixed/i.test(first.cloud.name) || /source|moving/i.test(second.cloud.name);
  const [source, target] = isReversed ? [second, first] : [first, second];
  return { sourceId: source.id, targetId: target.id };
}

/** Lets go of what referred to clouds that are gone. One or two clouds are chosen by themselves. */
export function settleAlignments(alignments: Alignments, clouds: readonly Named[]): Alignments {
  const isThere = (id: string | null): boolean => clouds.some((entry) => entry.id === id);
  let [sourceId, targetId] = [alignments.sourceId, alignments.targetId].map((id) => (isThere(id) ? id : null));
  if (clouds.length === 2 && (sourceId === null || targetId === null)) {
    ({ sourceId, targetId } = guessSides(clouds[0], clouds[1]));
  } else if (clouds.length === 1 && targetId === null) {
    sourceId = clouds[0].id;
  }
  const { pairs, merge } = alignments;
  return {
    ...alignments,
    sourceId,
    targetId,
    pairs: pairs.filter((pair) => isThere(pair.sourceId) && isThere(pair.targetId)),
    merge: merge && merge.inputs.filter(({ id }) => isThere(id)).length > 1 ? merge : null,
  };
}
