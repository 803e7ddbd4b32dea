import type { Axis } from "../../cloud/cloud.ts";
import type { Pose } from "../../cloud/pose.ts";
import type { Weights } from "../../neural/weights.ts";
import type { Sides } from "../surface.ts";

/** Two clouds in a network's frame, where the identity is the given turn with the centroids together. */
export interface NetworkProblem extends Sides<Float32Array> {
  /** The pose that the user gave, shift and all. */
  readonly given: Pose;
  readonly up?: Axis;
}

export interface NetworkAnswer {
  /** The last is the result. */
  readonly steps: readonly Pose[];
  /** How many of each cloud's the network read. */
  readonly points: number;
}

export type Aligner<Config> = (weights: Weights<Config>, problem: NetworkProblem) => Promise<NetworkAnswer>;
