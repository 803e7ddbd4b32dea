import { useMemo } from "react";
import { AXES, type Bounds, distance, type Vec3 } from "../../core/cloud/cloud.ts";
import type { Region } from "../../core/cloud/region.ts";
import { useDrafts } from "../../state/prepare/drafts.ts";
import type { CloudEntry } from "../../state/workspace.ts";
import { formatCoordinate } from "../shared/format.ts";
import { boundsOfEntries } from "./use-chosen.ts";

export const SIDES = ["min", "max"] as const;

export type Side = (typeof SIDES)[number];

/** The box around some clouds, pushed outwards to numbers that are short enough to read. */
export function boxAround(entries: readonly CloudEntry[]): Bounds {
  const bounds = boundsOfEntries(entries);
  const size = distance(bounds.min, bounds.max);
  const [min, max] = [-1, 1].map((outwards, side): Vec3 => {
    const [x, y, z] = bounds[SIDES[side]].map((value) =>
      Number(formatCoordinate(value + (outwards * size) / 1000, size)),
    );
    return size > 0 ? [x, y, z] : bounds.min;
  });
  return { min, max };
}

export function useBox(chosen: readonly CloudEntry[]): Bounds {
  return useDrafts(({ box }) => box) ?? boxAround(chosen);
}

export function moveFace(box: Bounds, side: Side, axis: number, value: number): void {
  useDrafts.setState({ box: { ...box, [side]: box[side].with(axis, value) } });
}

/** What the user has drawn, or what it still lacks. */
export function useRegion(): Region | string {
  const { shape, box, lasso } = useDrafts();
  return useMemo(() => {
    if (shape === "lasso") return lasso ?? "Draw a lasso first.";
    if (!box) return "Drag a face of the box, or type a bound, first.";
    const faulty = AXES.find((_, axis) => !(box.min[axis] <= box.max[axis]));
    return faulty ? `${faulty.toUpperCase()} needs two numbers, the lesser first.` : { kind: "box", ...box };
  }, [shape, box, lasso]);
}
