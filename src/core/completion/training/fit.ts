import type { Context } from "../../context.ts";
import { InputError, UsageError } from "../../errors.ts";
import { chooseDevice } from "../../neural/device.ts";
import { mapValues, untrainedTensors, vectorOf } from "../../neural/tensors.ts";
import { type Checkpoint, resumedTraining, runStage, type Stage } from "../../neural/train.ts";
import type { TrainingState } from "../../neural/training-state.ts";
import { requireWeightsOf, type Weights } from "../../neural/weights.ts";
import { createRandom } from "../../random.ts";
import { type Config, designShapeNets, MOST_CLASSES, PARTS, SHAPENETS } from "../network/design.ts";
import { NONE_OF_THESE, type ShapeNetsInput, type ShapeNetsOptions, type UpChoice } from "../types.ts";
import { PersistentChains } from "./contrast.ts";
import { prepareShapes, type ShapeSet } from "./shapes.ts";
import { SUBJECTS, type Subject } from "./stages.ts";

/** What a run keeps, so that it resumes as it began. */
type Settings = {
  readonly batches: number;
  readonly part: ShapeNetsOptions["part"];
  /** Multiplies each stage's own learning rate. */
  readonly pace: number;
  readonly up: UpChoice | "";
  /** The parts that were trained before this run, and are only fine-tuned. */
  readonly inherited: string;
};

const USUAL_EPOCHS = 96;
const FINE_TUNING_EPOCHS = 24;
const FINE_TUNING_PACE = 0.4;
/** The rate that the `rate` option replaces. The other stages' change in proportion. */
const CLASSIFIER_RATE = 0.002;
/** Validation takes one batch for so many of training. */
const BATCHES_PER_VALIDATION = 20;

/** Trains stage after stage. It streams the weights after each epoch, and any of those can resume. */
export async function fitShapeNets(
  input: ShapeNetsInput,
  options: ShapeNetsOptions,
  context: Context,
): Promise<Weights> {
  const given = input.weights && requireWeightsOf(SHAPENETS, input.weights);
  const start = startingWeights(given, classesOf(input), options);
  const training = options.resume ? resumedTraining(given, options.epochs) : planned(given, options);
  const settings = training.settings as Settings;
  await chooseDevice(options.device);
  const shapes = prepareShapes(
    input,
    start.config.classes,
    settings.up || undefined,
    createRandom(training.seed),
    context,
  );

  const subjects = subjectsOf(settings);
  let latest: Weights<Config> & Checkpoint = { ...start, tensors: structuredClone(start.tensors), training };
  for (const [index, subject] of subjects.entries()) {
    const epochs = epochsOf(subjects.slice(index), latest.training);
    if (!epochs) continue;
    const isInherited = settings.inherited.includes(subject.part);
    if (!isInherited && latest.training.history.length < epochs[0]) {
      await subject.begin?.(latest, shapes.training, createRandom(training.seed + index));
    }
    const stage = stageOf(subject, latest.config, shapes, training, epochs, isInherited);
    await runStage(stage, latest, context, (checkpoint) => {
      const isPartDone = checkpoint.training.history.length === epochs[1] && subjects[index + 1]?.part !== subject.part;
      const trained = PARTS.filter(
        (part) => latest.config.trained.includes(part) || (isPartDone && part === subject.part),
      );
      latest = { ...latest, ...checkpoint, config: { ...latest.config, trained } };
      context.partial(latest);
    });
  }
  return latest;
}

function classesOf({ examples, damaged = [] }: ShapeNetsInput): string[] {
  const classes = [...new Set(examples.map(({ className }) => className))].sort();
  if (classes.length === 0) throw new InputError("There are no shapes to train on.");
  if (classes.length > MOST_CLASSES) throw new InputError(`There may be up to ${MOST_CLASSES} classes.`);
  if (classes.includes(NONE_OF_THESE)) {
    throw new InputError(`No class may be named "${NONE_OF_THESE}". Give those shapes as background.`);
  }
  const lone = damaged.find(({ className }) => !classes.includes(className));
  if (lone) throw new InputError(`The class "${lone.className}" has only damaged shapes, and needs whole ones too.`);
  return classes;
}

