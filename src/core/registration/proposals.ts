import type { Pose } from "../cloud/pose.ts";
import { type CliquePlan, growCliques } from "./cliques.ts";
import { countMatches, findAgreeing, type Matches } from "./matches.ts";
import { fitRigid } from "./rigid-fit.ts";

export interface Proposal {
  readonly pose: Pose;
  /** How many matches agree with it. */
  readonly support: number;
}

/** The ends of a match that agrees with a pose lie within this many of the cliques' tolerances. */
export const AGREEMENT_IN_TOLERANCES = 1.5;
const WORTHWHILE_GROWTH = 1.1;
/** The largest cliques do not always win the most support, so more poses are fitted than are kept. */
const OVERSUPPLY = 2;

/** At most `limit` different poses, each of which a set of matches agrees on. */
export function proposePoses(matches: Matches, plan: CliquePlan, limit: number): Proposal[] {
  const poseOf = (chosen: number[]): Pose => fitRigid(matches.source.points, matches.target.points, chosen, plan.up);
  const findSupport = (chosen: number[]): number[] =>
    findAgreeing(matches, poseOf(chosen), AGREEMENT_IN_TOLERANCES * plan.tolerance);
  const isExplained = new Uint8Array(countMatches(matches));
  const isKnown = (chosen: number[]): boolean =>
    2 * chosen.filter((match) => isExplained[match]).length > chosen.length;
  const proposals: Proposal[] = [];
  for (const clique of growCliques(matches, plan)) {
    if (isKnown(clique)) continue;
    let agreeing = findSupport(clique);
    // Lengths and angles cannot tell a clique from its mirror image, which no pose explains.
    if (agreeing.length < Math.max(3, clique.length / 2)) continue;
    // A clique may span only part of the overlap, so its pose is refitted while that wins more matches.
    for (let before = clique.length; agreeing.length > WORTHWHILE_GROWTH * before && !isKnown(agreeing); ) {
      before = agreeing.length;
      const wider = findSupport(agreeing);
      if (wider.length > before) agreeing = wider;
    }
    if (!isKnown(agreeing)) proposals.push({ pose: poseOf(agreeing), support: agreeing.length });
    if (proposals.length === OVERSUPPLY * limit) break;
    for (const match of [...clique, ...agreeing]) isExplained[match] = 1;
  }
  return proposals.sort((a, b) => b.support - a.support).slice(0, limit);
}
