import type { Pose } from "../cloud/pose.ts";
import { poseDifference } from "../cloud/rigid.ts";
import { type Context, stage } from "../context.ts";
import { settle } from "./local.ts";
import type { Method } from "./method.ts";
import { type Candidate, type Effort, type PoseSearch, supportIn, type Trial } from "./pose-search.ts";
import { REASONS } from "./reasons.ts";
import { fitsCleanly, isConvincing } from "./verdict.ts";

/** Enough for most pairs. Every method's verdict rests on it. */
export const FIRST_EFFORT: Effort = {
  cells: 800,
  keypoints: 400,
  partners: 1,
  lookers: "smaller",
  seeds: 100,
  proposals: 6,
  leastSupport: 0.2,
  points: 400,
};

const THOROUGH = { lookers: "both", seeds: 2000, proposals: 32, leastSupport: 0, points: 1000 } as const;

/** Finer scales keep more of a small overlap inside each descriptor. */
export const FURTHER_EFFORTS: readonly Effort[] = [
  { ...THOROUGH, cells: 4500, keypoints: 2500, partners: 1 },
  { ...THOROUGH, cells: 1500, keypoints: 1500, partners: 2 },
  { ...THOROUGH, cells: 12_000, keypoints: 3000, partners: 1 },
];

/** The best few candidates are tried again on more points, unless they have under this share of the best's merit. */
const FINALISTS = 5;
const FINALIST_MERIT = 0.05;
const FINALIST_POINTS = 2000;
/** Scores that are this near to the best one differ by their sampling alone. */
const TIED_SCORE = 0.97;

/** The best pose that the search knows. Where the clouds leave a choice, the one nearest to the start. */
export async function chooseCandidate(search: PoseSearch, fromStart: Trial, context: Context): Promise<Candidate> {
  const { candidates } = search;
  const finalists = candidates.slice(0, FINALISTS).filter(({ merit }) => merit >= FINALIST_MERIT * candidates[0].merit);
  if (finalists.length > 1) {
    const starts = finalists.map(({ pose }) => pose);
    const again = await search.tryPoses(starts, 0, FINALIST_POINTS, context);
    search.candidates = candidates.slice(finalists.length);
    search.add(
      again.map((trial, index) => ({ ...trial, steps: [...finalists[index].steps, ...trial.steps.slice(1)] })),
    );
  }
  const [best] = search.candidates;
  if (
    best.contact.slides.length > 0 &&
    fitsCleanly(fromStart.contact) &&
    fromStart.contact.slides.length <= best.contact.slides.length
  ) {
    return search.rate(fromStart);
  }
  const turnOf = ({ pose }: Candidate): number => poseDifference(pose, fromStart.steps[0], [0, 0, 0]).degrees;
  return search.candidates
    .filter(({ merit }) => merit >= TIED_SCORE * best.merit)
    .reduce((nearest, tied) => (turnOf(tied) < turnOf(nearest) ? tied : nearest));
}

/** Widens the search while its best pose is in doubt, and returns that pose. */
export async function searchUntilSure(
  search: PoseSearch,
  start: Pose,
  efforts: readonly Effort[],
  context: Context,
  show?: (pose: Pose) => void,
): Promise<Candidate> {
  const trying = stage(context, "Trying poses", 0.2, 0.2);
  const [fromStart] = await search.tryPoses(
    [start],
    search.pair.voxelFor(FIRST_EFFORT.cells),
    FIRST_EFFORT.points,
    trying,
  );
  search.add([fromStart]);
  let best = await chooseCandidate(search, fromStart, trying);
  const share = 0.7 / efforts.length;
  for (const [index, effort] of efforts.entries()) {
    if (isConvincing(search, best)) break;
    show?.(best.pose);
    const harder = stage(context, "Searching harder", 0.2 + share * index, 0.2 + share * (index + 1));
    await search.widen(effort, stage(harder, "", 0, 0.9));
    best = await chooseCandidate(search, fromStart, stage(harder, "", 0.9, 1));
  }
  return best;
}

export const autoMethod: Method = async (problem, context) => {
  const { search, start, show } = problem;
  const best = await searchUntilSure(search, start, FURTHER_EFFORTS, context, show);
  const [matchSet] = [...search.matchSets].sort((a, b) => supportIn(b, best.pose) - supportIn(a, best.pose));
  if (best.contact.tieCount === 0) return { steps: [], matchSet, failure: REASONS.fewMatches };
  const settled = await settle(problem, best.pose, "generalised", stage(context, "Refining", 0.9, 1));
  return { steps: [...best.steps.filter((pose) => pose !== start), ...settled], matchSet };
};
