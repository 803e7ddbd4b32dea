import { type Cloud, createCloud } from "../cloud/cloud.ts";
import { createRandom } from "../random.ts";
import { between } from "./between.ts";

export interface BackgroundOptions {
  /** The length of an edge. */
  readonly size: number;
  readonly points: number;
  readonly seed: number;
}

/** Uniform points on a square of the plane z = 0, centred on the origin. */
export function generatePlane(options: BackgroundOptions): Cloud {
  const coordinates = fillCube(options).map((value, at) => (at % 3 === 2 ? 0 : value));
  return createCloud("plane", coordinates);
}

/** Uniform points in a cube centred on the origin. */
export function generateNoise(options: BackgroundOptions): Cloud {
  return createCloud("noise", fillCube(options));
}

function fillCube({ size, points, seed }: BackgroundOptions): Float32Array {
  const random = createRandom(seed);
  return new Float32Array(3 * points).map(() => between(random, -size / 2, size / 2));
}
