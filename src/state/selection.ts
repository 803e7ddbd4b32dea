import { create } from "zustand";
import type { Peak } from "../core/detection/types.ts";
import { useTask } from "./task.ts";
import { activeScene, activeSearch, findCloud, showOnly, useWorkspace } from "./workspace.ts";

export interface PointId {
  readonly cloudId: string;
  readonly index: number;
}

/** What the 3D view, the table and the plots single out. They are linked by sharing this. */
export interface Selection {
  /** The class whose votes are shown, as an index into the searching model's classes. Null shows all. */
  readonly classIndex: number | null;
  readonly peak: Peak | null;
  /** Votes weaker than this are hidden. */
  readonly leastStrength: number;
  readonly point: PointId | null;
}

const WHOLE_RESULT = { classIndex: null, peak: null, leastStrength: 0 };

export const useSelection = create<Selection>(() => ({ ...WHOLE_RESULT, point: null }));

useWorkspace.subscribe((workspace, before) => {
  if (activeSearch(workspace) !== activeSearch(before)) useSelection.setState(WHOLE_RESULT);
  const { point } = useSelection.getState();
  if (point && !findCloud(workspace, point.cloudId)?.visible) selectPoint(null);
});

useTask.subscribe(() => selectPoint(null));

function selectInScene(selection: Partial<Selection>): void {
  const scene = activeScene(useWorkspace.getState());
  if (scene && !scene.visible) showOnly([scene.id]);
  useSelection.setState(selection);
}

export function selectClass(classIndex: number | null): void {
  selectInScene({ classIndex, peak: null });
}

export function selectPeak(peak: Peak | null): void {
  selectInScene(peak ? { peak, classIndex: peak.classIndex } : { peak });
}

export function hideVotesBelow(leastStrength: number): void {
  selectInScene({ leastStrength });
}

export function selectPoint(point: PointId | null): void {
  useSelection.setState({ point });
}

/** Lets go of the peak, or else of the class. */
export function widenSelection(): void {
  useSelection.setState(({ peak }) => (peak ? { peak: null } : WHOLE_RESULT));
}
