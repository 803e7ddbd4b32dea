import { gatherRows } from "../../arrays.ts";
import { indicesWhere } from "../../cloud/subset.ts";
import { defineStep } from "../../context.ts";
import { measureRoughness } from "../../features/roughness.ts";
import type { PointTree } from "../../spatial/tree.ts";
import { forEachClass, type Peaks } from "../peaks.ts";
import { type Candidate, discountScatter } from "../score.ts";
import { searchByBounds } from "./branch-and-bound.ts";
import type { Summit } from "./climb.ts";
import { searchByGradient, spaceOfVotes } from "./gradient-search.ts";
import type { LeadingVotes } from "./leading-votes.ts";
import type { Features, PrismModel } from "./model.ts";
import type { PrismSearchOptions } from "./options.ts";
import { Electorate, worthAt } from "./votes.ts";

export interface CandidateRequest extends Pick<PrismSearchOptions, "search"> {
  readonly model: PrismModel;
  readonly features: Features;
  readonly tree: PointTree;
  readonly votes: LeadingVotes;
  readonly threshold: number;
}

/** A voter gives at least this share of what the supporting features give on average, mass for mass. */
const LEAST_VOTER_SHARE = 0.25;

/** A linear score on the scale that is reported: 0 for the best background, 0.76 for a typical training object. */
export function calibrate(zeroScore: number, linear: number): number {
  return Math.tanh((linear > 0 ? Math.max(0, linear - zeroScore) : linear) / (1 - zeroScore));
}

function linearScoreOf(zeroScore: number, score: number): number {
  return zeroScore + (1 - zeroScore) * Math.atanh(score);
}

/** The features whose votes, taken together, clearly speak for a peak. */
function findVoters(electorate: Electorate, { classIndex, center }: Summit): Pick<Candidate, "voters" | "support"> {
  const votes = electorate.votesNear(classIndex, center, 0);
  const features = new Uint32Array(votes.count);
  const worths = new Float32Array(votes.count);
  let count = 0;
  for (let vote = 0; vote < votes.count; vote++) {
    if (count === 0 || features[count - 1] !== votes.features[vote]) features[count++] = votes.features[vote];
    worths[count - 1] += worthAt(votes, vote, center);
  }
  const { masses } = electorate.features;
  const inFavour = indicesWhere(count, (index) => worths[index] > 0);
  const worthPerMass =
    inFavour.reduce((sum, index) => sum + worths[index], 0) /
    inFavour.reduce((sum, index) => sum + masses[features[index]], 0);
  const kept = inFavour.filter((index) => worths[index] >= LEAST_VOTER_SHARE * worthPerMass * masses[features[index]]);
  return { voters: gatherRows(features, 1, kept), support: gatherRows(worths, 1, kept) };
}

function findClassPeaks(request: CandidateRequest, classIndex: number, own: Uint32Array): Peaks {
  const { model, features, tree, votes, threshold, search } = request;
  const { zeroScore } = model.settings;
  const electorate = new Electorate(model, features, tree);
  const space = spaceOfVotes(electorate, classIndex, votes, own);
  const least = linearScoreOf(zeroScore, threshold);
  const peaks =
    search === "branch-and-bound"
      ? searchByBounds(electorate, classIndex, least)
      : searchByGradient(electorate, classIndex, space, { least, most: Infinity });
  const candidates = peaks
    .filter(({ linear }) => linear > 0)
    .map((peak): Candidate => {
      const { voters, support } = findVoters(electorate, peak);
      const { roughness } = model.classes[classIndex];
      const score = discountScatter(calibrate(zeroScore, peak.linear), measureRoughness(tree, voters), roughness);
      return { classIndex, center: peak.center, score, voters, support };
    });
  return { candidates, strengths: space.strengths(candidates) };
}

export const candidateStep = defineStep("prism-peaks", forEachClass(findClassPeaks));
