import { useShallow } from "zustand/react/shallow";
import type { Bounds, Vec3 } from "../../core/cloud/cloud.ts";
import { chosenClouds, useUntickedIds } from "../../state/prepare/chosen.ts";
import { type CloudEntry, useWorkspace } from "../../state/workspace.ts";

/** The same array for as long as its entries are the same. */
export function useChosen(): CloudEntry[] {
  const untickedIds = useUntickedIds();
  return useWorkspace(useShallow((workspace) => chosenClouds(workspace, untickedIds)));
}

/** The box around some points. */
export function boundsAround(points: readonly Vec3[]): Bounds {
  const [min, max] = [Math.min, Math.max].map((pick): Vec3 => {
    const [x, y, z] = [0, 1, 2].map((axis) => pick(...points.map((point) => point[axis])));
    return [x, y, z];
  });
  return { min, max };
}

export function boundsOfEntries(entries: readonly CloudEntry[]): Bounds {
  return boundsAround(entries.flatMap(({ info }) => [info.min, info.max]));
}
