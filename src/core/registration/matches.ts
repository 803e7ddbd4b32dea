import { concatenate, gatherRows, spreadIndices } from "../arrays.ts";
import type { Pose } from "../cloud/pose.ts";
import { type Context, defineStep, stage } from "../context.ts";
import { nearestRows } from "../features/nearest-rows.ts";
import { DESCRIPTOR_BYTES, type DescribedSurface } from "./descriptor.ts";
import { type Sides, type Surfels, selectSurfels } from "./surface.ts";

/** Row i of the source is matched with row i of the target. */
export type Matches = Sides<Surfels>;

export interface MatchPlan {
  /** The most points of a surface that look for partners. */
  readonly keypoints: number;
  readonly partners: number;
  /** `smaller`: only the surface with fewer points looks. `mutual` keeps the pairs that choose each other. */
  readonly lookers: "smaller" | "both" | "mutual";
}

/** Comparisons of descriptors that are worth a message to another thread. */
const COMPARISONS_PER_RANGE = 400_000;
const MOST_COMPARISONS = 6e7;
const MOST_RANGES = 16;
const MOST_LANDMARK_PAIRS = 8000;

const matchStep = defineStep(
  "match-descriptors",
  ({ queries, rows, partners }: { queries: Uint8Array; rows: Uint8Array; partners: number }, start, end): Int32Array =>
    nearestRows(queries.subarray(DESCRIPTOR_BYTES * start, DESCRIPTOR_BYTES * end), rows, DESCRIPTOR_BYTES, partners)
      .indices,
);

/** Pairs points whose surroundings are alike. */
export async function matchSurfaces(
  { source, target }: Sides<DescribedSurface>,
  plan: MatchPlan,
  context: Context,
): Promise<Matches> {
  const targetCount = target.tree.count;
  const isSourceSmaller = source.tree.count <= targetCount;
  const forward = new Set<number>();
  const backward = new Set<number>();
  if (plan.lookers !== "smaller" || isSourceSmaller) {
    await findPartners(source, target, plan, stage(context, "", 0, 0.5), (own, other) =>
      forward.add(own * targetCount + other),
    );
  }
  if (plan.lookers !== "smaller" || !isSourceSmaller) {
    await findPartners(target, source, plan, stage(context, "", 0.5, 1), (own, other) =>
      backward.add(other * targetCount + own),
    );
  }
  const pairs =
    plan.lookers === "mutual"
      ? [...forward].filter((pair) => backward.has(pair))
      : [...new Set([...forward, ...backward])];
  return selectPairs({ source, target }, pairs);
}

async function findPartners(
  looker: DescribedSurface,
  { descriptors: rows, tree }: DescribedSurface,
  { keypoints, partners }: MatchPlan,
  context: Context,
  onPair: (own: number, other: number) => void,
): Promise<void> {
  const slots = spreadIndices(looker.tree.count, Math.min(keypoints, Math.ceil(MOST_COMPARISONS / tree.count)));
  const queries = gatherRows(looker.descriptors, DESCRIPTOR_BYTES, slots);
  const size = Math.ceil(Math.max(COMPARISONS_PER_RANGE / tree.count, slots.length / MOST_RANGES));
  const ranges = { count: slots.length, size, isBrief: slots.length <= 4 * size };
  const found = concatenate(await context.map(matchStep, { queries, rows, partners }, ranges));
  for (let at = 0; at < found.length; at++) if (found[at] >= 0) onPair(slots[Math.floor(at / partners)], found[at]);
}

/** Landmarks have no surroundings to compare, so each may be any of the other cloud's. */
export function matchAll({ source, target }: Sides<Surfels>): Matches {
  const targetCount = target.points.length / 3;
  const pairs = spreadIndices((source.points.length / 3) * targetCount, MOST_LANDMARK_PAIRS);
  return selectPairs({ source, target }, [...pairs]);
}

/** A pair's number is its source slot times the target's size, plus its target slot. */
function selectPairs({ source, target }: Sides<Surfels>, pairs: readonly number[]): Matches {
  const targetCount = target.points.length / 3;
  return {
    source: selectSurfels(source, new Uint32Array(pairs.map((pair) => Math.floor(pair / targetCount)))),
    target: selectSurfels(target, new Uint32Array(pairs.map((pair) => pair % targetCount))),
  };
}

export function countMatches({ source }: Matches): number {
  return source.points.length / 3;
}

/** The matches whose ends a pose brings within `tolerance` of each other. */
export function findAgreeing(
  { source: { points: from }, target: { points: to } }: Matches,
  [[xx, xy, xz, xShift], [yx, yy, yz, yShift], [zx, zy, zz, zShift]]: Pose,
  tolerance: number,
): number[] {
  const agreeing: number[] = [];
  for (let match = 0, at = 0; at < from.length; match++, at += 3) {
    const x = xx * from[at] + xy * from[at + 1] + xz * from[at + 2] + xShift - to[at];
    const y = yx * from[at] + yy * from[at + 1] + yz * from[at + 2] + yShift - to[at + 1];
    const z = zx * from[at] + zy * from[at + 1] + zz * from[at + 2] + zShift - to[at + 2];
    if (x * x + y * y + z * z < tolerance * tolerance) agreeing.push(match);
  }
  return agreeing;
}
