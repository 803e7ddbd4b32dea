import type { Field } from "./cloud.ts";

export const CHANNEL_NAMES = ["red", "green", "blue"] as const;

/** Takes 255 to 65535. */
export const BYTE_TO_WORD = 257;

export function findPackedColour(fields: readonly Field[]): Field | undefined {
  return fields.find(
    ({ name, width, values }) => /^rgba?$/i.test(name) && width === 1 && values instanceof Uint32Array,
  );
}

/** The fields `red`, `green` and `blue`, if there are all three. */
export function findChannels(fields: readonly Field[]): Field[] | undefined {
  const channels = CHANNEL_NAMES.flatMap(
    (channel) => fields.find(({ name, width }) => name.toLowerCase() === channel && width === 1) ?? [],
  );
  return channels.length === 3 ? channels : undefined;
}

/** The fields with 8-bit colour, packed or not, as three 16-bit channels that hold it times `factor`. */
export function widenColour(fields: readonly Field[], factor: number): readonly Field[] {
  const channels = findChannels(fields);
  if (channels) {
    if (!channels.every(({ values }) => values instanceof Uint8Array)) return fields;
    return fields.map((field) =>
      channels.includes(field) ? { ...field, values: takeBytes(field.values as Uint8Array, 0, factor) } : field,
    );
  }
  const packed = findPackedColour(fields);
  if (!packed) return fields;
  const words = packed.values as Uint32Array;
  const parts: Field[] = CHANNEL_NAMES.map((name, index) => ({
    name,
    width: 1,
    values: takeBytes(words, 16 - 8 * index, factor),
  }));
  if (/a$/i.test(packed.name)) parts.push({ name: "alpha", width: 1, values: new Uint8Array(takeBytes(words, 24, 1)) });
  return fields.flatMap((field) => (field === packed ? parts : field));
}

function takeBytes(words: Uint8Array | Uint32Array, shift: number, factor: number): Uint16Array {
  const taken = new Uint16Array(words.length);
  for (let point = 0; point < words.length; point++) taken[point] = ((words[point] >>> shift) & 255) * factor;
  return taken;
}

/**
 * Packs 16-bit channels into `rgb` if all their values are bytes times one `factor`, as programs write 8-bit colour in
 * three ways. Deeper colour stays as it is.
 */
export function narrowColour(fields: readonly Field[]): { fields: readonly Field[]; factor?: number } {
  const channels = findChannels(fields);
  if (!channels?.every(({ values }) => values instanceof Uint16Array) || findPackedColour(fields)) return { fields };
  const [red, green, blue] = channels.map(({ values }) => values as Uint16Array);
  const factor = [BYTE_TO_WORD, 256, 1].find((tried) => [red, green, blue].every((words) => holdsBytes(words, tried)));
  if (!factor) return { fields };
  const shift = factor === 1 ? 0 : 8;
  const values = new Uint32Array(red.length);
  for (let point = 0; point < values.length; point++) {
    values[point] =
      (255 << 24) | ((red[point] >> shift) << 16) | ((green[point] >> shift) << 8) | (blue[point] >> shift);
  }
  const kept = fields.filter((field) => !channels.includes(field, 1));
  return { fields: kept.map((field) => (field === channels[0] ? { name: "rgb", width: 1, values } : field)), factor };
}

function holdsBytes(words: Uint16Array, factor: number): boolean {
  const shift = factor === 1 ? 0 : 8;
  for (let at = 0; at < words.length; at++) if (((words[at] >> shift) & 255) * factor !== words[at]) return false;
  return true;
}
