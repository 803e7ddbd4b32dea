import { create } from "zustand";
import { chooseTask, useTask } from "../task.ts";
import type { CloudEntry, Workspace } from "../workspace.ts";
import { NETWORK_KINDS, type NetworkKind } from "./learning.ts";

/** How the training panel is set. It takes the place of the task that its network is for. */
export interface TrainingPanel {
  readonly isOpen: boolean;
  readonly kind: NetworkKind;
  /** "scratch", "shipped", or the id of the weights to fine-tune. */
  readonly start: string;
  readonly untickedIds: readonly string[];
  /** Of the weights whose curve is shown. */
  readonly shownId: string | null;
}

export const useTrainingPanel = create<TrainingPanel>(() => ({
  isOpen: false,
  kind: "dcp-v2",
  start: "shipped",
  untickedIds: [],
  shownId: null,
}));

/** The training that is under way. Its weights are in the workspace from the end of its first epoch. */
export const useRun = create<{ readonly run: { readonly id: string; readonly kind: NetworkKind } | null }>(() => ({
  run: null,
}));

export function openTraining(kind: NetworkKind, settings: Partial<TrainingPanel> = {}): void {
  useTrainingPanel.setState({ ...settings, isOpen: true, kind });
  chooseTask(NETWORK_KINDS[kind].task);
}

export function closeTraining(): void {
  if (useTrainingPanel.getState().isOpen) useTrainingPanel.setState({ isOpen: false });
}

export function showsTraining({ isOpen, kind } = useTrainingPanel.getState(), task = useTask.getState()): boolean {
  return isOpen && NETWORK_KINDS[kind].task === task;
}

export function tickedShapes({ clouds }: Workspace, { untickedIds }: TrainingPanel): CloudEntry[] {
  const unticked = new Set(untickedIds);
  return clouds.filter(({ id }) => !unticked.has(id));
}
