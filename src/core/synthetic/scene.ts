import type { Vec3 } from "../cloud/cloud.ts";
import type { Pose } from "../cloud/pose.ts";
import { compose, rotation, translation } from "../cloud/rigid.ts";
import type { Color } from "./color.ts";
import type { Solid } from "./solids.ts";

/** A thing that can be scanned: solids in a frame of their own, and where that frame is. */
export interface SceneObject {
  readonly solids: readonly Solid[];
  readonly worldFromObject: Pose;
  readonly color: Color;
  /** Its class, from 1. The scan of a scene with such objects says which class and object each point is of. */
  readonly label?: number;
}

/** The pose of something level at `position`, turned left by `heading` radians. */
export function standingAt(position: Vec3, heading: number): Pose {
  return compose(translation(position), rotation([0, 0, heading]));
}
