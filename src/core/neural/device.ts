import { defaultDevice, init, jit, numpy as np } from "@jax-js/jax";
import { UsageError } from "../errors.ts";
import type { DeviceChoice, DeviceName } from "./names.ts";
import { mapValues, type Tensor, type Tensors } from "./tensors.ts";

/** Tensors on the device. An operation consumes its arguments, so pass an array's `.ref` to keep it. */
export type Arrays = Record<string, np.Array>;

/** Makes a device the one that networks run on. A software adapter is slower than Wasm, so it must be asked for. */
export async function chooseDevice(choice: DeviceChoice): Promise<DeviceName> {
  const adapter = choice === "wasm" ? null : await globalThis.navigator?.gpu?.requestAdapter();
  const isWanted = adapter && (choice === "webgpu" || !adapter.info.isFallbackAdapter);
  const device = isWanted && (await init("webgpu")).includes("webgpu") ? "webgpu" : "wasm";
  if (choice === "webgpu" && device !== choice) throw new UsageError("WebGPU is not available here.");
  defaultDevice(device);
  return device;
}

function upload(tensors: Tensors): Arrays {
  return mapValues(tensors, ({ shape, values }) =>
    np.array(values as Float32Array<ArrayBuffer>, { shape: [...shape] }),
  );
}

/** One at a time: each read that finds the program still waiting prepares all its kernels anew. */
async function download(arrays: Arrays): Promise<Tensors> {
  const tensors: Record<string, Tensor> = {};
  for (const [name, array] of Object.entries(arrays)) {
    tensors[name] = { shape: array.shape, values: (await array.data()) as Float32Array };
  }
  return tensors;
}

/** A function of groups of arrays, such as weights and inputs. It is only ever traced, so it need not free them. */
type Program = (...groups: Arrays[]) => Arrays;

const compiled = new Map<string, Program>();

/**
 * Runs a program from plain data to plain data. It is traced and compiled once for each `key`, which must name all
 * that it closes over, and for each set of shapes.
 */
export function runProgram(key: readonly unknown[], program: Program, ...groups: Tensors[]): Promise<Tensors> {
  const name = JSON.stringify([defaultDevice(), key]);
  const run = compiled.get(name) ?? (jit(program) as Program);
  compiled.set(name, run);
  return download(run(...groups.map(upload)));
}
