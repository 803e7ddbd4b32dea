import { add, type Vec3 } from "../cloud/cloud.ts";
import type { Pose } from "../cloud/pose.ts";
import { poseDifference } from "../cloud/rigid.ts";
import { rounded } from "../text.ts";
import { type Contact, measureContact, OVERLAP_IN_VOXELS } from "./contact.ts";
import { countMatches } from "./matches.ts";
import type { Candidate, PoseSearch } from "./pose-search.ts";
import type { Assessment, Slide, Verdict } from "./types.ts";

export const JUDGED_POINTS = 2000;
/** A pose needs this many points on the other cloud, or most of a cloud that has fewer. */
const LEAST_TIES = 20;
const MOST_OF = 0.7;
/**
 * Confidence is the contact's score times the share of matches that agree: two kinds of evidence that a wrong pose
 * seldom has together. The best pose between unrelated clouds typically reaches 3e-6, and rarely 3e-5.
 */
const CONVINCING = 1e-4;
const PLAUSIBLE = 3e-5;
const FAINT = 2e-6;
/** Surfaces that agree like this do fit, even if they have no shape for matches to tell. */
const CLEAN_AGREEMENT = 0.8;
const CLEAN_SHARE = 0.15;
/** Another pose is a rival from this share of the merit, or from the smaller one if its surfaces agree as well. */
const RIVAL_MERIT = 0.4;
const CLEAN_RIVAL_MERIT = 0.1;
const AGREEMENT_MARGIN = 0.04;
const CLEARLY_BETTER = 3;

export interface Judgement extends Assessment {
  readonly judged: Candidate;
}

/** Judges a local pose against the clouds and against the other poses that the search knows. */
export function judge(search: PoseSearch, pose: Pose): Judgement {
  const { surfaces, pair, up } = search;
  const contact = measureContact(surfaces, pose, JUDGED_POINTS, up);
  const judged = search.rate({ steps: [pose], pose, contact });
  const rival = search.candidates.find((other) => isRival(other, judged) && !search.isSamePose(judged, other.pose));
  const [verdict, reason] = decide(search, judged, rival);
  const hasFailed = verdict === "failed";
  const isOffered = rival && (!hasFailed || confidenceOf(rival) >= CONVINCING);
  return {
    judged,
    verdict,
    reason,
    overlap: contact.overlap,
    rmse: hasFailed ? null : contact.rmse,
    tolerance: OVERLAP_IN_VOXELS * surfaces.target.voxel,
    slides: hasFailed
      ? []
      : contact.slides.map((slide) => ({ ...slide, through: add(slide.through, pair.target.center) })),
    alternative: isOffered ? pair.toFilePose(rival.pose) : null,
  };
}

export function confidenceOf({ contact, support }: Candidate): number {
  return contact.score * support;
}

export function fitsCleanly({ agreement, shared }: Contact): boolean {
  return agreement >= CLEAN_AGREEMENT && shared >= CLEAN_SHARE;
}

function isRival(other: Candidate, { merit, contact }: Candidate): boolean {
  const agreesAsWell = other.contact.agreement >= contact.agreement - AGREEMENT_MARGIN;
  return other.merit > (agreesAsWell ? CLEAN_RIVAL_MERIT : RIVAL_MERIT) * merit;
}

function decide(search: PoseSearch, judged: Candidate, rival: Candidate | undefined): [Verdict, reason: string] {
  const { contact } = judged;
  const { source, target } = search.surfaces;
  const confidence = confidenceOf(judged);
  const away = rival ? describeDifference(judged.pose, rival.pose) : "";
  if (contact.overlap.source === 0 && contact.overlap.target === 0) {
    return ["failed", "In this pose the clouds do not overlap: no point of one is near the other."];
  }
  if (rival && confidenceOf(rival) >= CONVINCING && rival.merit > CLEARLY_BETTER * judged.merit) {
    return ["failed", `Another pose, ${away}, fits clearly better.`];
  }
  if (contact.tieCount < Math.min(LEAST_TIES, Math.max(3, MOST_OF * Math.min(source.tree.count, target.tree.count)))) {
    const hasMatches = search.matchSets.some(({ matches }) => countMatches(matches) >= LEAST_TIES);
    return ["failed", hasMatches ? "Too few points of one cloud lie on the other." : TOO_FEW_MATCHES];
  }
  const standsOut = !rival || rival.merit < RIVAL_MERIT * judged.merit;
  if (confidence < (standsOut ? FAINT : PLAUSIBLE) && !fitsCleanly(contact)) {
    return [
      "failed",
      "The surfaces agree no better than those of unrelated clouds do. The scans may overlap too little.",
    ];
  }
  if (contact.slides.length > 0) {
    return [
      "uncertain",
      `The surfaces fit, but their shape does not fix the pose: the source can ${describeSlides(contact.slides)}.`,
    ];
  }
  if (confidence < PLAUSIBLE && !fitsCleanly(contact)) return ["uncertain", WEAK];
  if (rival)
    return ["uncertain", `A second pose, ${away}, fits about as well. The shape may be symmetric or repeat itself.`];
  if (confidence < CONVINCING) return ["uncertain", WEAK];
  return [
    "aligned",
    "The surfaces agree where they overlap, their shape fixes the pose, and no other pose was found to fit as well.",
  ];
}

export const TOO_FEW_MATCHES = "Too few matches were found between the clouds to fix a pose.";
const WEAK = "The surfaces agree, but over too small or too plain an area to rule out chance. Check the result by eye.";

function describeDifference(first: Pose, second: Pose): string {
  const { degrees, distance } = poseDifference(first, second, [0, 0, 0]);
  return degrees >= 2 ? `turned by ${Math.round(degrees)}°` : `shifted by ${rounded(distance, 2)}`;
}

function describeSlides(slides: readonly Slide[]): string {
  const motions = slides.map(
    ({ kind, axis }) => `${kind === "shift" ? "slide along" : "turn about"} ${describeAxis(axis)}`,
  );
  return motions.length > 1 ? `${motions.slice(0, -1).join(", ")} and ${motions.at(-1)}` : motions[0];
}

function describeAxis(axis: Vec3): string {
  return (
    "XYZ"[axis.findIndex((component) => component > 0.999)] ??
    `(${axis.map((value) => Number(value.toFixed(2))).join(", ")})`
  );
}
