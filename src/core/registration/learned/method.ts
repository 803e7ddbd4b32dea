import { gatherRows, spreadIndices } from "../../arrays.ts";
import { scale } from "../../cloud/cloud.ts";
import type { Pose } from "../../cloud/pose.ts";
import { movePositions } from "../../cloud/pose.ts";
import { compose, translation, turnOnto } from "../../cloud/rigid.ts";
import { type Context, stage } from "../../context.ts";
import { InputError } from "../../errors.ts";
import { chooseDevice } from "../../neural/device.ts";
import { shippedWeights } from "../../neural/shipped.ts";
import { requireWeightsOf, type Weights } from "../../neural/weights.ts";
import type { Outcome, Problem } from "../method.ts";
import type { LearnedMethodName } from "../method-names.ts";
import type { ScanPair } from "../scan-pair.ts";
import { type Sides, withoutStrays } from "../surface.ts";
import type { Aligner } from "./aligner.ts";
import { alignByDcp } from "./dcp/align.ts";
import type { DcpConfig } from "./dcp/config.ts";
import { DCP } from "./dcp/network.ts";
import { alignByPointNetLk } from "./pointnetlk/align.ts";
import { POINTNETLK } from "./pointnetlk/network.ts";
import { type Framed, framePair, fromFramedPose, TYPICAL_RADIUS, toFramedPose } from "./sampling.ts";

/** Clouds of up to this many points are read whole. Larger ones are thinned alike, to about half as many. */
const MOST_WHOLE_POINTS = 2048;
/** The larger cloud of an uneven pair still gets no more. */
const MOST_THINNED_POINTS = 4096;

export async function runLearned(name: LearnedMethodName, problem: Problem, context: Context): Promise<Outcome> {
  const weights = problem.weights ?? (await shippedWeights(name));
  if (name !== "pointnetlk") return alignWith(alignByDcp, requireDcp(name, weights), TYPICAL_RADIUS, problem, context);
  const checked = requireWeightsOf(POINTNETLK, weights);
  return alignWith(alignByPointNetLk, checked, checked.config.radius, problem, context);
}

export function requireDcp(name: Exclude<LearnedMethodName, "pointnetlk">, weights: Weights): Weights<DcpConfig> {
  const checked = requireWeightsOf(DCP, weights);
  const held = checked.config.transformer ? "dcp-v2" : "dcp-v1";
  if (held === name) return checked;
  const difference = held === "dcp-v1" ? "no Transformer" : "a Transformer";
  throw new InputError(`${weights.name}: These weights have ${difference}, so they are for ${held} and not ${name}.`);
}

async function alignWith<Config>(
  align: Aligner<Config>,
  weights: Weights<Config>,
  radius: number,
  { search: { pair, up }, start, options }: Problem,
  context: Context,
): Promise<Outcome> {
  const device = await chooseDevice(options.device);
  const framed = await frameScans(pair, start, radius, stage(context, "Running the network", 0.2, 0.9));
  const { steps, points } = await align(weights, { ...framed, given: toFramedPose(framed, start), up });
  return {
    steps: steps.map((step) => fromFramedPose(framed, step)),
    network: { weights: weights.name, device, points, rounds: steps.length },
  };
}

/** Two scans as a network sees them, with the source turned as the local pose `start` turns it. */
export async function frameScans(pair: ScanPair, start: Pose, radius: number, context: Context): Promise<Framed> {
  const turn = turnOnto(start, [0, 0, 0], [0, 0, 0]);
  const { source, target } = await thinScans(pair, context);
  const framed = framePair({ source: movePositions(source, turn), target }, radius);
  return { ...framed, frames: { ...framed.frames, source: compose(framed.frames.source, turn) } };
}

async function thinScans(pair: ScanPair, context: Context): Promise<Sides<Float32Array>> {
  const sides = ["source", "target"] as const;
  const isSmall = sides.every((side) => pair[side].survey.points <= MOST_WHOLE_POINTS);
  const surfaces = isSmall ? null : await pair.surfaces(pair.voxelFor(MOST_WHOLE_POINTS / 2), context);
  const [source, target] = sides.map((side) => {
    if (!surfaces) return movePositions(pair[side].positions, translation(scale(pair[side].survey.center, -1)));
    const points = withoutStrays(surfaces[side]);
    return gatherRows(points, 3, spreadIndices(points.length / 3, MOST_THINNED_POINTS));
  });
  return { source, target };
}
