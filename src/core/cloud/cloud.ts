import type { LasFacts } from "./las-facts.ts";

export type Vec3 = readonly [x: number, y: number, z: number];

export const AXES = ["x", "y", "z"] as const;

export type Axis = (typeof AXES)[number];

export type FieldValues =
  | Int8Array
  | Uint8Array
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | BigInt64Array
  | BigUint64Array
  | Float32Array
  | Float64Array;

/**
 * A named value of every point, under the file's own name and in its own type: `width` numbers a point, point after
 * point. Packed colour (`rgb`, `rgba`) is always a `Uint32Array` of 0xAARRGGBB.
 */
export interface Field {
  readonly name: string;
  readonly width: number;
  readonly values: FieldValues;
}

/** Where the sensor stood, in the file's coordinates. */
export interface Viewpoint {
  readonly position: Vec3;
  readonly orientation: readonly [w: number, x: number, y: number, z: number];
}

/** An immutable set of finite points. A point's coordinates in its file are `origin + positions[3i..3i+2]`. */
export interface Cloud {
  /** What messages call this cloud; usually its file's name. */
  readonly name: string;
  readonly count: number;
  /** x, y, z of each point about `origin`. */
  readonly positions: Float32Array;
  readonly origin: Vec3;
  /** The file's own coordinates. Present only where `origin + positions` would lose digits. */
  readonly exactPositions?: Float64Array;
  readonly viewpoint: Viewpoint;
  /** Every field but the coordinates. */
  readonly fields: readonly Field[];
  /** Rows of the file that were left out because a coordinate was not finite. */
  readonly dropped: number;
  /** The counts of the mesh that these points are the vertices or the samples of. */
  readonly mesh?: { readonly vertices: number; readonly faces: number };
  /** What the cloud's LAS file said beyond its points, as far as it still holds. */
  readonly las?: LasFacts;
}

export interface Bounds {
  readonly min: Vec3;
  readonly max: Vec3;
}

export const DEFAULT_VIEWPOINT: Viewpoint = { position: [0, 0, 0], orientation: [1, 0, 0, 0] };

/** Float32 about zero keeps a 100,000th of the cloud's size as long as the cloud lies within this many sizes. */
const NEAR_ORIGIN_IN_SIZES = 16;

/**
 * Makes a cloud from finite file coordinates (x, y, z of each point), which it keeps: do not change them afterwards.
 */
export function createCloud(
  name: string,
  coordinates: Float32Array | Float64Array,
  {
    viewpoint = DEFAULT_VIEWPOINT,
    fields = [],
    dropped = 0,
    las,
  }: Partial<Pick<Cloud, "viewpoint" | "fields" | "dropped" | "las">> = {},
): Cloud {
  const common = { name, count: coordinates.length / 3, viewpoint, fields, dropped, ...(las && { las }) };
  const origin = chooseOrigin(coordinates);
  if (coordinates instanceof Float32Array && origin.every((value) => value === 0)) {
    return { ...common, origin, positions: coordinates };
  }
  const positions = new Float32Array(coordinates.length);
  let lossless = true;
  for (let axis = 0; axis < 3; axis++) {
    const offset = origin[axis];
    for (let index = axis; index < coordinates.length; index += 3) {
      positions[index] = coordinates[index] - offset;
      if (positions[index] + offset !== coordinates[index]) lossless = false;
    }
  }
  if (lossless) return { ...common, origin, positions };
  const exactPositions = coordinates instanceof Float64Array ? coordinates : Float64Array.from(coordinates);
  return { ...common, origin, positions, exactPositions };
}

/** Zero for a cloud near zero. Otherwise the median point of a sample, which a few stray points cannot move. */
function chooseOrigin(coordinates: Float32Array | Float64Array): Vec3 {
  const count = coordinates.length / 3;
  const sampleSize = Math.min(count, 255);
  if (sampleSize === 0) return [0, 0, 0];
  const sorted = [0, 1, 2].map((axis) =>
    Float64Array.from(
      { length: sampleSize },
      (_, i) => coordinates[3 * Math.floor((i * count) / sampleSize) + axis],
    ).sort(),
  );
  const margin = Math.floor(sampleSize / 20);
  const size = Math.max(...sorted.map((values) => values[sampleSize - 1 - margin] - values[margin]));
  const [x, y, z] = sorted.map((values) => values[sampleSize >> 1]);
  return Math.hypot(x, y, z) <= NEAR_ORIGIN_IN_SIZES * size ? [0, 0, 0] : [x, y, z];
}

