import type { Axis } from "../cloud/cloud.ts";
import { type Pose, transformPoint } from "../cloud/pose.ts";
import { invert, poseDifference } from "../cloud/rigid.ts";
import { type Context, defineStep, stage } from "../context.ts";
import { type Contact, measureContact } from "./contact.ts";
import { runIcp } from "./icp.ts";
import { countMatches, findAgreeing, type Matches, type MatchPlan, matchAll, matchSurfaces } from "./matches.ts";
import { AGREEMENT_IN_TOLERANCES, proposePoses } from "./proposals.ts";
import type { ScanPair } from "./scan-pair.ts";
import type { Sides, Surface } from "./surface.ts";

/** One round of matching, proposing poses and trying them. */
export interface Effort extends MatchPlan {
  /** The scale of the matching. */
  readonly cells: number;
  readonly seeds: number;
  readonly proposals: number;
  /** Proposals with under this share of the best one's support are not tried. */
  readonly leastSupport: number;
  /** The points on which a proposal is tried. */
  readonly points: number;
}

/** A pose that was tried against the clouds. */
export interface Trial {
  /** From where it was proposed to where ICP left it. */
  readonly steps: readonly Pose[];
  readonly pose: Pose;
  readonly contact: Contact;
}

export interface Candidate extends Trial {
  /** The share of the matches that agree with it. */
  readonly support: number;
  /** What candidates are ranked by: mostly the contact, then the support. */
  readonly merit: number;
}

export interface MatchSet {
  readonly matches: Matches;
  /** The ends of a match that agrees with a pose lie within this distance. */
  readonly tolerance: number;
}

interface TrialPlan {
  readonly surfaces: Sides<Surface>;
  readonly starts: readonly Pose[];
  readonly reach: number;
  readonly points: number;
  readonly up: Axis | undefined;
}

const TRIAL_ROUNDS = 8;
const TRIAL_PRECISION_IN_VOXELS = 0.05;
const TRIAL_POINTS_PER_RANGE = 3000;
/** Any pose finds this share of the matches by chance. */
const CHANCE_SUPPORT = 0.005;
/** Poses that put the overlap within this many voxels of each other are the same. */
const SAME_POSE_IN_VOXELS = 2;

const trialStep = defineStep("try-poses", ({ surfaces, starts, reach, points, up }: TrialPlan, start, end): Trial[] =>
  starts.slice(start, end).map((from) => {
    const plan = {
      metric: "generalised",
      up,
      reach,
      points,
      rounds: TRIAL_ROUNDS,
      precision: TRIAL_PRECISION_IN_VOXELS,
    } as const;
    const steps = runIcp(surfaces, from, plan);
    const pose = steps[steps.length - 1];
    return { steps, pose, contact: measureContact(surfaces, pose, points, up) };
  }),
);

/** What is known about a pair's possible poses. Every verdict weighs its pose against these. */
export class PoseSearch {
  readonly pair: ScanPair;
  /** All poses are tried on these, so that their scores compare. */
  readonly surfaces: Sides<Surface>;
  readonly up: Axis | undefined;
  readonly matchSets: MatchSet[] = [];
  /** All different, best first. */
  candidates: Candidate[] = [];

  constructor(pair: ScanPair, surfaces: Sides<Surface>, up: Axis | undefined) {
    this.pair = pair;
    this.surfaces = surfaces;
    this.up = up;
  }

  async widen(effort: Effort, context: Context): Promise<void> {
    const voxel = this.pair.voxelFor(effort.cells);
    const described = await this.pair.describedSurfaces(voxel, stage(context, "Describing shapes", 0, 0.2));
    const matches = this.pair.isLandmarks
      ? matchAll(described)
      : await matchSurfaces(described, effort, stage(context, "Matching shapes", 0.2, 0.7));
    this.matchSets.push({ matches, tolerance: AGREEMENT_IN_TOLERANCES * voxel });
    const proposals = proposePoses(matches, { tolerance: voxel, seeds: effort.seeds, up: this.up }, effort.proposals);
    const starts = proposals
      .filter(({ support }) => support >= effort.leastSupport * proposals[0].support)
      .map(({ pose }) => pose)
      .filter((pose) => !this.candidates.some((known) => this.isSamePose(known, pose)));
    this.add(await this.tryPoses(starts, voxel, effort.points, stage(context, "Trying poses", 0.7, 1)));
  }

  /** Moves each pose a short way by ICP, and measures the contact there. */
  async tryPoses(starts: readonly Pose[], reach: number, points: number, context: Context): Promise<Trial[]> {
    const { surfaces, up } = this;
    const size = Math.ceil(TRIAL_POINTS_PER_RANGE / points);
    const ranges = { count: starts.length, size, isBrief: starts.length <= 4 * size };
    return (await context.map(trialStep, { surfaces, starts, reach, points, up }, ranges)).flat();
  }

  /** Ranks trials among the candidates. Of those with the same pose, the best stays. */
  add(trials: readonly Trial[]): void {
    const ranked = [...this.candidates, ...trials].map((trial) => this.rate(trial)).sort((a, b) => b.merit - a.merit);
    this.candidates = [];
    for (const candidate of ranked) {
      if (!this.candidates.some((better) => this.isSamePose(better, candidate.pose))) this.candidates.push(candidate);
    }
  }

  rate(trial: Trial): Candidate {
    const support = Math.max(0, ...this.matchSets.map((set) => supportIn(set, trial.pose)));
    return { ...trial, support, merit: trial.contact.score * Math.sqrt(support + CHANCE_SUPPORT) };
  }

  isSamePose(trial: Trial, other: Pose): boolean {
    return this.voxelsBetween(trial, other) < SAME_POSE_IN_VOXELS;
  }

  /** About how far apart two poses put the overlap. */
  voxelsBetween({ pose, contact }: Trial, other: Pose): number {
    const { degrees, distance } = poseDifference(pose, other, transformPoint(invert(pose), contact.center));
    const { voxel } = this.surfaces.target;
    return (distance + ((degrees * Math.PI) / 180) * (contact.extent + voxel)) / voxel;
  }
}

export function supportIn({ matches, tolerance }: MatchSet, pose: Pose): number {
  return findAgreeing(matches, pose, tolerance).length / (countMatches(matches) || 1);
}
