import { add } from "../cloud/cloud.ts";
import type { Pose } from "../cloud/pose.ts";
import { type Contact, measureContact, OVERLAP_IN_VOXELS } from "./contact.ts";
import { countMatches } from "./matches.ts";
import type { Candidate, PoseSearch } from "./pose-search.ts";
import { describeDifference, hintsFor, REASONS } from "./reasons.ts";
import type { Assessment, Verdict } from "./types.ts";

export const JUDGED_POINTS = 2000;
/** A pose needs this many points on the other cloud, or most of a few landmarks. */
const LEAST_TIES = 20;
const MOST_OF = 0.7;
/**
 * Confidence is the contact's score times the share of matches that agree: two kinds of evidence that a wrong pose
 * seldom has together. The best pose between unrelated clouds typically reaches 1e-6, and rarely 2e-5.
 */
const CONVINCING = 1e-4;
const PLAUSIBLE = 2e-5;
const FAINT = 2e-6;
/** Surfaces that agree like this do fit, even if they have no shape for matches to tell. */
const CLEAN_AGREEMENT = 0.8;
const CLEAN_SHARE = 0.15;
const CLEAN_SMOOTHNESS = 0.05;
/** Another pose is a rival from this share of the merit, or from the smaller one if its surfaces agree as well. */
const RIVAL_MERIT = 0.4;
const CLEAN_RIVAL_MERIT = 0.1;
const AGREEMENT_MARGIN = 0.04;
const CLEARLY_BETTER = 3;
/** A faint pose is worth a look only if the next best has under this share of its merit. */
const RUNNER_UP_MERIT = 0.5;
/** Two scans of one thing have up to about 0.1, where thin parts show one side to each. */
const MOST_CONFLICT = 0.17;
const LEAST_ROUGH_IN_VOXELS = 1;
const MOST_ROUGH_IN_VOXELS = 5;

export interface Judgement extends Assessment {
  readonly judged: Candidate;
}

/**
 * Judges a local pose against the clouds and against the other poses that the search knows. `mayBeRough` is for the
 * pose of a method that cannot be more exact than its few keypoints.
 */
export function judge(search: PoseSearch, pose: Pose, mayBeRough = false): Judgement {
  const { surfaces, pair, up } = search;
  const contact = measureContact(surfaces, pose, JUDGED_POINTS, up);
  const judged = search.rate({ steps: [pose], pose, contact });
  const rival = findRival(search, judged);
  const decision = decide(search, judged, rival);
  const [verdict, reason] =
    mayBeRough && isRough(search, judged, decision[0]) ? (["uncertain", REASONS.rough] as const) : decision;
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

/** Whether a candidate would be called aligned, by the contact that it has or else by a closer look. */
export function isConvincing(search: PoseSearch, candidate: Candidate): boolean {
  const [verdict] = decide(search, candidate, findRival(search, candidate));
  return verdict === "aligned" || judge(search, candidate.pose).verdict === "aligned";
}

/** Whether the best known pose is a good one, and lies near enough for ICP to reach, but too far to be this one. */
function isRough(search: PoseSearch, judged: Candidate, verdict: Verdict): boolean {
  const [best] = search.candidates;
  if (!best || best.merit <= judged.merit || !isPlausible(best) || !touches(judged)) return false;
  const voxels = search.voxelsBetween(best, judged.pose);
  return voxels < MOST_ROUGH_IN_VOXELS && (verdict === "failed" || voxels > LEAST_ROUGH_IN_VOXELS);
}

function findRival(search: PoseSearch, judged: Candidate): Candidate | undefined {
  return search.candidates.find((other) => isRival(other, judged) && !search.isSamePose(judged, other.pose));
}

export function confidenceOf({ contact, support }: Candidate): number {
  return contact.score * support;
}

export function fitsCleanly({ agreement, shared, smoothness }: Contact): boolean {
  return agreement >= CLEAN_AGREEMENT && shared >= CLEAN_SHARE && smoothness >= CLEAN_SMOOTHNESS;
}

export function isPlausible(candidate: Candidate): boolean {
  return confidenceOf(candidate) >= PLAUSIBLE || fitsCleanly(candidate.contact);
}

function isRival(other: Candidate, { merit, contact }: Candidate): boolean {
  const agreesAsWell = other.contact.agreement >= contact.agreement - AGREEMENT_MARGIN;
  return other.merit > (agreesAsWell ? CLEAN_RIVAL_MERIT : RIVAL_MERIT) * merit;
}

function decide(search: PoseSearch, judged: Candidate, rival: Candidate | undefined): [Verdict, reason: string] {
  const away = rival ? describeDifference(judged.pose, rival.pose) : "";
  if (rival && confidenceOf(rival) >= CONVINCING && rival.merit > CLEARLY_BETTER * judged.merit && touches(judged)) {
    return ["failed", REASONS.betterPose(away)];
  }
  const failure = findFailure(search, judged, rival);
  if (failure) return ["failed", failure + hintsFor(search)];

  const { contact } = judged;
  const confidence = confidenceOf(judged);
  if (contact.slides.length > 0) return ["uncertain", REASONS.slides(contact.slides)];
  if (rival && isPlausible(judged)) return ["uncertain", REASONS.secondPose(away)];
  if (confidence < CONVINCING) return ["uncertain", REASONS.weak];
  if (contact.conflict > MOST_CONFLICT) return ["uncertain", REASONS.conflict];
  return ["aligned", REASONS.aligned];
}

function touches({ contact: { overlap } }: Candidate): boolean {
  return overlap.source > 0 || overlap.target > 0;
}

function findFailure(
  { pair, surfaces, matchSets }: PoseSearch,
  judged: Candidate,
  rival: Candidate | undefined,
): string | null {
  if (!touches(judged)) return REASONS.noOverlap;
  const fewest = Math.min(surfaces.source.tree.count, surfaces.target.tree.count);
  if (judged.contact.tieCount < (pair.isLandmarks ? Math.max(3, Math.min(LEAST_TIES, MOST_OF * fewest)) : LEAST_TIES)) {
    return matchSets.some(({ matches }) => countMatches(matches) >= LEAST_TIES) ? REASONS.fewTies : REASONS.fewMatches;
  }
  const standsOut = !rival || rival.merit < RUNNER_UP_MERIT * judged.merit;
  const isScatter = judged.contact.smoothness < CLEAN_SMOOTHNESS;
  const isChance = confidenceOf(judged) < (isScatter ? CONVINCING : standsOut ? FAINT : PLAUSIBLE);
  return isChance && !fitsCleanly(judged.contact) ? REASONS.chance : null;
}
