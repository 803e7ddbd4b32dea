import { bytesOf } from "../arrays.ts";
import type { Field } from "../cloud/cloud.ts";
import { CHANNEL_NAMES, findPackedColour } from "../cloud/colours.ts";
import { splitWide } from "./field-names.ts";

/** How a cloud's packed colour is written where other programs expect red, green and blue. */
export interface Unpacking {
  /** Among the fields. */
  readonly index: number;
  /** The top byte that all points of an `rgb` share, which is then no opacity and is not written as one. */
  readonly top?: number;
}

/** None if there is no packed colour, or the channels' names are taken. */
export function planUnpacking(fields: readonly Field[]): Unpacking | undefined {
  const index = fields.indexOf(findPackedColour(fields) as Field);
  if (index < 0 || fields.some(({ name }) => /^(red|green|blue|alpha)$/i.test(name))) return undefined;
  const colours = fields[index].values as Uint32Array;
  const top = colours[0] >>> 24;
  const hasAlpha = /a$/i.test(fields[index].name) || colours.some((colour) => colour >>> 24 !== top);
  return hasAlpha ? { index } : { index, top };
}

export function unpackColour(fields: readonly Field[], unpacking: Unpacking | undefined): readonly Field[] {
  if (!unpacking) return fields;
  const { index, top } = unpacking;
  const [blue, green, red, alpha] = splitWide({ name: "", width: 4, values: bytesOf(fields[index].values) });
  const parts = top === undefined ? [red, green, blue, alpha] : [red, green, blue];
  return fields.toSpliced(
    index,
    1,
    ...parts.map((part, channel) => ({ ...part, name: CHANNEL_NAMES[channel] ?? "alpha" })),
  );
}
