import type { ComponentType } from "react";
import { openAlignmentExample } from "../../state/align/choose.ts";
import { stepBack } from "../../state/align/display.ts";
import { openDiscoveryExample } from "../../state/discover/discover.ts";
import { widenDisplay } from "../../state/discover/display.ts";
import { openDetectionExample } from "../../state/open-files.ts";
import { clearDrafts } from "../../state/prepare/drafts.ts";
import { openPreparationExample } from "../../state/prepare/outliers.ts";
import type { PointId } from "../../state/selection.ts";
import { type TaskName, useTask } from "../../state/task.ts";
import { holdsOnlyExample, type Workspace } from "../../state/workspace.ts";
import { AlignResults, hasAlignResults } from "../align/results/align-results.tsx";
import { PointDistance } from "../align/results/point-distance.tsx";
import { ScanList } from "../align/scan-list.tsx";
import { stepBackInDetect } from "../detect/flow.ts";
import { DetectPanel } from "../detect/panel/detect-panel.tsx";
import { PointVotes } from "../detect/point-votes.tsx";
import { DetectResults, hasDetectResults } from "../detect/results/detect-results.tsx";
import { DetectView } from "../detect/view/detect-view.tsx";
import { Library } from "../library/library.tsx";
import { Nothing, whenNeeded } from "../shared/when-needed.ts";

export interface Task {
  readonly name: TaskName;
  readonly title: string;
  /** Its numbered flow or its tools, in its tab. */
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

const loadPrepare = (): Promise<typeof import("../prepare/tab.ts")> => import("../prepare/tab.ts");
const loadDiscover = (): Promise<typeof import("../discover/tab.ts")> => import("../discover/tab.ts");

export const TASKS: Readonly<Record<TaskName, Task>> = {
  prepare: {
    name: "prepare",
    title: "Prepare",
    Panel: whenNeeded(async () => (await loadPrepare()).PreparePanel),
    List: whenNeeded(async () => (await loadPrepare()).CloudList),
    View: whenNeeded(async () => (await loadPrepare()).PrepareView),
    Results: Nothing,
    hasResults: () => false,
    PointDetails: whenNeeded(async () => (await loadPrepare()).InspectLink) as ComponentType<PointId>,
    dropHint: () => "Drop clouds to prepare",
    stepBack: clearDrafts,
    example: {
      title: "clean a noisy scan",
      description: "Scans a generated room, then removes its stray points.",
      open: openPreparationExample,
    },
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
    stepBack: stepBackInDetect,
    example: {
      title: "find objects in a scene",
      description: "Trains on generated shapes, then finds them in a new cloud.",
      open: openDetectionExample,
    },
  },
  discover: {
    name: "discover",
    title: "Discover",
    Panel: whenNeeded(async () => (await loadDiscover()).DiscoverPanel),
    List: whenNeeded(async () => (await loadDiscover()).ScanList),
    View: whenNeeded(async () => (await loadDiscover()).DiscoverView),
    Results: whenNeeded(async () => (await loadDiscover()).DiscoverResults),
    // Already before there is a result, so that the viewer keeps its size when it comes.
    hasResults: ({ clouds }) => clouds.length > 0,
    PointDetails: Nothing,
    dropHint: () => "Drop scans to discover their classes, or saved classes",
    stepBack: widenDisplay,
    example: {
      title: "discover classes in a room",
      description: "Scans a generated room, then sorts its objects into classes.",
      open: openDiscoveryExample,
    },
  },
  align: {
    name: "align",
    title: "Align",
    Panel: whenNeeded(async () => (await import("../align/panel/align-panel.tsx")).AlignPanel),
    List: ScanList,
    View: whenNeeded(async () => (await import("../align/view/align-view.tsx")).AlignView),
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
