import { AXES, scale } from "../../core/cloud/cloud.ts";
import type { Assessment, SearchGap, Slide, Verdict } from "../../core/registration/types.ts";
import { formatCoordinate, formatDegrees, formatLength, formatPercent } from "../shared/format.ts";

/** `tone` is the name of a colour of the theme. */
export const VERDICTS = {
  aligned: { title: "Aligned", tone: "good" },
  uncertain: { title: "Uncertain", tone: "warning" },
  failed: { title: "Failed", tone: "danger" },
} as const satisfies Record<Verdict, object>;

export const SIDE_TITLES = { source: "Source", target: "Target" } as const;

/** The cosine of 2.5°. */
const ALONG_AN_AXIS = 0.999;

/** "slide along X", or "turn about (0.71, 0.71, 0.00)". */
export function nameSlide({ kind, axis }: Slide): string {
  const sizes = axis.map(Math.abs);
  const main = sizes.indexOf(Math.max(...sizes));
  const components = scale(axis, Math.sign(axis[main])).map((value) => formatCoordinate(value, 10));
  const direction = sizes[main] >= ALONG_AN_AXIS ? AXES[main].toUpperCase() : `(${components.join(", ")})`;
  return `${kind === "shift" ? "slide along" : "turn about"} ${direction}`;
}

export function formatOverlap({ source, target }: Assessment["overlap"]): string {
  return `${formatPercent(source)} / ${formatPercent(target)}`;
}

export function formatMotion({ degrees, distance }: { degrees: number; distance: number }): string {
  return `${formatDegrees(degrees)}, ${formatLength(distance)}`;
}

export function describeGap({ best, bound }: SearchGap): string {
  return `RMS distance: best so far ${formatLength(best)}, lower bound ${formatLength(bound)}.`;
}

/** Of a compared method that has no result. */
export function describeUnfinished(isRunning: boolean, busy: boolean): string {
  if (isRunning) return "Running…";
  return busy ? "Waiting" : "Not run";
}
