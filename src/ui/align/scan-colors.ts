import { SIDES, type Side } from "../../state/align/alignments.ts";
import type { CloudEntry, Workspace } from "../../state/workspace.ts";
import { distinctColor, SIDE_COLORS } from "../shared/palette.ts";

export function sideOf({ alignments }: Workspace, cloudId: string): Side | undefined {
  return SIDES.find((side) => alignments[`${side}Id`] === cloudId);
}

export function sideColor(entry: CloudEntry | undefined, side: Side): string {
  return entry?.color ?? SIDE_COLORS[side];
}

/** Among many scans, each has a colour by its place in the list. */
export function scanColor({ clouds }: Workspace, cloudId: string): string {
  const index = clouds.findIndex(({ id }) => id === cloudId);
  return index < 0 ? "transparent" : (clouds[index].color ?? distinctColor(index));
}
