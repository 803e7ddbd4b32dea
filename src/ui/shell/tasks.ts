import type { ComponentType } from "react";
import { openDetectionExample } from "../../state/open-files.ts";
import type { Workspace } from "../../state/workspace.ts";
import { DetectPanel } from "../detect/detect-panel.tsx";
import { DetectResults, hasDetectResults } from "../detect/detect-results.tsx";

export interface Task {
  readonly title: string;
  /** Its numbered flow, in its tab. */
  readonly Panel: ComponentType;
  /** Its table and plots, under the viewer. */
  readonly Results: ComponentType;
  readonly hasResults: (workspace: Workspace) => boolean;
  /** Offered on the empty screen. One click must end in a visible result. */
  readonly example: { readonly title: string; readonly description: string; readonly open: () => void };
}

export const TASKS: readonly Task[] = [
  {
    title: "Detect",
    Panel: DetectPanel,
    Results: DetectResults,
    hasResults: hasDetectResults,
    example: {
      title: "find objects in a scene",
      description: "Trains on generated shapes, then finds them in a new cloud.",
      open: openDetectionExample,
    },
  },
];
