import { create } from "zustand";
import type { Pose } from "../../core/cloud/pose.ts";
import { METHOD_NAMES, type MethodName } from "../../core/registration/method-names.ts";
import type { PointPairFit } from "../../core/registration/point-pairs.ts";
import type { MatchExplanation, RegistrationUpdate, Slide } from "../../core/registration/types.ts";
import { useWorkspace } from "../workspace.ts";
import type { Alignment, PairWork } from "./alignments.ts";
import { activePair, type PairIds } from "./pair.ts";

/** `pose` is the source's while the user moves it. */
export interface MoveScreen extends Pick<Slide, "kind"> {
  readonly name: "move";
  readonly pose: Pose;
}

/** What DCP sees in the pair. */
export interface InsideScreen {
  readonly name: "inside";
  readonly method: "dcp-v1" | "dcp-v2";
  /** Their name. Undefined for the shipped ones. */
  readonly weights: string | undefined;
  readonly explanation: MatchExplanation;
  /** The source's keypoint whose soft match is shown. */
  readonly keypoint: number | null;
}

/** What the viewer and the panel under it are given over to. */
export type Screen = { readonly name: "result" | "compare" | "pick" } | MoveScreen | InsideScreen;

/** How the Align task's work is looked at, and what is under way. None of it is kept. */
export interface Display {
  readonly screen: Screen;
  /** The running method's pose so far. */
  readonly live: (Partial<RegistrationUpdate> & PairIds & { readonly method: MethodName }) | null;
  /** From the first of the result's steps (0) to the last (1). */
  readonly progress: number;
  /** Whether `progress` is advancing by itself. */
  readonly replaying: boolean;
  readonly showsMatches: boolean;
  readonly showsDistances: boolean;
  readonly showsAlternative: boolean;
  /** The top of the heat map's scale is doubled this many times. */
  readonly rangeDoublings: number;
  readonly hiddenIds: readonly string[];
  /** The pose that some picks give, or why they give none. */
  readonly fit: { readonly picks: PairWork["picks"]; readonly outcome: PointPairFit | string } | null;
  readonly comparedMethods: readonly MethodName[];
  /** The scans that a row of the merge's tables singles out. */
  readonly singledOut: { readonly table: string; readonly row: number; readonly scans: readonly number[] } | null;
}

export const RESULT_SCREEN: Screen = { name: "result" };

const NEW_RESULT = { progress: 1, replaying: false, showsAlternative: false, showsMatches: false, rangeDoublings: 0 };

export const useDisplay = create<Display>(() => ({
  ...NEW_RESULT,
  screen: RESULT_SCREEN,
  live: null,
  showsDistances: false,
  hiddenIds: [],
  fit: null,
  comparedMethods: METHOD_NAMES,
  singledOut: null,
}));

/** A method that has failed leaves the source where it was. Its best try shows only when asked for. */
export function firstProgress({ verdict, run }: Alignment): number {
  return verdict === "failed" && run ? 0 : 1;
}

useWorkspace.subscribe((workspace, before) => {
  const [now, then] = [workspace.alignments, before.alignments];
  if (now.sourceId !== then.sourceId || now.targetId !== then.targetId || now.mode !== then.mode) {
    useDisplay.setState({ screen: RESULT_SCREEN, hiddenIds: [], showsDistances: false });
  }
  const result = activePair(workspace)?.result;
  if (result?.steps !== activePair(before)?.result?.steps) {
    useDisplay.setState({ ...NEW_RESULT, progress: result ? firstProgress(result) : 1 });
  }
  if (now.merge !== then.merge) useDisplay.setState({ singledOut: null });
});

export function showScreen(screen: Screen): void {
  useDisplay.setState({ screen });
}

export function toggled<Item>(items: readonly Item[], item: Item): Item[] {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}

export function toggleHidden(cloudId: string): void {
  useDisplay.setState(({ hiddenIds }) => ({ hiddenIds: toggled(hiddenIds, cloudId) }));
}

/** Closes a tool, or lets go of what is singled out. */
export function stepBack(): void {
  const { screen } = useDisplay.getState();
  if (screen.name === "inside" && screen.keypoint !== null) showScreen({ ...screen, keypoint: null });
  else useDisplay.setState({ screen: RESULT_SCREEN, singledOut: null, showsAlternative: false });
}
