import { useMemo } from "react";
import { AXES, type Axis } from "../../core/cloud/cloud.ts";
import type { Discovered } from "../../state/discover/discoveries.ts";
import { tickedScans } from "../../state/discover/scans.ts";
import { useOptions } from "../../state/options.ts";
import { type CloudEntry, useWorkspace } from "../../state/workspace.ts";
import { type Look, useLook } from "../viewport/look.ts";

export function useTicked(): CloudEntry[] {
  const clouds = useWorkspace((workspace) => workspace.clouds);
  const untickedIds = useWorkspace(({ discoveries }) => discoveries.untickedIds);
  return useMemo(() => tickedScans({ clouds, discoveries: { untickedIds } }), [clouds, untickedIds]);
}

export function useResult(): Discovered | null {
  return useWorkspace(({ discoveries }) => discoveries.result);
}

export function useChosenAxis(): Axis | undefined {
  return useOptions(({ discover }) => AXES.find((axis) => axis === discover?.up));
}

/** The view stands along the axis that objects are said to, so a wrong one shows at once. */
export function useScanLook(): Look {
  const ticked = useTicked();
  const first = useWorkspace(({ clouds }) => clouds.at(0));
  return useLook((ticked.at(0) ?? first)?.cloud, "single", useChosenAxis());
}
