import { useShallow } from "zustand/react/shallow";
import { add, type Bounds, scale, type Vec3 } from "../../core/cloud/cloud.ts";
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

export function middleOf({ min, max }: Bounds): Vec3 {
  return scale(add(min, max), 0.5);
}

/** Bit 0, 1 and 2 of a corner's index tell whether it has the greater x, y and z. */
export function cornersOf({ min, max }: Bounds): Vec3[] {
  return Array.from({ length: 8 }, (_, at) => [
    (at & 1 ? max : min)[0],
    (at & 2 ? max : min)[1],
    (at & 4 ? max : min)[2],
  ]);
}
