import type { ComponentType } from "react";
import { openAlignmentExample } from "../../state/align/choose.ts";
import { stepBack } from "../../state/align/display.ts";
import { hasAlignResults } from "../../state/align/pair.ts";
import { hasCompleteResults } from "../../state/complete/chosen.ts";
import { openCompletionExample } from "../../state/complete/complete.ts";
import { stepBackInComplete } from "../../state/complete/display.ts";
import { openDiscoveryExample } from "../../state/discover/discover.ts";
import { widenDisplay } from "../../state/discover/display.ts";
import { closeTraining, showsTraining, useTrainingPanel } from "../../state/learning/panel.ts";
import { openDetectionExample } from "../../state/open-files.ts";
import { clearDrafts } from "../../state/prepare/drafts.ts";
import { openPreparationExample } from "../../state/prepare/outliers.ts";
import type { PointId } from "../../state/selection.ts";
import { type TaskName, useTask } from "../../state/task.ts";
import { holdsOnlyExample, isEmptyWorkspace, type Workspace } from "../../state/workspace.ts";
import { PointDistance } from "../align/results/point-distance.tsx";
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
const loadAlign = (): Promise<typeof import("../align/tab.ts")> => import("../align/tab.ts");
const loadComplete = (): Promise<typeof import("../complete/tab.ts")> => import("../complete/tab.ts");
const loadTraining = (): Promise<typeof import("../learning/tab.ts")> => import("../learning/tab.ts");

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
    Panel: whenNeeded(async () => (await loadAlign()).AlignPanel),
    List: whenNeeded(async () => (await loadAlign()).ScanList),
    View: whenNeeded(async () => (await loadAlign()).AlignView),
    Results: whenNeeded(async () => (await loadAlign()).AlignResults),
    hasResults: hasAlignResults,
    PointDetails: PointDistance,
    dropHint: () => "Drop scans to align, a matrix or weights",
    stepBack,
    example: {
      title: "align two scans",
      description: "Scans a generated room twice, then brings the scans together.",
      open: openAlignmentExample,
    },
  },
  complete: {
    name: "complete",
    title: "Complete",
    Panel: whenNeeded(async () => (await loadComplete()).CompletePanel),
    List: whenNeeded(async () => (await loadComplete()).CloudList),
    View: whenNeeded(async () => (await loadComplete()).CompleteView),
    Results: whenNeeded(async () => (await loadComplete()).CompleteResults),
    hasResults: hasCompleteResults,
    PointDetails: Nothing,
    dropHint: ({ completions }) =>
      completions.mode === "classify" ? "Drop whole shapes to classify" : "Drop a scan of one object to complete it",
    stepBack: stepBackInComplete,
    example: {
      title: "complete a one-sided scan",
      description: "Scans a generated chair from one side, then names it and fills in the rest.",
      open: openCompletionExample,
    },
  },
};

/** What the training panel puts in the place of its task's own parts. */
const TRAINING: Omit<Task, "name" | "title" | "example"> = {
  Panel: whenNeeded(async () => (await loadTraining()).TrainingPanel),
  List: whenNeeded(async () => (await loadTraining()).ShapeList),
  View: whenNeeded(async () => (await loadTraining()).ShapesView),
  Results: whenNeeded(async () => (await loadTraining()).TrainingResults),
  hasResults: (workspace) => !isEmptyWorkspace(workspace),
  PointDetails: Nothing,
  dropHint: () => "Drop shapes to train on, or weights to start from",
  stepBack: closeTraining,
};

export function openTask(): Task {
  const task = TASKS[useTask.getState()];
  return showsTraining() ? { ...task, ...TRAINING } : task;
}

export function useOpenTask(): Task {
  const name = useTask();
  useTrainingPanel((panel) => showsTraining(panel, name));
  return openTask();
}
