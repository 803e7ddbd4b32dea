import { SIDES, type Side } from "../../state/align/alignments.ts";
import { type CloudEntry, useWorkspace, type Workspace } from "../../state/workspace.ts";
import { distinctColor, SIDE_COLORS } from "../shared/palette.ts";
import { useTheme } from "../shared/theme.ts";

export function sideOf({ alignments }: Workspace, cloudId: string): Side | undefined {
  return SIDES.find((side) => alignments[`${side}Id`] === cloudId);
}

export function sideColor(entry: CloudEntry | undefined, side: Side): string {
  return entry?.color ?? SIDE_COLORS[side];
}

/** The source and the target have theirs, and the rest are plain. Without a pair, each has one by its place in the list. */
export function useScanColor(): (cloudId: string) => string {
  const workspace = useWorkspace();
  const { cloud: plain } = useTheme();
  const { mode, sourceId, targetId } = workspace.alignments;
  const hasSides = mode === "pair" && (sourceId ?? targetId) !== null;
  return (cloudId) => {
    const index = workspace.clouds.findIndex(({ id }) => id === cloudId);
    if (index < 0) return plain;
    const entry = workspace.clouds[index];
    const side = hasSides && sideOf(workspace, cloudId);
    return side ? sideColor(entry, side) : (entry.color ?? (hasSides ? plain : distinctColor(index)));
  };
}
