import { safetensors } from "@jax-js/loaders";
import { InputError } from "../errors.ts";
import { sizeOf, type Tensor, type Tensors } from "./tensors.ts";

export interface TensorFile {
  readonly tensors: Tensors;
  readonly metadata: Readonly<Record<string, string>>;
}

const LENGTH_BYTES = 8;

/** Reads the float32 tensors. PyTorch's integer counters of batches are no weights, and are left out. */
export function readSafetensors(name: string, bytes: ArrayBuffer): TensorFile {
  const tensors = new Map<string, Tensor>();
  const { tensors: stored, metadata } = parse(name, bytes);
  for (const [key, { dtype, shape, data }] of Object.entries(stored)) {
    if (key.endsWith(".num_batches_tracked")) continue;
    if (dtype !== "F32") throw new InputError(`${name}: The tensor "${key}" is ${dtype}. Save the weights as float32.`);
    if (!Array.isArray(shape) || sizeOf(shape) !== data.length) {
      throw new InputError(`${name}: The tensor "${key}" is damaged: its numbers do not fill its shape.`);
    }
    tensors.set(key, { shape, values: (data as Float32Array).slice() });
  }
  return { tensors: Object.fromEntries(tensors), metadata: metadata ?? {} };
}

function parse(name: string, bytes: ArrayBuffer): safetensors.File {
  try {
    return safetensors.parse(bytes);
  } catch (cause) {
    throw new InputError(`${name}: This is not a safetensors file, or it is damaged or cut short.`, { cause });
  }
}

export function writeSafetensors({ tensors, metadata }: TensorFile): Blob {
  let end = 0;
  const entries = Object.entries(tensors).map(([name, { shape, values }]) => {
    end += values.byteLength;
    return [name, { dtype: "F32", shape, data_offsets: [end - values.byteLength, end] }];
  });
  const header = new TextEncoder().encode(JSON.stringify({ __metadata__: metadata, ...Object.fromEntries(entries) }));
  const padding = " ".repeat((LENGTH_BYTES - (header.length % LENGTH_BYTES)) % LENGTH_BYTES);
  const length = BigUint64Array.of(BigInt(header.length + padding.length));
  return new Blob([length, header, padding, ...Object.values(tensors).map(({ values }) => values as BlobPart)]);
}