/** A point's coordinates as its file gives them. */
export function pointAt(cloud: Cloud, index: number): Vec3 {
  const { exactPositions, positions, origin } = cloud;
  const at = 3 * index;
  return exactPositions
    ? [exactPositions[at], exactPositions[at + 1], exactPositions[at + 2]]
    : [origin[0] + positions[at], origin[1] + positions[at + 1], origin[2] + positions[at + 2]];
}

/** Every point's coordinates as its file gives them. The array may be the cloud's own: do not change it. */
export function fileCoordinates(cloud: Cloud): Float32Array | Float64Array {
  const { exactPositions, positions, origin } = cloud;
  if (exactPositions) return exactPositions;
  if (origin.every((value) => value === 0)) return positions;
  return new Float64Array(positions).map((value, index) => value + origin[index % 3]);
}

export function withoutExactPositions({ exactPositions: _, ...cloud }: Cloud): Cloud {
  return cloud;
}

/** Without what a job on its shape would not read, but which would be copied to the workers all the same. */
export function shapeOf(cloud: Cloud): Cloud {
  return { ...withoutExactPositions(cloud), fields: [] };
}

/** The box around x, y, z triples. */
export function boundsOf(coordinates: Float32Array | Float64Array): Bounds {
  let minX = Infinity;
  let minY = Infinity;
  let minZ = Infinity;
  let maxX = -Infinity;
  let maxY = -Infinity;
  let maxZ = -Infinity;
  for (let at = 0; at < coordinates.length; at += 3) {
    const x = coordinates[at];
    const y = coordinates[at + 1];
    const z = coordinates[at + 2];
    if (x < minX) minX = x;
    if (x > maxX) maxX = x;
    if (y < minY) minY = y;
    if (y > maxY) maxY = y;
    if (z < minZ) minZ = z;
    if (z > maxZ) maxZ = z;
  }
  return { min: [minX, minY, minZ], max: [maxX, maxY, maxZ] };
}

/** The mean of x, y, z triples. */
export function centroidOf(coordinates: Float32Array | Float64Array): Vec3 {
  let x = 0;
  let y = 0;
  let z = 0;
  for (let at = 0; at < coordinates.length; at += 3) {
    x += coordinates[at];
    y += coordinates[at + 1];
    z += coordinates[at + 2];
  }
  const count = coordinates.length / 3;
  return [x / count, y / count, z / count];
}

/** One of the x, y, z triples. */
export function vectorAt(values: Float32Array | Float64Array, index: number): Vec3 {
  return [values[3 * index], values[3 * index + 1], values[3 * index + 2]];
}

export function add(a: Vec3, b: Vec3): Vec3 {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function subtract(a: Vec3, b: Vec3): Vec3 {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

export function scale(a: Vec3, factor: number): Vec3 {
  return [a[0] * factor, a[1] * factor, a[2] * factor];
}

export function normalized(vector: Vec3): Vec3 {
  return scale(vector, 1 / Math.hypot(...vector));
}

export function dot(a: readonly number[], b: readonly number[]): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: readonly number[], b: readonly number[]): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function distance(a: Vec3, b: Vec3): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

/** Finds a field whatever its letter case. */
export function findField(cloud: Cloud, name: string): Field | undefined {
  return cloud.fields.find((field) => field.name.toLowerCase() === name);
}

/** From one of the x, y, z triples to a point. */
export function squaredDistanceTo(positions: Float32Array, index: number, center: Vec3): number {
  const dx = positions[3 * index] - center[0];
  const dy = positions[3 * index + 1] - center[1];
  const dz = positions[3 * index + 2] - center[2];
  return dx * dx + dy * dy + dz * dz;
}

/** Between two x, y, z triples, each given by its array and its index. */
export function squaredDistanceBetween(
  firsts: Float32Array,
  first: number,
  seconds: Float32Array,
  second: number,
): number {
  const dx = firsts[3 * first] - seconds[3 * second];
  const dy = firsts[3 * first + 1] - seconds[3 * second + 1];
  const dz = firsts[3 * first + 2] - seconds[3 * second + 2];
  return dx * dx + dy * dy + dz * dz;
}

/** The root of the mean squared distance from x, y, z triples to a point. */
export function rmsRadius(points: Float32Array, center: Vec3): number {
  let sum = 0;
  for (let point = 0; 3 * point < points.length; point++) sum += squaredDistanceTo(points, point, center);
  return Math.sqrt((3 * sum) / points.length);
}
