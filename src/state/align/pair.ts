import type { CloudPair } from "../../core/registration/types.ts";
import { type CloudEntry, changeWorkspace, findCloud, useWorkspace, type Workspace } from "../workspace.ts";
import type { Alignments, PairWork } from "./alignments.ts";

export interface Pair extends PairWork {
  readonly source: CloudEntry;
  readonly target: CloudEntry;
}

export type PairIds = Pick<PairWork, "sourceId" | "targetId">;

const NO_PICKS: PairWork["picks"] = [];

export function isSamePair(a: PairIds | null, b: PairIds): boolean {
  return a?.sourceId === b.sourceId && a.targetId === b.targetId;
}

function workOn({ pairs }: Alignments, { sourceId, targetId }: PairIds): PairWork {
  const known = pairs.find((pair) => isSamePair(pair, { sourceId, targetId }));
  return known ?? { sourceId, targetId, picks: NO_PICKS };
}

/** The chosen source and target, once there are both. */
export function activePair(workspace: Workspace = useWorkspace.getState()): Pair | undefined {
  const { alignments } = workspace;
  const [source, target] = [alignments.sourceId, alignments.targetId].map((id) => findCloud(workspace, id));
  return source && target && { ...workOn(alignments, { sourceId: source.id, targetId: target.id }), source, target };
}

/** True already before a pair is aligned, so that the viewer keeps its size when the result comes. */
export function hasAlignResults(workspace: Workspace): boolean {
  const { mode, merge } = workspace.alignments;
  return mode === "many" ? merge !== null : activePair(workspace) !== undefined;
}

export function cloudsOf({ source, target }: Pair): CloudPair {
  return { source: source.cloud, target: target.cloud };
}

export function changeAlignments(change: (alignments: Alignments) => Partial<Alignments>, name?: string): void {
  changeWorkspace(({ alignments }) => ({ alignments: { ...alignments, ...change(alignments) } }), name);
}

/** Takes the pair by its clouds, since the user may have chosen others while a job ran. */
export function changePair(ids: PairIds, change: (work: PairWork) => Partial<PairWork>): void {
  changeAlignments((alignments) => {
    const work = workOn(alignments, ids);
    return { pairs: [...alignments.pairs.filter((other) => other !== work), { ...work, ...change(work) }] };
  });
}
