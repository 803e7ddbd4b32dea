import type { Pose } from "../cloud/pose.ts";
import type { Context } from "../context.ts";
import type { Weights } from "../neural/weights.ts";
import type { MatchSet, PoseSearch } from "./pose-search.ts";
import type { NetworkUse, RegistrationOptions, SearchGap } from "./types.ts";

/** What every method is given. Its poses are local. */
export interface Problem {
  /** It has made its first, quick effort. */
  readonly search: PoseSearch;
  readonly start: Pose;
  /** The scale at which to finish. */
  readonly voxel: number;
  readonly options: RegistrationOptions;
  readonly weights?: Weights;
  /** Shows the user the pose so far. */
  show(pose: Pose, gap?: SearchGap): void;
}

export interface Outcome {
  /** The poses after the start. The last is the result. */
  readonly steps: readonly Pose[];
  readonly matchSet?: MatchSet;
  readonly gap?: SearchGap;
  readonly trim?: number;
  readonly network?: NetworkUse;
  /** Why the method gave up. */
  readonly failure?: string;
}

/** It reports its progress from a fifth on, which is where the first effort ends. */
export type Method = (problem: Problem, context: Context) => Promise<Outcome>;
