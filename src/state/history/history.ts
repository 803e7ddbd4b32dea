import { create } from "zustand";
import { bytesHeld } from "../../core/project/plain-data.ts";
import { type Action, currentAction, type RunningWork, runningWork } from "./action.ts";
import { isEdit, revertSnapshot } from "./aside.ts";
import { describeEdit } from "./names.ts";
import { applySnapshot, currentSnapshot, onSnapshotChange, type Snapshot } from "./snapshot.ts";

/** Of the memory that only the history holds. */
export const HISTORY_BYTES = 500_000_000;
/** Keeps the counting of those bytes brief. */
export const MOST_STEPS = 100;
const GRADUAL_PAUSE_MS = 2000;

interface Step {
  readonly name: string;
  readonly from: Snapshot;
  readonly to: Snapshot;
  readonly action?: Action;
  readonly gradualKey?: string;
  readonly time?: number;
}

interface History {
  /** Each list ends with the step that is taken next. */
  readonly past: readonly Step[];
  readonly future: readonly Step[];
  /** Tells what Undo or Redo has just done. */
  readonly notice: { readonly text: string } | null;
}

export const useHistory = create<History>(() => ({ past: [], future: [], notice: null }));

let isTravelling = false;

onSnapshotChange((to, from) => {
  if (isTravelling) return;
  const action = currentAction();
  const { past } = useHistory.getState();
  const last = past.at(-1);
  if (to.lineage === from.lineage && !isEdit(from.workspace, to.workspace, action.choosesScene)) {
    if (last?.action === action) useHistory.setState({ past: past.with(-1, { ...last, to }) });
    return;
  }
  const { name, gradualKey } = action.name ? { name: action.name } : describeEdit(from.workspace, to.workspace);
  action.name = name;
  const step = { name, from, to, action, gradualKey, time: performance.now() };
  const steps = last && continues(step, last) ? past.with(-1, { ...step, from: last.from }) : [...past, step];
  useHistory.setState({ past: withinBounds(steps, to), future: [] });
});

function continues({ action, gradualKey, time = 0 }: Step, last: Step): boolean {
  const followsClosely = time - (last.time ?? -Infinity) < GRADUAL_PAUSE_MS;
  return action === last.action || (gradualKey !== undefined && gradualKey === last.gradualKey && followsClosely);
}

/** The latest steps that fit, and the very latest whatever its size. Undo and Redo add no memory, so only edits trim. */
function withinBounds(steps: readonly Step[], present: Snapshot): readonly Step[] {
  const counted = new Set<object>();
  bytesHeld(present, counted);
  let bytes = 0;
  const lastDropped = steps.findLastIndex(({ from, to }, index) => {
    bytes += bytesHeld(from, counted) + bytesHeld(to, counted);
    return index < steps.length - 1 && bytes > HISTORY_BYTES;
  });
  return steps.slice(lastDropped + 1).slice(-MOST_STEPS);
}

/** Running work is the user's latest action, unless an edit has been made meanwhile. */
function workToUndo(): RunningWork | undefined {
  const work = runningWork();
  const isLatest = useHistory.getState().past.at(-1)?.action?.during !== work;
  return isLatest && work?.action.name !== undefined ? work : undefined;
}

/** The name of what Undo would take back. */
export function nextUndo(): string | undefined {
  return workToUndo()?.action.name ?? useHistory.getState().past.at(-1)?.name;
}

/** The name of what Redo would do again. */
export function nextRedo(): string | undefined {
  return useHistory.getState().future.at(-1)?.name;
}

/** Running work counts on the workspace that it began with, so nothing is redone under it. */
export function redoMustWait(): boolean {
  return runningWork()?.action.name !== undefined;
}

/** Takes back the latest step. Running work is stopped, and what it has changed so far is taken back. */
export function undo(): void {
  const work = workToUndo();
  if (!work) {
    travel("past", "future", "Undone");
    return;
  }
  work.onEnd = () => {
    if (useHistory.getState().past.at(-1)?.action === work.action) travel("past", "future", "Undone");
    else useHistory.setState({ notice: { text: `Stopped: ${work.action.name}` } });
  };
  work.cancel();
}

export function redo(): void {
  if (!redoMustWait()) travel("future", "past", "Redone");
}

function travel(source: "past" | "future", destination: "past" | "future", verb: string): void {
  const history = useHistory.getState();
  const step = history[source].at(-1);
  if (!step) return;
  const now = currentSnapshot();
  isTravelling = true;
  try {
    applySnapshot(revertSnapshot({ ...step, now }));
  } finally {
    isTravelling = false;
  }
  useHistory.setState({
    [source]: history[source].slice(0, -1),
    [destination]: [...history[destination], { name: step.name, from: now, to: currentSnapshot() }],
    notice: { text: `${verb}: ${step.name}` },
  });
}

export function forgetHistory(): void {
  useHistory.setState(useHistory.getInitialState());
}
