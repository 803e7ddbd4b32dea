import { create } from "zustand";
import { spreadIndices } from "../../core/arrays.ts";
import type { Axis } from "../../core/cloud/cloud.ts";
import { showOnly, useWorkspace, type Workspace } from "../workspace.ts";

export type Screen = "objects" | "comparison" | "evaluation";

/** How the evidence is drawn over the scene. */
export type Evidence = "strength" | "signs" | "slice" | "none";

/** What the Detect tab shows. It is stored with the workspace, and none of it changes a result. */
export interface DetectDisplay {
  readonly screen: Screen;
  readonly evidence: Evidence;
  readonly sliceAxis: Axis;
  /** Where the slice cuts its axis, in one scene's coordinates. Null: through the peak that is looked at. */
  readonly slicePlace: { readonly sceneId: string; readonly axis: Axis; readonly at: number } | null;
  /** What is drawn over the selected peak's points. Without a pose, the voters stand in for the example. */
  readonly overPoints: "none" | "voters" | "example";
}

export const useDetectDisplay = create<DetectDisplay>(() => ({
  screen: "objects",
  evidence: "strength",
  sliceAxis: "z",
  slicePlace: null,
  overPoints: "example",
}));

/** More clouds than this are too small to tell apart. */
const MOST_SHOWN = 48;

export function showScreen(screen: Screen): void {
  useDetectDisplay.setState({ screen });
}

/** An evaluation shows its own clouds, so the other screens bring the scene back. */
export function switchScreen(screen: Screen): void {
  const { sceneId, evaluation } = useWorkspace.getState();
  showScreen(screen);
  if (screen === "evaluation" && evaluation) showSome(evaluation.clouds.map(({ id }) => id));
  else if (sceneId !== null) showOnly([sceneId]);
}

/** Shows clouds alone, or of too many an even sample. */
export function showSome(ids: readonly string[]): void {
  showOnly(sampleOf(ids));
}

export function sampleOf(ids: readonly string[]): string[] {
  return Array.from(spreadIndices(ids.length, MOST_SHOWN), (index) => ids[index]);
}

/** Those that have something to show. */
export function offeredScreens({ sceneId, modelId, comparison, evaluation }: Workspace): Screen[] {
  const offers = [
    sceneId !== null && modelId !== null && "objects",
    comparison?.sceneId === sceneId && "comparison",
    evaluation !== null && "evaluation",
  ] as const;
  return offers.filter((screen) => screen !== false);
}

export function useScreen(): Screen {
  const wanted = useDetectDisplay(({ screen }) => screen);
  return useWorkspace((workspace) => {
    const offered = offeredScreens(workspace);
    return offered.includes(wanted) ? wanted : (offered[0] ?? "objects");
  });
}
