import { squaredDistanceBetween } from "../cloud/cloud.ts";
import type { Pose } from "../cloud/pose.ts";
import { compose } from "../cloud/rigid.ts";
import { stage } from "../context.ts";
import { createRandom, type Random } from "../random.ts";
import { countMatches, type Matches, matchSurfaces } from "./matches.ts";
import type { Method } from "./method.ts";
import { MotionEquations } from "./motion-equations.ts";
import { AGREEMENT_IN_TOLERANCES } from "./proposals.ts";
import { REASONS } from "./reasons.ts";
import { fitRigid } from "./rigid-fit.ts";

const CELLS = 2500;
const MOST_KEYPOINTS = 20_000;
const LEAST_MATCHES = 10;
/** The sides of a tuple's two triangles are within this ratio of each other. */
const SIDE_RATIO = 0.95;
const MOST_TUPLES = 1000;
const DRAWS_PER_MATCH = 100;
const ROUNDS = 64;
const ROUNDS_PER_WIDTH = 4;

/** Fast Global Registration (Zhou, Park and Koltun 2016): mutual matches, a tuple test, and a robust fit to them. */
export const fgrMethod: Method = async ({ search: { pair, up }, options }, context) => {
  const voxel = pair.voxelFor(CELLS);
  const described = await pair.describedSurfaces(voxel, stage(context, "Describing shapes", 0.2, 0.4));
  const plan = { keypoints: MOST_KEYPOINTS, partners: 1, lookers: "mutual" } as const;
  const matches = await matchSurfaces(described, plan, stage(context, "Matching shapes", 0.4, 0.9));
  const matchSet = { matches, tolerance: AGREEMENT_IN_TOLERANCES * voxel };
  const kept = countMatches(matches) < LEAST_MATCHES ? [] : keepRigidTuples(matches, createRandom(options.seed));
  if (kept.length < LEAST_MATCHES) return { steps: [], matchSet, failure: REASONS.fewMatches };

  // Graduated non-convexity. An endless width gives the plain least-squares fit, which needs no start.
  let pose = fitRigid(matches.source.points, matches.target.points, kept, up);
  const steps = [pose];
  const radius = Math.max(pair.source.survey.radius, pair.target.survey.radius);
  for (let round = 0; round < ROUNDS; round++) {
    const squaredWidth = Math.max(voxel ** 2, (2 * radius) ** 2 / 2 ** Math.floor(round / ROUNDS_PER_WIDTH));
    const motion = sumMatches(matches, kept, pose, squaredWidth).solve(up, [0, 0, 0], radius);
    if (motion) pose = compose(motion.pose, pose);
    if ((round + 1) % ROUNDS_PER_WIDTH === 0) steps.push(pose);
  }
  return { steps, matchSet };
};

/** The members of random triples of matches whose triangles are alike in both clouds. Repeats stay, as weights. */
function keepRigidTuples(matches: Matches, random: Random): number[] {
  const count = countMatches(matches);
  const { points: source } = matches.source;
  const { points: target } = matches.target;
  const isAlike = (first: number, second: number): boolean => {
    const ratio =
      squaredDistanceBetween(source, first, source, second) / squaredDistanceBetween(target, first, target, second);
    return ratio > SIDE_RATIO ** 2 && ratio < SIDE_RATIO ** -2;
  };
  const kept: number[] = [];
  for (let draw = 0; draw < DRAWS_PER_MATCH * count && kept.length < 3 * MOST_TUPLES; draw++) {
    const first = Math.floor(random() * count);
    const second = Math.floor(random() * count);
    if (!isAlike(first, second)) continue;
    const third = Math.floor(random() * count);
    if (isAlike(second, third) && isAlike(third, first)) kept.push(first, second, third);
  }
  return kept;
}

/** One Gauss-Newton step on Σ μr² / (μ + r²), in which a match weighs (μ / (μ + r²))². */
function sumMatches(
  { source: { points: from }, target: { points: to } }: Matches,
  kept: readonly number[],
  [[xx, xy, xz, xShift], [yx, yy, yz, yShift], [zx, zy, zz, zShift]]: Pose,
  squaredWidth: number,
): MotionEquations {
  const equations = new MotionEquations();
  for (const match of kept) {
    const at = 3 * match;
    const x = xx * from[at] + xy * from[at + 1] + xz * from[at + 2] + xShift;
    const y = yx * from[at] + yy * from[at + 1] + yz * from[at + 2] + yShift;
    const z = zx * from[at] + zy * from[at + 1] + zz * from[at + 2] + zShift;
    const dx = to[at] - x;
    const dy = to[at + 1] - y;
    const dz = to[at + 2] - z;
    equations.addPoint(x, y, z, dx, dy, dz, (squaredWidth / (squaredWidth + dx * dx + dy * dy + dz * dz)) ** 2);
  }
  return equations;
}
