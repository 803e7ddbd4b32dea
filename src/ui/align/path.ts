import type { Vec3 } from "../../core/cloud/cloud.ts";
import type { Pose } from "../../core/cloud/pose.ts";
import { interpolate, poseDifference } from "../../core/cloud/rigid.ts";

/** The way that a cloud takes through some poses. */
export interface Path {
  readonly poses: readonly Pose[];
  /** When each pose is reached, rising from 0 to 1. */
  readonly times: readonly number[];
  readonly center: Vec3;
}

/** A step's time goes by the square root of its size, so that neither a first leap nor the last touches flash by. */
export function createPath(poses: readonly Pose[], center: Vec3, radius: number): Path {
  let elapsed = 0;
  const ends = poses.map((pose, index) => {
    const { degrees, distance } = poseDifference(pose, poses[Math.max(0, index - 1)], center);
    elapsed += index > 0 ? Math.sqrt(distance + (radius * degrees * Math.PI) / 180) : 0;
    return elapsed;
  });
  return { poses, times: ends.map((end) => (elapsed > 0 ? end / elapsed : 0)), center };
}

/** The index of the pose that the cloud is at, or on its way to. */
export function stepAt({ times }: Path, time: number): number {
  const step = times.findIndex((reached) => reached >= time);
  return step < 0 || time >= 1 ? times.length - 1 : step;
}

export function poseAt(path: Path, time: number): Pose {
  const { poses, times, center } = path;
  const step = stepAt(path, time);
  if (step === 0 || time >= times[step]) return poses[step];
  return interpolate(poses[step - 1], poses[step], (time - times[step - 1]) / (times[step] - times[step - 1]), center);
}
