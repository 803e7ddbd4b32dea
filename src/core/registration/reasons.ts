import type { Pose } from "../cloud/pose.ts";
import { poseDifference } from "../cloud/rigid.ts";
import { rounded } from "../text.ts";
import type { PoseSearch } from "./pose-search.ts";
import type { Slide } from "./types.ts";

/** What a verdict tells the user. */
export const REASONS = {
  aligned:
    "The surfaces agree where they overlap, their shape fixes the pose, and no other pose was found to fit as well.",
  slides: (slides: readonly Slide[]): string =>
    `The surfaces fit, but their shape does not fix the pose: the source can ${describeSlides(slides)}.`,
  secondPose: (away: string): string =>
    `A second pose, ${away}, fits about as well. The shape may be symmetric or repeat itself.`,
  weak: "The surfaces agree, but over too small or too plain an area to rule out chance. Check the result by eye.",
  conflict: "Some parts agree and others clearly do not. Something may have moved, or the shapes may only be alike.",
  rough: "The pose is near a good one, but not on it. Refine it with ICP.",
  betterPose: (away: string): string => `Another pose, ${away}, fits clearly better.`,
  noOverlap: "In this pose the clouds do not overlap: no point of one is near the other.",
  fewMatches: "Too few matches were found between the clouds to fix a pose.",
  fewTies: "Too few points of one cloud lie on the other.",
  chance: "The surfaces agree no better than those of unrelated clouds do. The scans may overlap too little.",
};

/** The cosine of 2.5°. */
const ALONG_AN_AXIS = 0.999;
const SUSPICIOUS_SIZE_RATIO = 20;

/** What else may have caused a failure, to follow its reason. */
export function hintsFor({ pair, up }: PoseSearch): string {
  const [smaller, larger] = [pair.source.survey.radius, pair.target.survey.radius].sort((a, b) => a - b);
  if (smaller > 0 && larger >= SUSPICIOUS_SIZE_RATIO * smaller) {
    return ` One cloud is about ${rounded(larger / smaller, 2)} times as large as the other: check that they have the same unit.`;
  }
  return up ? ` If a scan is tilted, or ${up.toUpperCase()} is not its up axis, try without levelling.` : "";
}

export function describeDifference(first: Pose, second: Pose): string {
  const { degrees, distance } = poseDifference(first, second, [0, 0, 0]);
  return degrees >= 2 ? `turned by ${Math.round(degrees)}°` : `shifted by ${rounded(distance, 2)}`;
}

function describeSlides(slides: readonly Slide[]): string {
  const motions = slides.map(nameSlide);
  return motions.length > 1 ? `${motions.slice(0, -1).join(", ")} and ${motions.at(-1)}` : motions[0];
}

/** "slide along X", or "turn about (0.71, 0.71, 0)". */
export function nameSlide({ kind, axis }: Slide): string {
  const letter = "XYZ"[axis.findIndex((component) => Math.abs(component) > ALONG_AN_AXIS)];
  const direction = letter ?? `(${axis.map((value) => Number(value.toFixed(2))).join(", ")})`;
  return `${kind === "shift" ? "slide along" : "turn about"} ${direction}`;
}
