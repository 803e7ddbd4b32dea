import { create } from "zustand";
import { type Completion, USUAL_THRESHOLD } from "../../core/completion/types.ts";
import type { OptionsByJob } from "../options.ts";
import { useWorkspace, type Workspace } from "../workspace.ts";
import { scannedOf } from "./chosen.ts";

/** How the Complete task's work is looked at, and what is under way. None of it is kept. */
export interface Display {
  readonly screen: "shape" | "alternatives" | "plan";
  readonly style: "cells" | "surface" | "points" | "whole";
  /** The running completion so far. */
  readonly live: { readonly scanId: string; readonly completion: Completion } | null;
  /** The alternative that is shown and exported. Null is their mean. */
  readonly alternative: number | null;
  /** An index into the plan's candidates. */
  readonly candidate: number;
  /** The sampled shape that is exported. */
  readonly sample: number;
  /** The class to sample, if the weights have it. */
  readonly className: string | null;
  /** Asked for when first needed. */
  readonly shippedClasses: readonly string[] | null;
}

export const useDisplay = create<Display>(() => ({
  screen: "shape",
  style: "cells",
  live: null,
  alternative: null,
  candidate: 0,
  sample: 0,
  className: null,
  shippedClasses: null,
}));

useWorkspace.subscribe((workspace, before) => {
  const [now, then] = [workspace, before].map((each: Workspace) => scannedOf(each)?.result);
  if (now?.completion !== then?.completion) useDisplay.setState({ screen: "shape", alternative: null });
  if (now?.plan !== then?.plan) useDisplay.setState({ candidate: 0 });
  if (workspace.completions.samples !== before.completions.samples) useDisplay.setState({ sample: 0 });
});

/** The view and both exports share it. */
export function thresholdOf({ shapeAsCloud }: OptionsByJob): number {
  return Number(shapeAsCloud?.threshold ?? USUAL_THRESHOLD);
}

export function withAlternative(completion: Completion, alternative: number | null): Completion {
  const probabilities = completion.alternatives[alternative ?? -1]?.probabilities;
  return probabilities ? { ...completion, probabilities } : completion;
}

export function stepBackInComplete(): void {
  useDisplay.setState(({ screen }) => (screen === "shape" ? { alternative: null } : { screen: "shape" }));
}
