import type { Assessment, SearchGap, Verdict } from "../../core/registration/types.ts";
import { counted } from "../../core/text.ts";
import type { Alignment } from "../../state/align/alignments.ts";
import { DEVICE_TITLES } from "../learning/wording.ts";
import { formatDegrees, formatLength, formatPercent } from "../shared/format.ts";

/** `tone` is the name of a colour of the theme. */
export const VERDICTS = {
  aligned: { title: "Aligned", tone: "good" },
  uncertain: { title: "Uncertain", tone: "warning" },
  failed: { title: "Failed", tone: "danger" },
} as const satisfies Record<Verdict, object>;

export const SIDE_TITLES = { source: "Source", target: "Target" } as const;

export function formatOverlap({ source, target }: Assessment["overlap"]): string {
  return `${formatPercent(source)} / ${formatPercent(target)}`;
}

export function formatMotion({ degrees, distance }: { degrees: number; distance: number }): string {
  return `${formatDegrees(degrees)}, ${formatLength(distance)}`;
}

/** The share of the best error that the search has still to account for, by its bound and its tolerance. */
export function openShareOf({ best, bound, tolerance }: SearchGap): number {
  return Math.max(0, 1 - Math.hypot(bound, tolerance) / best) || 0;
}

export function describeGap(gap: SearchGap): string {
  const [best, bound, tolerance] = [gap.best, gap.bound, gap.tolerance].map(formatLength);
  return `RMS distance: best ${best}, lower bound ${bound}, tolerance ${tolerance}.`;
}

/** Of a compared method that has no result. */
export function describeUnfinished(isRunning: boolean, busy: boolean): string {
  if (isRunning) return "Running…";
  return busy ? "Waiting" : "Not run";
}

export function describeWeights(name: string | undefined): string {
  return name === undefined ? "shipped weights" : `weights ${name}`;
}

/** What a learned method ran with. */
export function describeNetwork({ network, run }: Alignment): string | undefined {
  if (!network) return undefined;
  const { weights, device, points, rounds } = network;
  const used = describeWeights(run?.hasOwnWeights ? weights : undefined);
  return `With ${used} on ${DEVICE_TITLES[device]}: ${counted(points, "point")} a cloud, ${counted(rounds, "round")}.`;
}
