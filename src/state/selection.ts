import { create } from "zustand";
import { showScreen, useDetectDisplay } from "./detect/display.ts";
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
  /** An index into the peaks. */
  readonly peak: number | null;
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

export function selectInScene(selection: Partial<Selection>): void {
  const scene = activeScene(useWorkspace.getState());
  if (scene && !scene.visible) showOnly([scene.id]);
  if (useDetectDisplay.getState().screen === "evaluation") showScreen("objects");
  useSelection.setState(selection);
}

export function selectClass(classIndex: number | null): void {
  selectInScene({ classIndex, peak: null });
}

export function selectPeak(peak: number | null): void {
  const classIndex = activeSearch(useWorkspace.getState())?.result.peaks[peak ?? -1]?.classIndex;
  selectInScene(classIndex === undefined ? { peak: null } : { peak, classIndex });
}

export function hideVotesBelow(leastStrength: number): void {
  selectInScene({ leastStrength });
}

export function selectPoint(point: PointId | null): void {
  useSelection.setState({ point });
}

/** Lets go of the peak, or else of the class. */
export function widenSelection(): void {
  useSelection.setState(({ peak }) => (peak === null ? WHOLE_RESULT : { peak: null }));
}
