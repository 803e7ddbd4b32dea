import { Matrix4, Vector3 } from "three";
import type { Cloud, Vec3 } from "../core/cloud/cloud.ts";
import { sampleLayers } from "./sample.ts";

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

/** A cloud that lies wholly in a cone along +Z from zero came from a depth camera, whose Y points down. */
export function guessUpDirection(cloud: Cloud): UpDirection {
  const inFrontOfCamera = sampleLayers([cloud]).every(({ x, y, z }) => z > Math.max(Math.abs(x), Math.abs(y)));
  return inFrontOfCamera ? "−Y" : "+Z";
}

/** The rotation whose columns are the screen's right, its top and the way towards the camera, in the first view. */
export function worldFromHomeView(direction: UpDirection): Matrix4 {
  const { up, home } = UP_DIRECTIONS[direction];
  return new Matrix4().lookAt(new Vector3(...home), new Vector3(), new Vector3(...up));
}
