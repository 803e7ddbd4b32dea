import { numpy as np } from "@jax-js/jax";
import type { Axis } from "../../../cloud/cloud.ts";
import { vectorAt } from "../../../cloud/cloud.ts";
import type { Pose } from "../../../cloud/pose.ts";
import { movePositions } from "../../../cloud/pose.ts";
import { IDENTITY, turnOnto } from "../../../cloud/rigid.ts";
import { type Arrays, runProgram } from "../../../neural/device.ts";
import { rowsOf, stackTensors, type Tensors, vectorOf } from "../../../neural/tensors.ts";
import { nearestRotation } from "../../rigid-fit.ts";
import type { Sides } from "../../surface.ts";
import { ROUNDS, type Round } from "./config.ts";
import { measureSpread, type Spread } from "./head.ts";
import { type Affinities, measureAffinities, mutualMatches, pointMutually } from "./pointer.ts";

/** All that the rounds of one pair read. The embedding is computed once, since no pose changes it. */
export interface Matching extends Sides<Float32Array> {
  /** The tensors of `Likeness`, and the rounds' own weights. */
  readonly likeness: Tensors;
  readonly spacing: number;
  readonly up?: Axis;
}

export interface RoundResult {
  readonly pose: Pose;
  /** Of the pose before the round: the mean log of how much likelier a point is to have a partner than none, plus 1. */
  readonly evidence: number;
}

/** The SVD head, for each of a batch of `Spread`s. */
export function fitSpreads({ sourceMeans, partnerMeans, covariances }: Tensors, up: Axis | undefined): Pose[] {
  return Array.from({ length: covariances.shape[0] }, (_, index) => {
    const covariance = [0, 1, 2].map((row) => vectorAt(covariances.values, 3 * index + row));
    return turnOnto(
      nearestRotation(covariance, up),
      vectorAt(sourceMeans.values, index),
      vectorAt(partnerMeans.values, index),
    );
  });
}

function roundInputs({ source, target, spacing }: Matching, round: Round, pose: Pose, count: number): Tensors {
  const first = (points: Float32Array): Float32Array => points.subarray(0, 3 * count);
  return stackTensors([
    {
      source: rowsOf(first(source), 3),
      target: rowsOf(first(target), 3),
      kinds: vectorOf(ROUNDS.map((kind) => Number(kind === round))),
      spacings: { shape: [], values: Float32Array.of(spacing * Math.sqrt(source.length / first(source).length)) },
      ...(round !== "blind" && { moved: rowsOf(movePositions(first(source), pose), 3) }),
    },
  ]);
}

function affinitiesOf(likeness: Arrays, { kinds, spacings, target, moved }: Arrays): Affinities {
  const first: [number, number] = [0, target.shape[1]];
  const among = {
    cosines: likeness.cosines.ref.slice([], first, first),
    sourceDoubts: likeness.sourceDoubts.ref.slice([], first),
    targetDoubts: likeness.targetDoubts.ref.slice([], first),
  };
  return measureAffinities(likeness, among, { kinds, spacings, target, moved });
}

function spreadOf(matches: np.Array, { source, target }: Arrays): Spread {
  return measureSpread(source, pointMutually(matches, target));
}

function roundProgram(likeness: Arrays, inputs: Arrays): Arrays {
  const found = affinitiesOf(likeness, inputs);
  const odds = found.sourceTotals.ref.mul(found.targetTotals.ref).div(found.sourceSlack.ref.mul(found.targetSlack.ref));
  return { ...spreadOf(mutualMatches(found), inputs), evidence: np.log(odds).mean().div(2) };
}

/** Matches the first `count` keypoints of each cloud under a pose, and fits the next pose. */
export async function runRound(matching: Matching, round: Round, pose: Pose, count: number): Promise<RoundResult> {
  const output = await runProgram(
    ["dcp-round"],
    roundProgram,
    matching.likeness,
    roundInputs(matching, round, pose, count),
  );
  return { pose: fitSpreads(output, matching.up)[0], evidence: output.evidence.values[0] };
}

/** Matches by shape alone. `matches` is the chance that source keypoint i and target keypoint j choose each other. */
export async function runBlindRound(matching: Matching): Promise<{ pose: Pose; matches: Float32Array }> {
  const program = (likeness: Arrays, inputs: Arrays): Arrays => {
    const matches = mutualMatches(affinitiesOf(likeness, inputs));
    return { ...spreadOf(matches.ref, inputs), matches };
  };
  const output = await runProgram(
    ["dcp-blind"],
    program,
    matching.likeness,
    roundInputs(matching, "blind", IDENTITY, Infinity),
  );
  return { pose: fitSpreads(output, matching.up)[0], matches: output.matches.values };
}
