import quickselect from "quickselect";
import { gatherRows } from "../../../arrays.ts";
import type { Pose } from "../../../cloud/pose.ts";
import { IDENTITY, poseDifference } from "../../../cloud/rigid.ts";
import { growCliques } from "../../cliques.ts";
import { fitRigid } from "../../rigid-fit.ts";
import type { Surfels } from "../../surface.ts";
import type { Round } from "./config.ts";
import { type Matching, runBlindRound, runRound } from "./rounds.ts";

/** A pose, with the way to it and the evidence that its last round found. */
interface Contender {
  readonly steps: readonly Pose[];
  readonly evidence: number;
}

/** Early rounds match only so many keypoints, at a quarter of the work. */
const FEW_POINTS = 128;
/** The contenders go through these rounds, and only the best so many go on after each. */
const HEATS: readonly { round: Round; points: number; kept: number }[] = [
  { round: "medium", points: FEW_POINTS, kept: 6 },
  { round: "medium", points: FEW_POINTS, kept: 4 },
  { round: "medium", points: FEW_POINTS, kept: 3 },
  { round: "fine", points: Infinity, kept: 2 },
  { round: "fine", points: Infinity, kept: 1 },
];
/** Nor does one with under this share of the leader's evidence. */
const HOPELESS_SHARE = 0.6;
const MOST_FINAL_ROUNDS = 8;
const SETTLED_DEGREES = 0.1;

/** Shapes are often nearly symmetric. A half turn from the given pose must have this much more evidence to win. */
const HALF_TURN_HANDICAP = 0.2;
const FREE_DEGREES = 60;

/** Poses are the same when they differ by under this many degrees, and by under the distance that those sweep. */
const SAME_START_DEGREES = 20;
const SAME_CONTENDER_DEGREES = 4;

const STRONG_MATCHES = 400;
const CLIQUE_SEEDS = 60;
const CLIQUE_TOLERANCE_IN_SPACINGS = 0.8;
const MOST_CLIQUE_STARTS = 6;

/**
 * The poses on the way to the best one. A symmetric shape's soft matches average to a pose between the true ones, so
 * the rounds also start from the given pose, and from sets of strong matches that agree with each other.
 */
export async function searchPoses(matching: Matching, given: Pose): Promise<readonly Pose[]> {
  const advance = async ({ steps }: Contender, round: Round, points: number): Promise<Contender> => {
    const { pose, evidence } = await runRound(matching, round, steps[steps.length - 1], points);
    return { steps: [...steps, pose], evidence };
  };
  const startAt = (pose: Pose): Contender => ({ steps: [pose], evidence: 0 });
  const blind = await runBlindRound(matching);
  const fromCentroids = await advance(await advance(startAt(IDENTITY), "coarse", FEW_POINTS), "coarse", FEW_POINTS);
  const starts = [blind.pose, ...cliquePoses(matching, blind.matches), given].map(startAt);
  let contenders = [...distinct(starts, SAME_START_DEGREES), fromCentroids];

  for (const { round, points, kept } of HEATS) {
    const advanced: Contender[] = [];
    for (const contender of contenders) advanced.push(await advance(contender, round, points));
    advanced.sort((a, b) => standing(b) - standing(a));
    const hopeful = advanced.filter((contender) => !(standing(contender) < HOPELESS_SHARE * standing(advanced[0])));
    contenders = distinct(hopeful, SAME_CONTENDER_DEGREES).slice(0, kept);
    if (contenders.length === 1 && round === "fine") break;
  }
  let [best] = contenders;
  const isSettled = ({ steps }: Contender): boolean =>
    isSame(steps[steps.length - 1], steps[steps.length - 2], SETTLED_DEGREES);
  for (let round = 0; round < MOST_FINAL_ROUNDS && !isSettled(best); round++)
    best = await advance(best, "fine", Infinity);
  return best.steps;
}

function standing({ steps, evidence }: Contender): number {
  const { degrees } = poseDifference(steps[steps.length - 1], IDENTITY, [0, 0, 0]);
  return evidence * (1 - (HALF_TURN_HANDICAP * Math.max(0, degrees - FREE_DEGREES)) / (180 - FREE_DEGREES));
}

function isSame(first: Pose, second: Pose, withinDegrees: number): boolean {
  const { degrees, distance } = poseDifference(first, second, [0, 0, 0]);
  return degrees < withinDegrees && distance < (withinDegrees * Math.PI) / 180;
}

/** Without those that are the same as an earlier one. */
function distinct(contenders: readonly Contender[], withinDegrees: number): Contender[] {
  const kept: Contender[] = [];
  for (const contender of contenders) {
    const pose = contender.steps[contender.steps.length - 1];
    if (!kept.some(({ steps }) => isSame(steps[steps.length - 1], pose, withinDegrees))) kept.push(contender);
  }
  return kept;
}

/** The different poses of the largest sets of strong matches that one rigid motion explains. */
function cliquePoses({ source, target, spacing, up }: Matching, chances: Float32Array): Pose[] {
  const count = target.length / 3;
  const strong = strongest(chances);
  const withoutNormals = (points: Float32Array, rows: number[]): Surfels => ({
    points: gatherRows(points, 3, rows),
    normals: new Float32Array(3 * rows.length),
  });
  const matches = {
    source: withoutNormals(
      source,
      strong.map((pair) => Math.floor(pair / count)),
    ),
    target: withoutNormals(
      target,
      strong.map((pair) => pair % count),
    ),
  };
  const poses: Pose[] = [];
  const plan = { tolerance: CLIQUE_TOLERANCE_IN_SPACINGS * spacing, seeds: CLIQUE_SEEDS, up };
  for (const clique of growCliques(matches, plan)) {
    const pose = fitRigid(matches.source.points, matches.target.points, clique, up);
    if (!poses.some((other) => isSame(other, pose, SAME_START_DEGREES))) poses.push(pose);
    if (poses.length === MOST_CLIQUE_STARTS) break;
  }
  return poses;
}

/** The indices of the highest chances, highest first. */
function strongest(chances: Float32Array): number[] {
  const pairs: number[] = [];
  for (let pair = 0; pair < chances.length; pair++) pairs.push(pair);
  const higherFirst = (a: number, b: number): number => chances[b] - chances[a];
  if (pairs.length > STRONG_MATCHES) quickselect(pairs, STRONG_MATCHES, 0, pairs.length - 1, higherFirst);
  return pairs.slice(0, STRONG_MATCHES).sort(higherFirst);
}
