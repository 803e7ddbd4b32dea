import { vectorAt } from "../../../cloud/cloud.ts";
import { turnOnto } from "../../../cloud/rigid.ts";
import { type Arrays, runProgram } from "../../../neural/device.ts";
import { stackTensors, type Tensors } from "../../../neural/tensors.ts";
import type { Weights } from "../../../neural/weights.ts";
import { nearestRotation } from "../../rigid-fit.ts";
import type { Sides } from "../../surface.ts";
import type { Aligner } from "../aligner.ts";
import { type DcpConfig, ROUND_TENSORS } from "./config.ts";
import { embed, splitSides } from "./embedding.ts";
import { fitByMlp, measureSpread } from "./head.ts";
import { samplePair } from "./inputs.ts";
import { compareSides, pointOnce } from "./pointer.ts";
import { fitSpreads, type Matching } from "./rounds.ts";
import { searchPoses } from "./search.ts";

export interface EmbeddedPair extends Sides<Float32Array> {
  readonly spacing: number;
  readonly output: Tensors;
}

/** Samples and embeds two framed clouds, and reads something off the embedding. `key` names what that is. */
export async function embedPair(
  { config, tensors }: Weights<DcpConfig>,
  clouds: Sides<Float32Array>,
  key: string,
  read: (weights: Arrays, embedding: ReturnType<typeof embed>, inputs: Arrays) => Arrays,
): Promise<EmbeddedPair> {
  const count = Math.min(config.points, clouds.source.length / 3, clouds.target.length / 3);
  const { source, target, spacing } = samplePair(config, clouds, count);
  const program = (weights: Arrays, inputs: Arrays): Arrays => read(weights, embed(config, weights, inputs), inputs);
  const output = await runProgram(["dcp", key, config], program, tensors, stackTensors([source, target]));
  return { source: source.keypoints.values, target: target.keypoints.values, spacing, output };
}

/** `output` must hold a `Likeness`. */
export function matchingOf({ tensors }: Weights, { output, ...pair }: EmbeddedPair): Matching {
  const { cosines, sourceDoubts, targetDoubts } = output;
  const ofRounds = Object.fromEntries(ROUND_TENSORS.map((name) => [name, tensors[name]]));
  return { ...pair, likeness: { cosines, sourceDoubts, targetDoubts, ...ofRounds } };
}

export const alignByDcp: Aligner<DcpConfig> = async (weights, problem) => {
  const { inputs, head } = weights.config;
  if (inputs === "invariant") {
    const pair = await embedPair(weights, problem, "likeness", compareSides);
    const steps = await searchPoses({ ...matchingOf(weights, pair), up: problem.up }, problem.given);
    return { steps, points: pair.source.length / 3 };
  }
  const { source, output } = await embedPair(weights, problem, head, (arrays, embedding, { keypoints }) => {
    if (head === "mlp") return fitByMlp(arrays, embedding);
    const sides = splitSides(keypoints);
    return measureSpread(sides.source, pointOnce(embedding, sides.target));
  });
  const points = source.length / 3;
  if (head === "svd") return { steps: fitSpreads(output, problem.up), points };
  const turn = nearestRotation(
    [0, 1, 2].map((row) => vectorAt(output.rotations.values, row)),
    problem.up,
  );
  return { steps: [turnOnto(turn, [0, 0, 0], vectorAt(output.shifts.values, 0))], points };
};
