import { spreadIndices } from "../arrays.ts";
import type { FieldValues } from "./cloud.ts";

const DEPTH_SAMPLE = 20_000;

/** Files keep colours up to 1, 255 or 65535, whatever their type. No single point can tell which. */
export function fullIntensity(channels: readonly FieldValues[]): number {
  let brightest = 0;
  for (const values of channels) {
    for (const index of spreadIndices(values.length, DEPTH_SAMPLE)) {
      if (values[index] > brightest) brightest = Number(values[index]);
    }
  }
  const isFloat = channels[0] instanceof Float32Array || channels[0] instanceof Float64Array;
  if (brightest <= 1 && isFloat) return 1;
  return brightest <= 255 ? 255 : 65535;
}

/** `scale * value + shift` of each value, rounded and held to the range of a byte. */
export function asBytes(values: FieldValues, scale: number, shift = 0): Uint8Array {
  const bytes = new Uint8ClampedArray(values.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = scale * Number(values[index]) + shift;
  return new Uint8Array(bytes.buffer);
}
