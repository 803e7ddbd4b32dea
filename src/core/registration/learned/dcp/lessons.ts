import { movePositions } from "../../../cloud/pose.ts";
import { compose } from "../../../cloud/rigid.ts";
import { rowsOf, stackTensors, type Tensors, vectorOf } from "../../../neural/tensors.ts";
import type { Random } from "../../../random.ts";
import { between } from "../../../synthetic/between.ts";
import { TYPICAL_RADIUS } from "../sampling.ts";
import { type Damage, makeTrainingPair, randomMotion, truthTensors } from "../training-pairs.ts";
import { type DcpConfig, ROUNDS, type Round } from "./config.ts";
import { samplePair } from "./inputs.ts";

/** How far off a round's pose is in training, at most: the turn, and the shift in the network's unit. */
const START_ERRORS: Record<Exclude<Round, "blind">, { degrees: number; shift: number }> = {
  coarse: { degrees: 60, shift: 0.4 },
  medium: { degrees: 20, shift: 0.12 },
  fine: { degrees: 5, shift: 0.03 },
};

/** A batch for `dcpLoss`, with one pair made from each shape. */
export function dcpLessons(
  config: DcpConfig,
  shapes: readonly Float32Array[],
  damage: Damage,
  random: Random,
): Tensors {
  const lessons = shapes.map((shape) => {
    const pair = makeTrainingPair(shape, damage, TYPICAL_RADIUS, random);
    const { source, target, spacing } = samplePair(config, pair, config.points);
    const [round, most] = Object.entries(START_ERRORS)[Math.floor(3 * random())];
    const error = randomMotion(random, most.degrees * between(random, 0.1, 1), most.shift * random());
    const keypoints = source.keypoints.values;
    const truth = {
      ...truthTensors(pair.targetFromSource),
      aligned: rowsOf(movePositions(keypoints, pair.targetFromSource), 3),
      moved: rowsOf(movePositions(keypoints, compose(error, pair.targetFromSource)), 3),
      kinds: vectorOf(ROUNDS.map((kind) => Number(kind === round))),
      spacings: { shape: [], values: Float32Array.of(spacing) },
      startErrors: { shape: [], values: Float32Array.of((most.degrees * Math.PI) / 360) },
    };
    return { source, target, truth };
  });
  return {
    ...stackTensors([...lessons.map(({ source }) => source), ...lessons.map(({ target }) => target)]),
    ...stackTensors(lessons.map(({ truth }) => truth)),
  };
}
