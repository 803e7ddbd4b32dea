import { concatenate, groupByKey, membersOf } from "../../arrays.ts";
import { add, dot, scale, squaredDistanceTo, type Vec3 } from "../../cloud/cloud.ts";
import { fitCenter } from "../center-fit.ts";
import type { Keypoints } from "../keypoints.ts";
import type { Candidate } from "../score.ts";
import type { ViewCodebook } from "../types.ts";
import type { Hypothesis } from "../verification.ts";
import { kernel } from "../vote-space.ts";
import type { Ballot } from "../voting.ts";
import { FreeSurface, smoothAlong } from "./regions.ts";
import { MATCHES_PER_KEYPOINT, type MatchEvidence } from "./voting.ts";

/** Surface whose evidence for plain shapes exceeds that for any class by this much is left to them. */
const PLAIN_MARGIN = 0.1;
const LEAST_FREE_SHARE = 0.5;
const LEAST_KEYPOINTS = 10;
/** An object's surface lies within this share of its class's size from its centre. */
const REACH_IN_SIZES = 0.7;
/** The class and the centre decide the surface, and the surface decides them. */
const ROUNDS = 2;
/** A good view shows this many times the area of a mean one. */
const FULL_VIEW = 1.2;
const AGREEMENT_RADIUS_IN_SIZES = 0.2;
/** Agreement that chance gives a class which has all the matches, and how much more leaves no doubt. */
const CHANCE_AGREEMENT = 0.12;
const SURE_AGREEMENT = 0.1;
/** Any sheet looks like a table from above. An object must have this share of its surface turned 30° from its plane. */
const SURE_OFF_PLANE = 0.15;
const ON_PLANE_COSINE = 0.87;

/** What the matches of some keypoints say, summed by area. */
interface Tally {
  readonly area: number;
  readonly plain: number;
  /** For each class, the evidence of its nearest matches, and its share of all matches. */
  readonly evidence: Float64Array;
  readonly matches: Float64Array;
}

function tallyMatches(region: Uint32Array, areas: Float32Array, ballot: MatchEvidence, classCount: number): Tally {
  const evidence = new Float64Array(classCount);
  const matches = new Float64Array(classCount);
  const lastKeypoint = new Int32Array(classCount).fill(-1);
  let area = 0;
  let plain = 0;
  for (const keypoint of region) {
    area += areas[keypoint];
    plain += areas[keypoint] * ballot.plainEvidence[keypoint];
    for (let match = MATCHES_PER_KEYPOINT * keypoint; match < MATCHES_PER_KEYPOINT * (keypoint + 1); match++) {
      const classIndex = ballot.matchClasses[match];
      if (classIndex < 0) break;
      matches[classIndex] += areas[keypoint] / MATCHES_PER_KEYPOINT;
      if (lastKeypoint[classIndex] !== keypoint) evidence[classIndex] += areas[keypoint] * ballot.evidence[match];
      lastKeypoint[classIndex] = keypoint;
    }
  }
  return { area, plain, evidence, matches };
}

/** The area whose votes agree on a class's centre. A keypoint counts with its best vote. */
function agreeingArea(
  { classIndex, center }: Pick<Candidate, "classIndex" | "center">,
  ownVotes: Uint32Array,
  { votes }: Ballot,
  areas: Float32Array,
  radius: number,
): number {
  let area = 0;
  let best = 0;
  ownVotes.forEach((vote, rank) => {
    if (votes.classes[vote] === classIndex) {
      const squared = squaredDistanceTo(votes.positions, vote, center) / (radius * radius);
      best = Math.max(best, votes.likenesses[vote] * kernel(squared));
    }
    if (votes.keypoints[ownVotes[rank + 1]] === votes.keypoints[vote]) return;
    area += best * areas[votes.keypoints[vote]];
    best = 0;
  });
  return area;
}

