import type { ReactElement } from "react";
import { activePair } from "../../../state/align/pair.ts";
import type { PointId } from "../../../state/selection.ts";
import { useWorkspace } from "../../../state/workspace.ts";
import { formatLength } from "../../shared/format.ts";

export function PointDistance({ cloudId, index }: PointId): ReactElement | null {
  const workspace = useWorkspace();
  const pair = activePair(workspace);
  const distances = workspace.alignments.mode === "pair" && pair?.sourceId === cloudId && pair.result?.distances;
  if (!distances) return null;
  return <p className="muted">Once moved, it is {formatLength(distances[index])} from the target.</p>;
}
