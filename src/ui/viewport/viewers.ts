import type { Vec3 } from "../../core/cloud/cloud.ts";
import { useActivity } from "../../state/activity.ts";
import type { Viewer } from "../../viewer/viewer.ts";

/** The viewers on the page, for commands that are given elsewhere. */
export const viewers = new Set<Viewer>();

/** The first goes last, since it leads any that are linked. */
export function frameEverything(): void {
  for (const viewer of [...viewers].reverse()) viewer.frame();
}

/** The renderer is a large part of the app, which the empty screen does without. */
export async function loadViewer(): Promise<typeof Viewer> {
  return (await import("../../viewer/viewer.ts")).Viewer;
}

// It loads while the first file is read. If that fails, the view tries again and reports it.
const stopWaiting = useActivity.subscribe(({ activity }) => {
  if (!activity?.stage) return;
  stopWaiting();
  loadViewer().catch(() => {});
});

/** Of the first view, in the files' coordinates. */
export function cameraPosition(): Vec3 | undefined {
  return [...viewers].at(0)?.rig.eye;
}
