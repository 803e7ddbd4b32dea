import { useMemo } from "react";
import type { Bounds } from "../../core/cloud/cloud.ts";
import type { Region } from "../../core/cloud/region.ts";
import { useDrafts } from "../../state/prepare/drafts.ts";
import type { CloudEntry } from "../../state/workspace.ts";
import { faultOf, withShortNumbers } from "../shared/box/box.ts";
import { boundsOfEntries } from "./use-chosen.ts";

export function boxAround(entries: readonly CloudEntry[]): Bounds {
  return withShortNumbers(boundsOfEntries(entries));
}

export function useBox(chosen: readonly CloudEntry[]): Bounds {
  return useDrafts(({ box }) => box) ?? boxAround(chosen);
}

export function drawBox(box: Bounds): void {
  useDrafts.setState({ box });
}

/** What the user has drawn, or what it still lacks. */
export function useRegion(): Region | string {
  const { shape, box, lasso } = useDrafts();
  return useMemo(() => {
    if (shape === "lasso") return lasso ?? "Draw a lasso first.";
    if (!box) return "Drag a face of the box, or type a bound, first.";
    return faultOf(box) ?? { kind: "box", ...box };
  }, [shape, box, lasso]);
}
