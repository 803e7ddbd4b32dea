import { stopCutting, useCutting } from "../../state/detect/cutting.ts";
import { type Evidence, useDetectDisplay } from "../../state/detect/display.ts";
import { changeSinceTraining, isCurrent } from "../../state/detect/staleness.ts";
import type { OptionsByJob } from "../../state/options.ts";
import { selectInScene, widenSelection } from "../../state/selection.ts";
import { activeSearch, cloudsWithRole, type Workspace } from "../../state/workspace.ts";

export type FlowStep = "examples" | "train" | "scene" | "search" | "explore";

/** What the user should do next. Its button is the only primary one. */
export function nextStep(workspace: Workspace, options: OptionsByJob): FlowStep {
  const hasExamples = cloudsWithRole(workspace, "training").length > 0;
  if (workspace.modelId === null) return hasExamples ? "train" : "examples";
  if (hasExamples && changeSinceTraining(workspace, options)) return "train";
  if (workspace.sceneId === null) return "scene";
  return isCurrent(activeSearch(workspace), workspace, options) ? "explore" : "search";
}

export function stepBackInDetect(): void {
  if (useCutting.getState().isOpen) stopCutting();
  else widenSelection();
}

/** The scene comes back into view, so that the choice is seen. */
export function showEvidence(evidence: Evidence): void {
  useDetectDisplay.setState({ evidence });
  selectInScene({});
}
