import type { ArrayType } from "../declared-fields.ts";

/** A stored number stands for `stored * scale + offset`. */
export interface Scaling {
  readonly scale: number;
  readonly offset: number;
}

/** Where a field lies in a point's bytes, and how it is stored there. */
export interface Attribute {
  readonly name: string;
  readonly at: number;
  readonly Stored: ArrayType;
  readonly width: number;
  /** For a part of a byte. */
  readonly bits?: readonly [first: number, count: number];
  /** One for each of the `width` numbers. */
  readonly scalings?: readonly Scaling[];
  /** Holds scaled values. Float64 by default. */
  readonly Scaled?: Float32ArrayConstructor;
}

export interface Layout {
  readonly attributes: readonly Attribute[];
  readonly bytes: number;
}

/** A whole number of a type, or so many bits of a byte. */
type Declaration = readonly [name: string, size: ArrayType | number, rest?: Pick<Attribute, "scalings" | "Scaled">];

export const COORDINATE_BYTES = 12;
export const FIRST_EXTENDED_FORMAT = 6;

const PARTS = {
  legacy: [
    ["intensity", Uint16Array],
    ["return_number", 3],
    ["number_of_returns", 3],
    ["scan_direction_flag", 1],
    ["edge_of_flight_line", 1],
    ["classification", 5],
    ["synthetic", 1],
    ["key_point", 1],
    ["withheld", 1],
    ["scan_angle", Int8Array],
    ["user_data", Uint8Array],
    ["point_source_id", Uint16Array],
  ],
  extended: [
    ["intensity", Uint16Array],
    ["return_number", 4],
    ["number_of_returns", 4],
    ["synthetic", 1],
    ["key_point", 1],
    ["withheld", 1],
    ["overlap", 1],
    ["scanner_channel", 2],
    ["scan_direction_flag", 1],
    ["edge_of_flight_line", 1],
    ["classification", Uint8Array],
    ["user_data", Uint8Array],
    // In degrees, as in the older formats.
    ["scan_angle", Int16Array, { scalings: [{ scale: 0.006, offset: 0 }], Scaled: Float32Array }],
    ["point_source_id", Uint16Array],
  ],
  time: [["gps_time", Float64Array]],
  colour: [
    ["red", Uint16Array],
    ["green", Uint16Array],
    ["blue", Uint16Array],
  ],
  infrared: [["nir", Uint16Array]],
  wave: [
    ["wave_packet_index", Uint8Array],
    ["wave_packet_offset", BigUint64Array],
    ["wave_packet_size", Uint32Array],
    ["wave_return_location", Float32Array],
    ["wave_x", Float32Array],
    ["wave_y", Float32Array],
    ["wave_z", Float32Array],
  ],
} satisfies Record<string, readonly Declaration[]>;

export type Part = keyof typeof PARTS;

/** What follows the coordinates, by point format. */
export const POINT_FORMATS: readonly (readonly Part[])[] = [
  ["legacy"],
  ["legacy", "time"],
  ["legacy", "colour"],
  ["legacy", "time", "colour"],
  ["legacy", "time", "wave"],
  ["legacy", "time", "colour", "wave"],
  ["extended", "time"],
  ["extended", "time", "colour"],
  ["extended", "time", "colour", "infrared"],
  ["extended", "time", "wave"],
  ["extended", "time", "colour", "infrared", "wave"],
];

export function standardLayout(pointFormat: number): Layout {
  const attributes: Attribute[] = [];
  let bit = 8 * COORDINATE_BYTES;
  for (const [name, size, rest] of POINT_FORMATS[pointFormat].flatMap((part): Declaration[] => PARTS[part])) {
    const isPartOfByte = typeof size === "number";
    const storage = isPartOfByte ? { Stored: Uint8Array, bits: [bit & 7, size] as const } : { Stored: size };
    attributes.push({ name, at: bit >> 3, width: 1, ...storage, ...rest });
    bit += isPartOfByte ? size : 8 * size.BYTES_PER_ELEMENT;
  }
  return { attributes, bytes: bit >> 3 };
}

export function bytesOfAttribute({ width, Stored }: Pick<Attribute, "width" | "Stored">): number {
  return width * Stored.BYTES_PER_ELEMENT;
}
