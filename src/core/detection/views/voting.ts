import { concatenate } from "../../arrays.ts";
import { type Context, defineStep } from "../../context.ts";
import { nearestInBuckets } from "../../features/nearest-rows.ts";
import { slotRanges } from "../../spatial/neighbourhoods.ts";
import { DESCRIPTOR_LENGTH } from "../descriptor.ts";
import type { ViewCodebook } from "../types.ts";
import { activateWords, type Ballot, joinBallots, placeVotes, type VotingRequest } from "../voting.ts";
import { CODE_LENGTH, project } from "./metric.ts";

export const MATCHES_PER_KEYPOINT = 32;
const VOTES_PER_KEYPOINT = 16;
/** A match whose squared distance exceeds the nearest's by this share votes with 1/e. */
const RIVAL_SHARE = 0.4;
/** The distance between codes at which votes fall to 1/e. The same part in another pose lies at about 50. */
const MATCH_DISTANCE = 90;
/** Added to squared distances, so that the near-perfect matches of flawless planes cannot differ by large factors. */
const NOISE_FLOOR = 12 ** 2;

/**
 * What the keypoints' matches say of their class, wherever the votes land. As in local naive Bayes nearest neighbour
 * (McCann and Lowe), a match's evidence is how much nearer it is than the last one: here ln(d²_last / d²).
 */
export interface MatchEvidence {
  /** For each keypoint, the class and the evidence of each of its matches, nearest first. */
  readonly matchClasses: Int32Array;
  readonly evidence: Float32Array;
  /** For each keypoint, the evidence of the nearest plain shape. */
  readonly plainEvidence: Float32Array;
}

const viewVotingStep = defineStep(
  "view-votes",
  (request: VotingRequest & { model: ViewCodebook }, start, end): Ballot & MatchEvidence => {
    const { keypoints, model } = request;
    const width = CODE_LENGTH;
    const codes = project(
      keypoints.descriptors.subarray(start * DESCRIPTOR_LENGTH, end * DESCRIPTOR_LENGTH),
      model.projection,
    );
    const { words, active } = activateWords(codes, model, keypoints.isDescribed.subarray(start, end));
    const own = { rows: model.instances.descriptors, width, starts: model.wordStarts };
    const matches = nearestInBuckets(codes, active, own, MATCHES_PER_KEYPOINT);
    const plain = nearestInBuckets(codes, active, { rows: model.plainCodes, width, starts: model.plainStarts }, 1);
    const matchClasses = matches.indices.map((instance) => (instance < 0 ? -1 : model.instances.classes[instance]));
    const evidence = new Float32Array(matchClasses.length);
    const plainEvidence = new Float32Array(end - start);
    for (let row = 0; row < end - start; row++) {
      let last = MATCHES_PER_KEYPOINT * (row + 1) - 1;
      while (last >= MATCHES_PER_KEYPOINT * row && matchClasses[last] < 0) last--;
      if (last < MATCHES_PER_KEYPOINT * row) continue;
      const farthest = NOISE_FLOOR + matches.squaredDistances[last];
      for (let match = MATCHES_PER_KEYPOINT * row; match <= last; match++)
        evidence[match] = Math.log(farthest / (NOISE_FLOOR + matches.squaredDistances[match]));
      plainEvidence[row] = Math.max(0, Math.log(farthest / (NOISE_FLOOR + plain.squaredDistances[row])));
    }
    const votes = placeVotes(request, start, matches, MATCHES_PER_KEYPOINT, (squared, nearest, rank) =>
      rank >= VOTES_PER_KEYPOINT
        ? 0
        : Math.exp(
            -((nearest / MATCH_DISTANCE ** 2) ** 2) - (squared - nearest) / (RIVAL_SHARE * (NOISE_FLOOR + nearest)),
          ),
    );
    return { words, votes, matchClasses, evidence, plainEvidence };
  },
);

export async function castViewVotes(
  request: VotingRequest & { model: ViewCodebook },
  context: Context,
): Promise<Ballot & MatchEvidence> {
  const parts = await context.map(viewVotingStep, request, slotRanges(request.keypoints.tree));
  return {
    ...joinBallots(parts),
    matchClasses: concatenate(parts.map((part) => part.matchClasses)),
    evidence: concatenate(parts.map((part) => part.evidence)),
    plainEvidence: concatenate(parts.map((part) => part.plainEvidence)),
  };
}