/** The share of some keypoints that face another way than their mean, whatever the normals' signs. */
function offPlaneShare(region: Uint32Array, { frames, isDescribed }: Keypoints): number {
  const normals = Array.from(
    region.filter((keypoint) => isDescribed[keypoint]),
    (keypoint): Vec3 => [frames[9 * keypoint + 6], frames[9 * keypoint + 7], frames[9 * keypoint + 8]],
  );
  const sum = normals.reduce((mean, normal) => add(mean, scale(normal, dot(mean, normal) < 0 ? -1 : 1)), [0, 0, 0]);
  const least = ON_PLANE_COSINE * Math.hypot(...sum);
  return normals.filter((normal) => Math.abs(dot(sum, normal)) < least).length / region.length;
}

function meanViewAreas({ classes, instances }: ViewCodebook): Float64Array {
  const areas = new Float64Array(classes.length);
  instances.classes.forEach((classIndex, instance) => {
    areas[classIndex] += instances.areas[instance] / classes[classIndex].examples;
  });
  return areas;
}

/**
 * Turns peaks into objects, strongest first. Seen from one side, a stone gathers votes as a flank does, and a bent man
 * as an ape. So a peak only marks a stretch of surface, and all of that surface then names the class and finds the centre.
 */
export function findObjects(
  candidates: readonly Candidate[],
  keypoints: Keypoints,
  ballot: Ballot & MatchEvidence,
  model: ViewCodebook,
): Hypothesis[] {
  const { classes } = model;
  const { votes, evidence, plainEvidence } = ballot;
  const { tree, areas, links } = keypoints;
  const margins = plainEvidence.map((plain, keypoint) => plain - evidence[MATCHES_PER_KEYPOINT * keypoint]);
  const surface = new FreeSurface(
    keypoints,
    Uint8Array.from(smoothAlong(links, margins), (margin) => Number(margin < PLAIN_MARGIN)),
  );
  const votesOfKeypoint = groupByKey(votes.keypoints, tree.count);
  const viewAreas = meanViewAreas(model);

  function examine(
    { classIndex, center, voters }: Pick<Candidate, "classIndex" | "center" | "voters">,
    round = 1,
  ): Hypothesis | null {
    const region = surface.gather(voters, center, REACH_IN_SIZES * classes[classIndex].size);
    if (region.length < LEAST_KEYPOINTS) return null;
    const tally = tallyMatches(region, areas, ballot, classes.length);
    const named = tally.evidence.indexOf(Math.max(...tally.evidence));
    const ownVotes = concatenate(Array.from(region, (keypoint) => membersOf(votesOfKeypoint, keypoint)));
    const object = {
      classIndex: named,
      center: fitCenter({ classIndex: named, center }, ownVotes, votes, keypoints, model),
    };
    if (round < ROUNDS) return examine({ ...object, voters }, round + 1);

    const seen = Math.min(1, tally.area / (FULL_VIEW * viewAreas[named]));
    const unlikePlain = Math.max(0, 1 - tally.plain / tally.evidence[named]);
    const agreeing = agreeingArea(object, ownVotes, ballot, areas, AGREEMENT_RADIUS_IN_SIZES * classes[named].size);
    const beyondChance = (agreeing - CHANCE_AGREEMENT * tally.matches[named]) / (SURE_AGREEMENT * tally.area);
    const shaped = Math.min(1, offPlaneShare(region, keypoints) / SURE_OFF_PLANE);
    const score = (seen * unlikePlain * shaped) ** 2 * Math.max(0, Math.min(1, beyondChance)) || 0;
    return { ...object, score, scale: 1, voters, region, isOutvoted: false };
  }

  return candidates
    .map((candidate) => ({ candidate, strength: candidate.score * surface.shareOf(candidate) }))
    .sort((a, b) => b.strength - a.strength)
    .flatMap(({ candidate }) => {
      const object = surface.shareOf(candidate) < LEAST_FREE_SHARE ? null : examine(candidate);
      if (object) surface.take(object.region);
      return object ?? [];
    });
}
