import { Matrix4, Vector3 } from "three";
import type { Cloud, Vec3 } from "../core/cloud/cloud.ts";
import { bulkRange, sampleLayers } from "./sample.ts";

/** For each way up: its vector, and where the camera first stands as seen from the data. */
export const UP_DIRECTIONS = {
  "+Z": { up: [0, 0, 1], home: [1, -0.75, 0.55] },
  "−Z": { up: [0, 0, -1], home: [1, 0.75, -0.55] },
  "+Y": { up: [0, 1, 0], home: [0.45, 0.35, 1] },
  // A depth camera's frame: start almost where the sensor stood, since nothing was seen from elsewhere.
  "−Y": { up: [0, -1, 0], home: [0.1, -0.12, -1] },
  "+X": { up: [1, 0, 0], home: [0.35, 0.45, 1] },
  "−X": { up: [-1, 0, 0], home: [-0.35, 0.45, 1] },
} as const satisfies Record<string, { up: Vec3; home: Vec3 }>;

export type UpDirection = keyof typeof UP_DIRECTIONS;

/** Of a depth camera's points, those that may lie over 45° from its axis, as when it swept while recording. */
const WIDE_SHARE = 0.15;
/** A depth camera sees nothing nearer than this share of its range. A thing that stands on z = 0 does have such points. */
const BLIND_SHARE = 0.1;

/** A cloud that lies in a cone along +Z, away from zero, came from a depth camera, whose Y points down. */
export function guessUpDirection(cloud: Cloud): UpDirection {
  const points = sampleLayers([cloud]);
  const [nearest, furthest] = bulkRange(points.map(({ z }) => z));
  const wide = points.filter(({ x, y, z }) => z <= Math.max(Math.abs(x), Math.abs(y)));
  const inFrontOfCamera =
    wide.length === 0 || (wide.length < WIDE_SHARE * points.length && nearest > BLIND_SHARE * furthest);
  return inFrontOfCamera ? "−Y" : "+Z";
}

/** The rotation whose columns are the screen's right, its top and the way towards the camera, in the first view. */
export function worldFromHomeView(direction: UpDirection): Matrix4 {
  const { up, home } = UP_DIRECTIONS[direction];
  return new Matrix4().lookAt(new Vector3(...home), new Vector3(), new Vector3(...up));
}
