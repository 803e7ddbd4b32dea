import { gatherRows } from "../../arrays.ts";
import { requireAnalysable } from "../../cloud/checks.ts";
import { type Cloud, centroidOf, squaredDistanceTo } from "../../cloud/cloud.ts";
import { movePositions } from "../../cloud/pose.ts";
import { compose, invert, scaling, translation } from "../../cloud/rigid.ts";
import type { Context } from "../../context.ts";
import { InputError, UsageError } from "../../errors.ts";
import { type Arrays, chooseDevice } from "../../neural/device.ts";
import { type Tensors, untrainedTensors } from "../../neural/tensors.ts";
import { type Course, resumedTraining, runCourse } from "../../neural/train.ts";
import type { TrainingState } from "../../neural/training-state.ts";
import { type Network, requireWeightsOf, type Weights } from "../../neural/weights.ts";
import { createRandom, type Random, shuffledIndices } from "../../random.ts";
import { dcpLessons } from "./dcp/lessons.ts";
import { dcpLoss } from "./dcp/loss.ts";
import { DCP, designDcp } from "./dcp/network.ts";
import { FIT_DEFAULTS, type FitInput, type FitOptions, LEAST_SHAPE_POINTS } from "./fit-options.ts";
import { pointNetLkLessons, pointNetLkLoss } from "./pointnetlk/loss.ts";
import { designPointNetLk, POINTNETLK } from "./pointnetlk/network.ts";
import type { Damage } from "./training-pairs.ts";

/** How one network is taught. */
interface Syllabus<Config> {
  readonly network: Network<Config>;
  readonly pairsPerStep: number;
  design(options: FitOptions): Config;
  lessons(config: Config, shapes: readonly Float32Array[], damage: Damage, random: Random): Tensors;
  loss(config: Config, weights: Arrays, batch: Arrays): ReturnType<Course["loss"]>;
}

const SYLLABI: Record<FitOptions["network"], Syllabus<unknown>> = {
  dcp: { network: DCP, pairsPerStep: 4, design: designDcp, lessons: dcpLessons, loss: dcpLoss },
  pointnetlk: {
    network: POINTNETLK,
    pairsPerStep: 16,
    design: ({ width }) => designPointNetLk(width),
    lessons: pointNetLkLessons,
    loss: pointNetLkLoss,
  },
};

const PAIRS_PER_EPOCH = 256;
const VALIDATION_PAIRS = 16;
const VALIDATION_SHARE = 0.05;
/** Fewer shapes than this cannot spare one for validation. */
const LEAST_SHAPES_TO_SPARE = 5;
/** Enough for the two clouds of a pair to share no point. */
const POINTS_PER_SHAPE = 4096;
const PEAK_RATE = 0.004;
/** Fine-tuning takes smaller steps, so as to keep what was learned. */
const FINE_TUNING_RATE = 0.0005;

/** Trains on pairs that are made up from the shapes. It streams the weights after each epoch, and any of those can resume. */
export async function fitAligner(
  { shapes, weights }: FitInput,
  options: FitOptions,
  context: Context,
): Promise<Weights> {
  if (shapes.length === 0) throw new InputError("There are no shapes to train on.");
  const syllabus = SYLLABI[options.network];
  const { network, pairsPerStep } = syllabus;
  const start = weights ? requireWeightsOf(network, weights) : untrained(syllabus, options);
  const training = options.resume ? resumedTraining(weights, options.epochs) : planned(options, weights !== undefined);
  const { crop, noise, rate } = training.settings as Record<string, number>;
  await chooseDevice(options.device);

  const random = createRandom(training.seed);
  const pool = Array.from(shuffledIndices(shapes.length, random), (index) => normalise(shapes[index], random));
  const held = pool.splice(0, pool.length < LEAST_SHAPES_TO_SPARE ? 0 : Math.ceil(VALIDATION_SHARE * pool.length));
  const batchFrom = (from: readonly Float32Array[], stream: Random): Tensors => {
    const drawn = Array.from({ length: pairsPerStep }, () => from[Math.floor(stream() * from.length)]);
    return syllabus.lessons(start.config, drawn, { crop, noise }, stream);
  };
  const course: Course = {
    key: [network.id, start.config],
    layout: network.layout(start.config),
    stepsPerEpoch: PAIRS_PER_EPOCH / pairsPerStep,
    peakRate: rate,
    loss: (arrays, batch) => syllabus.loss(start.config, arrays, batch),
    makeBatch: (stream) => batchFrom(pool, stream),
    validation: Array.from({ length: held.length > 0 ? VALIDATION_PAIRS / pairsPerStep : 0 }, () =>
      batchFrom(held, random),
    ),
  };
  const stream = (checkpoint: object): void => context.partial({ ...start, ...checkpoint });
  return { ...start, ...(await runCourse(course, { tensors: start.tensors, training }, context, stream)) };
}

function untrained({ network, design }: Syllabus<unknown>, options: FitOptions): Weights {
  const config = network.config.safeParse(design(options));
  if (!config.success) throw new UsageError(`This network cannot be built: ${config.error.issues[0].message}.`);
  const tensors = untrainedTensors(network.layout(config.data), createRandom(options.seed));
  return { name: network.id, network: network.id, config: config.data, tensors, training: null };
}

function planned(options: FitOptions, isFineTuning: boolean): TrainingState {
  const defaults = FIT_DEFAULTS[options.network];
  const { epochs = defaults.epochs, crop = defaults.crop, noise = defaults.noise, seed } = options;
  const rate = options.rate ?? (isFineTuning ? FINE_TUNING_RATE : PEAK_RATE);
  return { epochs, seed, settings: { crop, noise, rate }, history: [], moments: null };
}

/** A random sample of a shape, centred in the unit ball. */
function normalise(shape: Cloud, random: Random): Float32Array {
  requireAnalysable(shape, LEAST_SHAPE_POINTS);
  const points = gatherRows(shape.positions, 3, shuffledIndices(shape.count, random).subarray(0, POINTS_PER_SHAPE));
  const center = centroidOf(points);
  let squaredRadius = 0;
  for (let point = 0; 3 * point < points.length; point++) {
    squaredRadius = Math.max(squaredRadius, squaredDistanceTo(points, point, center));
  }
  return movePositions(points, compose(scaling(1 / Math.sqrt(squaredRadius)), invert(translation(center))));
}
