import type { Vec3 } from "../../core/cloud/cloud.ts";
import type { PointPair } from "../../core/registration/point-pairs.ts";
import type { PickedPair, Side } from "./alignments.ts";

export const LEAST_PAIRS = 3;

/** The point completes the first pair that lacks its side, so the clouds can be picked in turn or one after the other. */
export function withPick(picks: readonly PickedPair[], side: Side, point: Vec3): PickedPair[] {
  const open = picks.findIndex((pick) => !pick[side]);
  return open < 0 ? [...picks, { [side]: point }] : picks.with(open, { ...picks[open], [side]: point });
}

export function withoutLastPick(picks: readonly PickedPair[], side: Side): PickedPair[] {
  const last = picks.findLastIndex((pick) => pick[side]);
  return picks
    .map((pick, index) => (index === last ? { ...pick, [side]: undefined } : pick))
    .filter(({ source, target }) => source || target);
}

export function completePairs(picks: readonly PickedPair[]): PointPair[] {
  return picks.filter((pick): pick is PointPair => Boolean(pick.source && pick.target));
}
