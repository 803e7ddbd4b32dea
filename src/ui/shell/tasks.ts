import type { ComponentType } from "react";
import { openAlignmentExample } from "../../state/align/choose.ts";
import { stepBack } from "../../state/align/display.ts";
import { openDetectionExample } from "../../state/open-files.ts";
import { type PointId, widenSelection } from "../../state/selection.ts";
import { type TaskName, useTask } from "../../state/task.ts";
import { holdsOnlyExample, type Workspace } from "../../state/workspace.ts";
import { AlignPanel } from "../align/panel/align-panel.tsx";
import { AlignResults, hasAlignResults } from "../align/results/align-results.tsx";
import { PointDistance } from "../align/results/point-distance.tsx";
import { ScanList } from "../align/scan-list.tsx";
import { AlignView } from "../align/view/align-view.tsx";
import { DetectPanel } from "../detect/detect-panel.tsx";
import { DetectResults, hasDetectResults } from "../detect/detect-results.tsx";
import { DetectView } from "../detect/detect-view.tsx";
import { PointVotes } from "../detect/point-votes.tsx";
import { Library } from "../library/library.tsx";

export interface Task {
  readonly name: TaskName;
  readonly title: string;
  /** Its numbered flow, in its tab. */
  readonly Panel: ComponentType;
  /** The workspace as the task lists it, on the left. */
  readonly List: ComponentType;
  readonly View: ComponentType;
  /** Its table and plots, under the viewer. */
  readonly Results: ComponentType;
  readonly hasResults: (workspace: Workspace) => boolean;
  /** What it knows of the selected point. */
  readonly PointDetails: ComponentType<PointId>;
  /** Says what will become of files that are being dragged over the page. */
  readonly dropHint: (workspace: Workspace) => string;
  /** For Esc, when no point is selected. */
  readonly stepBack: () => void;
  /** Offered on the empty screen. One click must end in a visible result. */
  readonly example: { readonly title: string; readonly description: string; readonly open: () => void };
}

export const TASKS: Readonly<Record<TaskName, Task>> = {
  prepare: {
    name: "prepare",
    title: "Prepare",
    Panel: () => null,
    List: Library,
    View: DetectView,
    Results: () => null,
    hasResults: () => false,
    PointDetails: () => null,
    dropHint: () => "Drop clouds to prepare",
    stepBack: widenSelection,
    example: { title: "clean a noisy scan", description: "", open: openDetectionExample },
  },
  detect: {
    name: "detect",
    title: "Detect",
    Panel: DetectPanel,
    List: Library,
    View: DetectView,
    Results: DetectResults,
    hasResults: hasDetectResults,
    PointDetails: PointVotes,
    dropHint: (workspace) =>
      workspace.modelId !== null && !holdsOnlyExample(workspace)
        ? "Drop a cloud to search it"
        : "Drop clouds to train on, or a saved model",
    stepBack: widenSelection,
    example: {
      title: "find objects in a scene",
      description: "Trains on generated shapes, then finds them in a new cloud.",
      open: openDetectionExample,
    },
  },
  align: {
    name: "align",
    title: "Align",
    Panel: AlignPanel,
    List: ScanList,
    View: AlignView,
    Results: AlignResults,
    hasResults: hasAlignResults,
    PointDetails: PointDistance,
    dropHint: () => "Drop scans to align, or a matrix",
    stepBack,
    example: {
      title: "align two scans",
      description: "Scans a generated room twice, then brings the scans together.",
      open: openAlignmentExample,
    },
  },
};

export function useOpenTask(): Task {
  return TASKS[useTask()];
}