/** Weights for other classes give all but what is tied to a class. */
function startingWeights(
  given: Weights<Config> | undefined,
  classes: string[],
  options: ShapeNetsOptions,
): Weights<Config> {
  if (given && JSON.stringify(given.config.classes) === JSON.stringify(classes)) return given;
  if (given && options.resume) {
    throw new InputError(`${given.name}: This run has other classes: ${given.config.classes.join(", ")}.`);
  }
  const config = { ...designShapeNets(classes, options.width), ...(given && { widths: given.config.widths }) };
  const tensors = mapValues(untrainedTensors(SHAPENETS.layout(config), createRandom(options.seed)), (fresh, name) =>
    given && /\.(up|down)\./.test(name) ? given.tensors[name] : fresh,
  );
  return { name: SHAPENETS.id, network: SHAPENETS.id, config, tensors, training: null };
}

function planned(given: Weights<Config> | undefined, options: ShapeNetsOptions): TrainingState {
  const {
    batches,
    part,
    seed,
    up = "",
    rate = CLASSIFIER_RATE,
    epochs = given ? FINE_TUNING_EPOCHS : USUAL_EPOCHS,
  } = options;
  const inherited = given?.config.trained ?? [];
  if (part !== "all" && part !== "belief" && !inherited.includes("belief")) {
    throw new UsageError(`The ${part} starts from the belief network, so it needs weights in which that is trained.`);
  }
  const settings: Settings = { batches, part, pace: rate / CLASSIFIER_RATE, up, inherited: inherited.join() };
  const least = epochs === 0 ? 0 : subjectsOf(settings).length;
  return { epochs: Math.max(epochs, least), seed, settings, history: [], moments: null };
}

function subjectsOf({ part, inherited }: Settings): Subject[] {
  return SUBJECTS.filter(
    (subject) =>
      (part === "all" || part === subject.part) && !(subject.isGroundwork && inherited.includes(subject.part)),
  );
}

/** The first and last epoch of the first of the subjects that are left, or null if it has none to run. */
function epochsOf(
  [subject, ...later]: readonly Subject[],
  { epochs, history }: TrainingState,
): [number, number] | null {
  if (history.some(({ stage }) => later.some(({ name }) => name === stage))) return null;
  const before = history.filter(({ stage }) => stage !== subject.name).length;
  const share = subject.share / later.reduce((sum, { share }) => sum + share, subject.share);
  const left = epochs - before;
  const last = before + Math.min(Math.max(1, Math.round(share * left)), left - later.length);
  return last > history.length ? [before + 1, last] : null;
}

function stageOf(
  subject: Subject,
  config: Config,
  shapes: { training: ShapeSet; validation: ShapeSet },
  { seed, settings }: TrainingState,
  epochs: [number, number],
  isInherited: boolean,
): Stage {
  const { batches, pace } = settings as Settings;
  const layout = SHAPENETS.layout(config);
  const canValidate = shapes.validation.whole.some(({ length }) => length > 0);
  // The chains are no part of a checkpoint, so each epoch starts its own.
  let chains = new PersistentChains();
  return {
    name: subject.name,
    epochs,
    stepsPerEpoch: batches,
    peakRate: subject.peakRate * pace * (isInherited ? FINE_TUNING_PACE : 1),
    isTrained: (name) => !layout[name].isFixed && subject.prefixes.some((prefix) => name.startsWith(prefix)),
    async findGradients(tensors, random) {
      const { loss, gradients } = await subject.attempt({ config, tensors }, shapes.training, random, chains);
      return { ...(await gradients()), loss: vectorOf([loss]) };
    },
    async endEpoch(tensors, isLast) {
      chains = new PersistentChains();
      const [model, random] = [{ config, tensors }, createRandom(seed)];
      const losses: number[] = [];
      for (let batch = 0; canValidate && batch < batches / BATCHES_PER_VALIDATION; batch++) {
        losses.push((await subject.attempt(model, shapes.validation, random, chains)).loss);
      }
      if (isLast) await subject.finish?.(model, shapes.validation, random);
      return losses;
    },
  };
}
