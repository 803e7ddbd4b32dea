import * as z from "zod";
import { InputError } from "../errors.ts";
import type { Moments } from "./adam.ts";
import { NETWORKS } from "./networks.ts";
import { readSafetensors, writeSafetensors } from "./safetensors.ts";
import { mapValues, type Tensors } from "./tensors.ts";
import { trainingRecordSchema } from "./training-state.ts";
import { requireWeightsOf, type Weights } from "./weights.ts";

const VERSION = 1;
const MOST_MEGABYTES = 500;
/** An unfinished run's moments are tensors whose names start with one of these. */
const MOMENT_PREFIXES = { first: "adam.first/", second: "adam.second/" } as const;

const descriptionSchema = z.object({
  version: z.int(),
  network: z.string(),
  config: z.unknown(),
  training: trainingRecordSchema.nullable(),
});

/** A safetensors file whose metadata describes the network and its training, and holds a checksum. */
export async function encodeWeights({ network, config, tensors, training }: Weights): Promise<Blob> {
  const { moments, ...record } = training ?? { moments: null };
  const pointsight = JSON.stringify({ version: VERSION, network, config, training: training && record });
  const ofMoments = (["first", "second"] as const).flatMap((kind) =>
    Object.entries(moments?.[kind] ?? {}).map(([name, tensor]) => [MOMENT_PREFIXES[kind] + name, tensor]),
  );
  const all = { ...tensors, ...Object.fromEntries(ofMoments) };
  return writeSafetensors({ tensors: all, metadata: { pointsight, sha256: await checksum(pointsight, all) } });
}

/** Reads our files, and the state dictionaries of the papers' authors saved as safetensors. */
export async function decodeWeights(name: string, data: Blob): Promise<Weights> {
  if (data.size > MOST_MEGABYTES * 1e6) throw new InputError(`${name}: Weights may be up to ${MOST_MEGABYTES} MB.`);
  const { tensors, metadata } = readSafetensors(name, await data.arrayBuffer());
  const isOurs = metadata.pointsight !== undefined || metadata.sha256 !== undefined;
  const weights = isOurs ? await fromDescription(name, tensors, metadata) : fromTensorsAlone(name, tensors);
  const network = NETWORKS.find(({ id }) => id === weights.network);
  if (!network) throw new InputError(`${name}: This version of Pointsight has no network "${weights.network}".`);
  return requireWeightsOf(network, weights);
}

async function fromDescription(
  name: string,
  tensors: Tensors,
  { pointsight, sha256 }: Readonly<Record<string, string>>,
): Promise<Weights> {
  if (sha256 !== (await checksum(pointsight, tensors))) {
    throw new InputError(`${name}: The file is damaged: it fails its checksum.`);
  }
  const description = JSON.parse(pointsight);
  if (description.version > VERSION)
    throw new InputError(`${name}: A newer version of Pointsight wrote these weights.`);
  const { network, config, training } = descriptionSchema.parse(description);
  const under = (prefix: string): Tensors =>
    Object.fromEntries(
      Object.entries(tensors).flatMap(([key, tensor]) =>
        key.startsWith(prefix) ? [[key.slice(prefix.length), tensor]] : [],
      ),
    );
  const moments: Moments = { first: under(MOMENT_PREFIXES.first), second: under(MOMENT_PREFIXES.second) };
  return {
    name,
    network,
    config,
    tensors: Object.fromEntries(Object.entries(tensors).filter(([key]) => !key.startsWith("adam."))),
    training: training && { ...training, moments: Object.keys(moments.first).length > 0 ? moments : null },
  };
}

function fromTensorsAlone(name: string, stored: Tensors): Weights {
  // DCP saves a constant mirror matrix with its weights, and both write a linear map as a convolution of width 1.
  const { "head.reflect": _, ...tensors } = mapValues(stored, ({ shape, values }) => ({
    shape: shape.filter((length, axis) => axis < 2 || length !== 1),
    values,
  }));
  for (const network of NETWORKS) {
    const config = network.recognise?.(tensors);
    if (config) return { name, network: network.id, config, tensors, training: null };
  }
  const [first = "nothing"] = Object.keys(tensors);
  throw new InputError(
    `${name}: These are not the weights of a network that Pointsight has. They start with "${first}".`,
  );
}

/** Over the description and each tensor's name and numbers, in the order of the names. */
async function checksum(description: string, tensors: Tensors): Promise<string> {
  const parts = Object.keys(tensors)
    .sort()
    .flatMap((name) => [name, tensors[name].values as BlobPart]);
  const digest = await crypto.subtle.digest("SHA-256", await new Blob([description, ...parts]).arrayBuffer());
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
