import { useMemo } from "react";
import { distance } from "../../../core/cloud/cloud.ts";
import { type Pose, transformPoint } from "../../../core/cloud/pose.ts";
import { compose, IDENTITY, translation } from "../../../core/cloud/rigid.ts";
import { firstProgress } from "../../../state/align/display.ts";
import type { Pair } from "../../../state/align/pair.ts";
import { centerOf } from "../../../state/align/register.ts";
import { shiftBeside } from "../../../viewer/side-by-side.ts";
import type { UpDirection } from "../../../viewer/up-direction.ts";
import { radiusOf } from "../../viewport/look.ts";
import { createPath, type Path, poseAt } from "../path.ts";
import { useScanLook } from "./use-scans.tsx";

type Scans = Pick<Pair, "source" | "target">;

/** Clouds further apart than this many times their radii together would both show as specks. */
const FAR = 3;

export function isFarApart({ source, target }: Scans, pose: Pose): boolean {
  const apart = distance(transformPoint(pose, centerOf(source.cloud)), centerOf(target.cloud));
  return apart > FAR * (radiusOf(source) + radiusOf(target));
}

/** The shift that draws the source, at a pose, just beside the target. */
export function besideTarget({ source, target }: Scans, pose: Pose, up: UpDirection): Pose {
  return translation(shiftBeside({ ...source.cloud, pose }, target.cloud, up));
}

/** The pose itself, unless the two clouds could not be seen together. */
export function withinSight(scans: Scans, pose: Pose, up: UpDirection): Pose {
  return isFarApart(scans, pose) ? compose(besideTarget(scans, pose, up), pose) : pose;
}

/** Where the source is drawn from before to after, and where it rests. Without a result, it stays at its start. */
export function usePath({ source, target, start, result }: Pair): Path & { readonly resting: Pose } {
  const { up } = useScanLook(target).blank;
  const steps = result?.steps;
  const restingAt = result ? firstProgress(result) : 0;
  return useMemo(() => {
    const poses = (steps ?? [start ?? IDENTITY]).map((pose) => withinSight({ source, target }, pose, up));
    const path = createPath(poses, centerOf(source.cloud), radiusOf(source));
    return { ...path, resting: poseAt(path, restingAt) };
  }, [source, target, start, steps, restingAt, up]);
}
