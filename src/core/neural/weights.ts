import type * as z from "zod";
import { InputError } from "../errors.ts";
import { type Layout, sizeOf, type Tensors } from "./tensors.ts";
import type { TrainingState } from "./training-state.ts";

/** A network's shape and numbers, as plain data. */
export interface Weights<Config = unknown> {
  /** For messages: usually the file's. */
  readonly name: string;
  /** The `id` of its `Network`. */
  readonly network: string;
  readonly config: Config;
  readonly tensors: Tensors;
  /** Null for weights that another program trained. */
  readonly training: TrainingState | null;
}

/** What a weights file is checked against. */
export interface Network<Config> {
  readonly id: string;
  readonly title: string;
  readonly config: z.ZodType<Config>;
  layout(config: Config): Layout;
  /** The configuration of tensors that the paper's authors' code saved, or null if they are not this network's. */
  recognise?(tensors: Tensors): Config | null;
}

/** Refuses weights that do not fill every tensor of the network exactly, and names the first that fails. */
export function requireWeightsOf<Config>(network: Network<Config>, weights: Weights): Weights<Config> {
  const refuse = (cause: string): never => {
    throw new InputError(`${weights.name}: ${cause}`);
  };
  if (weights.network !== network.id)
    refuse(`These are "${weights.network}" weights, and this needs ${network.title}'s.`);
  const parsed = network.config.safeParse(weights.config);
  if (!parsed.success) {
    const [{ path, message }] = parsed.error.issues;
    return refuse(`The configuration's "${path.join(".")}" is not valid for ${network.title}: ${message}.`);
  }
  const layout = network.layout(parsed.data);
  for (const [name, { shape }] of Object.entries(layout)) {
    const tensor = weights.tensors[name] ?? refuse(`The tensor "${name}" is missing.`);
    if (`${tensor.shape}` !== `${shape}` || tensor.values.length !== sizeOf(shape)) {
      refuse(`The tensor "${name}" has the shape [${tensor.shape}], and ${network.title} needs [${shape}] there.`);
    }
    const isValid = name.endsWith(".running_var") ? (value: number) => value >= 0 && value < Infinity : Number.isFinite;
    if (!tensor.values.every(isValid)) refuse(`The tensor "${name}" is damaged: it holds impossible numbers.`);
  }
  const extra = Object.keys(weights.tensors).find((name) => !Object.hasOwn(layout, name));
  if (extra !== undefined) refuse(`The tensor "${extra}" has no place in this ${network.title} network.`);
  return { ...weights, config: parsed.data };
}
