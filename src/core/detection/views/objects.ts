import { concatenate, groupByKey, membersOf } from "../../arrays.ts";
import { add, scale, subtract } from "../../cloud/cloud.ts";
import { fitCenter } from "../center-fit.ts";
import type { Keypoints } from "../keypoints.ts";
import type { Candidate } from "../score.ts";
import type { ViewCodebook } from "../types.ts";
import type { Hypothesis } from "../verification.ts";
import type { Ballot } from "../voting.ts";
import { FreeSurface, smoothAlong } from "./regions.ts";
import { agreeingArea, meanBeneath, offPlaneShare, type Tally, tallyMatches } from "./tally.ts";
import { MATCHES_PER_KEYPOINT, type MatchEvidence } from "./voting.ts";

/** Surface whose evidence for plain shapes exceeds that for any class by this much is left to them. */
const PLAIN_MARGIN = 0.15;
const LEAST_FREE_SHARE = 0.5;
const LEAST_KEYPOINTS = 10;
/** An object's surface lies within this share of its class's size from its centre. */
const REACH_IN_SIZES = 0.7;
/** A good view shows this many times the area of a mean one. */
const FULL_VIEW = 1.5;
const AGREEMENT_RADIUS_IN_SIZES = 0.2;
/** Agreement that chance gives a class which has all the matches, and how much more leaves no doubt. */
const CHANCE_AGREEMENT = 0.12;
const SURE_AGREEMENT = 0.1;
/** Any sheet looks like a table from above. An object must have this share of its surface turned 30° from its plane. */
const SURE_OFF_PLANE = 0.15;
/** A class is named by its evidence, and by this much for each unit of area whose votes agree within this radius. */
const AGREEMENT_AS_EVIDENCE = 0.35;
const NAMING_RADIUS_IN_SIZES = 0.3;
/** A class loses up to this much, for each unit of area, when its views are mostly larger than the surface. */
const SMALLNESS_AS_EVIDENCE = 0.12;
/** Classes whose evidence is no further than this behind the best, for each unit of area, are looked at. */
const RIVAL_EVIDENCE = 0.15;
/** A centre of mass lies about this share of the size under the surface that one view shows. */
const DEPTH_IN_SIZES = 0.12;
/** How much that estimate counts against the votes', in a good view. It follows bent limbs, but not hidden ones. */
const SURFACE_SHARE = 0.5;
/** A stretch that shows less than this share of a good view cannot score, and is not worth a closer look. */
const LEAST_SEEN = 0.1;
/** A reading that scores less may have started from a bad peak, so its surface is left for so many tries in all. */
const POOR_SCORE = 0.02;
const MOST_POOR_READINGS = 3;

export interface SeenObject extends Hypothesis {
  /** The share of its surface whose votes agree on its centre. */
  readonly agreement: number;
}

type Place = Pick<Candidate, "classIndex" | "center">;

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
): SeenObject[] {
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

  const reachOf = ({ classIndex }: Place): number => REACH_IN_SIZES * classes[classIndex].size;
  const votesOf = (region: Uint32Array): Uint32Array =>
    concatenate(Array.from(region, (keypoint) => membersOf(votesOfKeypoint, keypoint)));
  const seenOf = ({ area }: Tally, classIndex: number): number =>
    Math.min(1, area / (FULL_VIEW * viewAreas[classIndex]));

  /** Of the classes with the most evidence, the one whose votes also agree best, and its centre. */
  function name(tally: Tally, ownVotes: Uint32Array, { center: start }: Place, rivalEvidence: number): Place {
    const least = Math.max(...tally.evidence) - rivalEvidence * tally.area;
    const readings = [...tally.evidence.keys()]
      .filter((classIndex) => tally.evidence[classIndex] >= least)
      .map((classIndex) => {
        const place = {
          classIndex,
          center: fitCenter({ classIndex, center: start }, ownVotes, votes, keypoints, model),
        };
        const agreeing = agreeingArea(
          place,
          ownVotes,
          ballot,
          areas,
          NAMING_RADIUS_IN_SIZES * classes[classIndex].size,
        );
        const smallness = Math.min(1, Math.max(0, Math.log(viewAreas[classIndex] / tally.area))) ** 2;
        const merit =
          tally.evidence[classIndex] +
          AGREEMENT_AS_EVIDENCE * agreeing -
          SMALLNESS_AS_EVIDENCE * smallness * tally.area;
        return { place, merit };
      });
    return readings.sort((a, b) => b.merit - a.merit)[0].place;
  }

  function judge(region: Uint32Array, start: Place): Place & Pick<SeenObject, "score" | "agreement"> {
    const tally = tallyMatches(region, areas, ballot, classes.length);
    const ownVotes = votesOf(region);
    const object = name(tally, ownVotes, start, RIVAL_EVIDENCE);
    const { classIndex, center } = object;
    const { size } = classes[classIndex];
    const seen = seenOf(tally, classIndex);
    const agreeing = agreeingArea(object, ownVotes, ballot, areas, AGREEMENT_RADIUS_IN_SIZES * size);
    const beyondChance = Math.max(0, agreeing - CHANCE_AGREEMENT * tally.matches[classIndex]);
    // The flank of a large animal is as plain as a stone, but its votes agree.
    const unlikePlain = Math.max(0, 1 - tally.plain / (tally.evidence[classIndex] + beyondChance));
    const shaped = Math.min(1, offPlaneShare(region, keypoints) / SURE_OFF_PLANE);
    const toSurface = subtract(meanBeneath(region, keypoints, DEPTH_IN_SIZES * size), center);
    return {
      classIndex,
      center: add(center, scale(toSurface, SURFACE_SHARE * seen)),
      agreement: agreeing / tally.area,
      score: (seen * unlikePlain * shaped) ** 2 * Math.min(1, beyondChance / (SURE_AGREEMENT * tally.area)) || 0,
    };
  }

  /** The class and the centre decide the surface, and the surface decides them. */
  function examine({ voters, ...peak }: Candidate): SeenObject | null {
    const first = surface.gather(voters, peak.center, reachOf(peak));
    if (first.length < LEAST_KEYPOINTS) return null;
    const tally = tallyMatches(first, areas, ballot, classes.length);
    const found = { scale: 1, voters, isOutvoted: false };
    if (classes.every((_, classIndex) => seenOf(tally, classIndex) < LEAST_SEEN))
      return { ...found, classIndex: peak.classIndex, center: peak.center, score: 0, agreement: 0, region: first };
    const guess = name(tally, votesOf(first), peak, 0);
    const body = surface.gather(voters, guess.center, reachOf(guess));
    if (body.length < LEAST_KEYPOINTS) return null;
    const region = surface.addLimbs(body, guess.center, reachOf(guess));
    return { ...found, ...judge(region, guess), region };
  }

  const poorReadings = new Uint8Array(tree.count);
  return candidates
    .map((candidate) => ({ candidate, strength: candidate.score * surface.shareOf(candidate) }))
    .sort((a, b) => b.strength - a.strength)
    .flatMap(({ candidate }) => {
      const object = surface.shareOf(candidate) < LEAST_FREE_SHARE ? null : examine(candidate);
      if (!object) return [];
      if (object.score >= POOR_SCORE) {
        surface.take(object.region);
        return object;
      }
      surface.take(object.region.filter((keypoint) => ++poorReadings[keypoint] >= MOST_POOR_READINGS));
      return { ...object, region: new Uint32Array(0) };
    });
}
