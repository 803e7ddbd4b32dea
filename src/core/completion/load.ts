import { InputError } from "../errors.ts";
import { chooseDevice } from "../neural/device.ts";
import type { DeviceChoice } from "../neural/names.ts";
import { shippedWeights } from "../neural/shipped.ts";
import { requireWeightsOf, type Weights } from "../neural/weights.ts";
import { type Config, type Model, type Part, SHAPENETS } from "./network/design.ts";
import { type ClassProbability, NONE_OF_THESE } from "./types.ts";

/** The given weights, checked, or else the shipped ones. */
export async function weightsOrShipped(given: Weights | undefined): Promise<Weights<Config>> {
  return given ? requireWeightsOf(SHAPENETS, given) : ((await shippedWeights("shapenets")) as Weights<Config>);
}

export function requireTrained(weights: Weights<Config>, part: Part): void {
  if (!weights.config.trained.includes(part)) {
    throw new InputError(
      `${weights.name}: Its ${part} part has not been trained to the end. Resume the run, or train that part.`,
    );
  }
}

/** Makes ready to run one part of the network. */
export async function loadModel(given: Weights | undefined, part: Part, device: DeviceChoice): Promise<Model> {
  const weights = await weightsOrShipped(given);
  requireTrained(weights, part);
  await chooseDevice(device);
  return weights;
}

/** The name of a label, the last of which is for none of the classes. */
export function nameOf({ config }: Model, label: number): string {
  return config.classes[label] ?? NONE_OF_THESE;
}

export function rankClasses(model: Model, probabilities: readonly number[]): ClassProbability[] {
  return probabilities
    .map((probability, label) => ({ name: nameOf(model, label), probability }))
    .sort((first, second) => second.probability - first.probability);
}

/** A later reading of a cloud must make the odds of its being of some class this much better. */
const SWITCHING_ODDS = 4;
/** Readings whose odds of being of no class are below this are as good as each other. */
const NEGLIGIBLE_ODDS = 0.01;

/** Of readings of one cloud, likeliest first, the one that the network knows best. */
export function mostFamiliar<Reading extends { readonly probabilities: readonly number[] }>(
  readings: readonly Reading[],
): Reading {
  const strangeness = ({ probabilities }: Reading): number => {
    const none = probabilities[probabilities.length - 1];
    return none / (1 - none) + NEGLIGIBLE_ODDS;
  };
  return readings.reduce((best, next) => (SWITCHING_ODDS * strangeness(next) < strangeness(best) ? next : best));
}
