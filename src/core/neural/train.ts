import { type numpy as np, valueAndGrad } from "@jax-js/jax";
import type { Context } from "../context.ts";
import { InputError, UsageError } from "../errors.ts";
import { createRandom, type Random } from "../random.ts";
import { type Moments, stepAdam, zeroMoments } from "./adam.ts";
import { type Arrays, runProgram } from "./device.ts";
import type { Layout, Tensors } from "./tensors.ts";
import type { EpochReport, TrainingState } from "./training-state.ts";
import type { Weights } from "./weights.ts";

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

/** Some epochs of a run that train the same tensors towards one loss. */
export interface Stage {
  readonly name?: string;
  /** Counted from 1 through the whole run. */
  readonly epochs: readonly [first: number, last: number];
  readonly stepsPerEpoch: number;
  readonly peakRate: number;
  isTrained(name: string): boolean;
  /** For a new batch: the gradient of each trained tensor, and the `loss`. */
  findGradients(tensors: Tensors, random: Random): Promise<Tensors>;
  /** Gives the losses on held-out data. It may set tensors that are not trained. */
  endEpoch(tensors: Tensors, isLast: boolean): Promise<number[]>;
}

type OnEpoch = (checkpoint: Checkpoint) => void;

function select(tensors: Tensors, isWanted: (name: string) => boolean): Tensors {
  return Object.fromEntries(Object.entries(tensors).filter(([name]) => isWanted(name)));
}

/** Trains to the last planned epoch, as one stage. */
export function runCourse(course: Course, start: Checkpoint, context: Context, onEpoch: OnEpoch): Promise<Checkpoint> {
  const isFixed = (name: string): boolean => Boolean(course.layout[name].isFixed);
  const isTrained = (name: string): boolean => !isFixed(name);
  const stage: Stage = {
    epochs: [1, start.training.epochs],
    stepsPerEpoch: course.stepsPerEpoch,
    peakRate: course.peakRate,
    isTrained,
    findGradients: (tensors, random) =>
      findGradients(course, select(tensors, isTrained), select(tensors, isFixed), course.makeBatch(random)),
    endEpoch: (tensors) => validate(course, tensors),
  };
  return runStage(stage, start, context, onEpoch);
}

/** Trains to the stage's last epoch, and hands over a checkpoint after each. The rate rises, then falls to 0. */
export async function runStage(
  stage: Stage,
  start: Checkpoint,
  context: Context,
  onEpoch: OnEpoch,
): Promise<Checkpoint> {
  const { tensors, training } = structuredClone(start);
  const trained = select(tensors, stage.isTrained);
  const moments: Moments = training.moments ?? zeroMoments(trained);
  const history: EpochReport[] = [...training.history];
  const { epochs, seed } = training;
  const { name, stepsPerEpoch } = stage;
  const [first, last] = stage.epochs;
  const steps = (last - first + 1) * stepsPerEpoch;

  for (let epoch = history.length + 1; epoch <= last; epoch++) {
    const began = performance.now();
    const random = createRandom(seed + 7919 * epoch);
    const losses: number[] = [];
    const title = `Training, epoch ${epoch} of ${epochs}${name ? ` (${name})` : ""}`;
    for (let step = (epoch - first) * stepsPerEpoch; step < (epoch - first + 1) * stepsPerEpoch; step++) {
      context.progress(title, (first - 1 + step / stepsPerEpoch) / epochs);
      const { loss, ...gradients } = await stage.findGradients(tensors, random);
      const rate =
        stage.peakRate * Math.min((step + 1) / Math.min(WARM_UP_STEPS, steps / 4), 1, 1.5 * (1 - step / steps));
      stepAdam(trained, moments, gradients, {
        number: step + 1,
        rate,
        decay: WEIGHT_DECAY,
        longestGradient: LONGEST_GRADIENT,
      });
      losses.push(loss.values[0]);
    }
    const validationLoss = meanOfFinite(await stage.endEpoch(tensors, epoch === last));
    const report = { epoch, loss: meanOfFinite(losses), validationLoss, ...(name && { stage: name }) };
    history.push({ ...report, ms: performance.now() - began });
    onEpoch({ tensors, training: { ...training, history, moments: epoch < last ? moments : null } });
  }
  return { tensors, training: { ...training, history, moments: null } };
}

/** A run keeps its own options. Only its number of epochs can change. */
export function resumedTraining(weights: Weights | undefined, epochs: number | undefined): TrainingState {
  if (!weights) throw new UsageError("There are no weights to resume from.");
  const { training, name } = weights;
  if (!training)
    throw new InputError(`${name}: Another program trained these, so they can be fine-tuned but not resumed.`);
  return { ...training, epochs: Math.max(epochs ?? training.epochs, training.history.length) };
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

async function validate(course: Course, tensors: Tensors): Promise<number[]> {
  const losses: number[] = [];
  for (const batch of course.validation) {
    const program = (weights: Arrays, inputs: Arrays): Arrays => ({ loss: course.loss(weights, inputs) });
    losses.push((await runProgram([...course.key, "loss"], program, tensors, batch)).loss.values[0]);
  }
  return losses;
}

function meanOfFinite(values: readonly number[]): number | null {
  const finite = values.filter(Number.isFinite);
  return finite.length > 0 ? finite.reduce((sum, value) => sum + value) / finite.length : null;
}
