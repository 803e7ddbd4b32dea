import { type numpy as np, valueAndGrad } from "@jax-js/jax";
import type { Context } from "../context.ts";
import { createRandom, type Random } from "../random.ts";
import { type Moments, stepAdam, zeroMoments } from "./adam.ts";
import { type Arrays, runProgram } from "./device.ts";
import type { Layout, Tensors } from "./tensors.ts";
import type { EpochReport, TrainingState } from "./training-state.ts";

/** What a network learns from, and how fast. */
export interface Course {
  /** Names all that `loss` closes over. */
  readonly key: readonly unknown[];
  readonly layout: Layout;
  readonly stepsPerEpoch: number;
  readonly peakRate: number;
  loss(weights: Arrays, batch: Arrays): np.Array;
  makeBatch(random: Random): Tensors;
  /** Batches of held-out data, the same at each call. */
  readonly validation: readonly Tensors[];
}

/** Where a run stands. All that follows depends only on this and on the course, so a run can stop and resume. */
export interface Checkpoint {
  readonly tensors: Tensors;
  readonly training: TrainingState;
}

const WARM_UP_STEPS = 40;
const WEIGHT_DECAY = 0.02;
const LONGEST_GRADIENT = 1;

/** Trains to the last planned epoch, and hands over a checkpoint after each. The rate rises, then falls to 0. */
export async function runCourse(
  course: Course,
  start: Checkpoint,
  context: Context,
  onEpoch: (checkpoint: Checkpoint) => void,
): Promise<Checkpoint> {
  const { tensors, training } = structuredClone(start);
  const having = (isFixed: boolean): Tensors =>
    Object.fromEntries(Object.entries(tensors).filter(([name]) => Boolean(course.layout[name].isFixed) === isFixed));
  const [trained, fixed] = [having(false), having(true)];
  const moments: Moments = training.moments ?? zeroMoments(trained);
  const history: EpochReport[] = [...training.history];
  const { epochs, seed } = training;
  const steps = epochs * course.stepsPerEpoch;

  for (let epoch = history.length + 1; epoch <= epochs; epoch++) {
    const began = performance.now();
    const random = createRandom(seed + 7919 * epoch);
    const losses: number[] = [];
    for (let step = (epoch - 1) * course.stepsPerEpoch; step < epoch * course.stepsPerEpoch; step++) {
      context.progress(`Training, epoch ${epoch} of ${epochs}`, step / steps);
      const { loss, ...gradients } = await findGradients(course, trained, fixed, course.makeBatch(random));
      const rate =
        course.peakRate * Math.min((step + 1) / Math.min(WARM_UP_STEPS, steps / 4), 1, 1.5 * (1 - step / steps));
      stepAdam(trained, moments, gradients, {
        number: step + 1,
        rate,
        decay: WEIGHT_DECAY,
        longestGradient: LONGEST_GRADIENT,
      });
      losses.push(loss.values[0]);
    }
    const validationLoss = await validate(course, tensors);
    history.push({ epoch, loss: meanOfFinite(losses), validationLoss, ms: performance.now() - began });
    onEpoch({ tensors, training: { ...training, history, moments: epoch < epochs ? moments : null } });
  }
  return { tensors, training: { ...training, history, moments: null } };
}

function findGradients(
  course: Course,
  ...groups: [trained: Tensors, fixed: Tensors, batch: Tensors]
): Promise<Tensors> {
  const program = (trained: Arrays, fixed: Arrays, batch: Arrays): Arrays => {
    const [loss, gradients] = valueAndGrad((weights: Arrays) => course.loss({ ...weights, ...fixed }, batch))(trained);
    return { ...gradients, loss };
  };
  return runProgram([...course.key, "gradients"], program, ...groups);
}

async function validate(course: Course, tensors: Tensors): Promise<number | null> {
  const losses: number[] = [];
  for (const batch of course.validation) {
    const program = (weights: Arrays, inputs: Arrays): Arrays => ({ loss: course.loss(weights, inputs) });
    losses.push((await runProgram([...course.key, "loss"], program, tensors, batch)).loss.values[0]);
  }
  return meanOfFinite(losses);
}

function meanOfFinite(values: readonly number[]): number | null {
  const finite = values.filter(Number.isFinite);
  return finite.length > 0 ? finite.reduce((sum, value) => sum + value) / finite.length : null;
}
