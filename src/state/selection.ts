import { create } from "zustand";
import type { Peak } from "../core/detection/types.ts";
import { activeScene, activeSearch, findCloud, showOnly, useWorkspace } from "./workspace.ts";

/** What the 3D view, the table and the plots single out. They are linked by sharing this. */
export interface Selection {
  /** The class whose votes are shown, as an index into the searching model's classes. Null shows all. */
  readonly classIndex: number | null;
  readonly peak: Peak | null;
  /** Votes weaker than this are hidden. */
  readonly leastStrength: number;
  readonly point: { readonly cloudId: string; readonly index: number } | null;
}

const WHOLE_RESULT = { classIndex: null, peak: null, leastStrength: 0 };

export const useSelection = create<Selection>(() => ({ ...WHOLE_RESULT, point: null }));

useWorkspace.subscribe((workspace, before) => {
  if (activeSearch(workspace) !== activeSearch(before)) useSelection.setState(WHOLE_RESULT);
  const { point } = useSelection.getState();
  if (point && !findCloud(workspace, point.cloudId)?.visible) useSelection.setState({ point: null });
});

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

/** Lets go of the narrowest thing that is selected. */
export function widenSelection(): void {
  useSelection.setState(({ point, peak }) => (point ? { point: null } : peak ? { peak: null } : WHOLE_RESULT));
}
