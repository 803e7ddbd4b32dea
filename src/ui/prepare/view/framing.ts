import { distance } from "../../../core/cloud/cloud.ts";
import { type Pose, transformPoint } from "../../../core/cloud/pose.ts";
import { IDENTITY } from "../../../core/cloud/rigid.ts";
import { countPoints } from "../../../state/prepare/replace.ts";
import type { CloudEntry } from "../../../state/workspace.ts";
import { cornersOf, middleOf } from "../../shared/box/box.ts";
import { boundsAround } from "../use-chosen.ts";

/** What grows or shrinks by more than this no longer suits the camera. */
const LARGEST_CHANGE_OF_SIZE = 4;

export interface Extent {
  readonly clouds: number;
  readonly points: number;
  readonly center: ReturnType<typeof middleOf>;
  readonly radius: number;
}

export function extentOf(entries: readonly CloudEntry[], poseOf: (entry: CloudEntry) => Pose | undefined): Extent {
  const bounds = boundsAround(
    entries.flatMap((entry) =>
      cornersOf(entry.info).map((corner) => transformPoint(poseOf(entry) ?? IDENTITY, corner)),
    ),
  );
  const radius = distance(bounds.min, bounds.max) / 2;
  return { clouds: entries.length, points: countPoints(entries), center: middleOf(bounds), radius };
}

/** Whether clouds have been moved, scaled or added so that the old view would miss them. Cropping them does not count. */
export function needsNewView(before: Extent, after: Extent): boolean {
  if (distance(before.center, after.center) > before.radius + after.radius) return true;
  const change = Math.max(before.radius / after.radius, after.radius / before.radius);
  return change > LARGEST_CHANGE_OF_SIZE && (before.points === after.points || after.clouds > before.clouds);
}
