// What is merely looked at, and what is derived on the side, is no edit: it makes no step, and Undo leaves it be.
import { isSameData } from "../../core/project/plain-data.ts";
import type { PairWork } from "../align/alignments.ts";
import { type CloudEntry, findCloud, settleWorkspace, type Workspace } from "../workspace.ts";
import type { Snapshot } from "./snapshot.ts";

/** A new member of the workspace counts as an edit unless it is left out here. */
function editedPart({ sceneId: _, searches: __, clouds, alignments, ...others }: Workspace): unknown {
  const pairs = alignments.pairs.map(({ result, ...pair }) => ({ ...pair, result: { ...result, distances: null } }));
  return {
    ...others,
    clouds: clouds.map((entry) => ({ ...entry, visible: null, normals: null })),
    alignments: { ...alignments, pairs },
  };
}

export function isEdit(before: Workspace, after: Workspace, countsSearches = false): boolean {
  if (before === after) return false;
  if (countsSearches && !isSameData(before.searches, after.searches)) return true;
  return !isSameData(editedPart(before), editedPart(after));
}

/** A step that is to be taken back, as the values before it, after it, and now. */
interface Sides<Value> {
  readonly from: Value;
  readonly to: Value;
  readonly now: Value;
}

/** What the step changed goes back. What it did not change stays as it is now. */
function reverted<Value>({ from, to, now }: Sides<Value>): Value {
  return from === to ? now : from;
}

function membersOf<Whole, Member>({ from, to, now }: Sides<Whole>, pick: (whole: Whole) => Member): Sides<Member> {
  return { from: pick(from), to: pick(to), now: pick(now) };
}

export function revertSnapshot(snapshots: Sides<Snapshot>): Snapshot {
  if (snapshots.from.lineage !== snapshots.to.lineage) return snapshots.from;
  const names = Object.keys(snapshots.from) as (keyof Snapshot)[];
  const members = names.map((name) => [name, reverted(membersOf(snapshots, (snapshot) => snapshot[name]))]);
  return { ...Object.fromEntries(members), workspace: revertWorkspace(membersOf(snapshots, (s) => s.workspace)) };
}

function revertWorkspace(workspaces: Sides<Workspace>): Workspace {
  const { from, now } = workspaces;
  const searches = { ...from.searches };
  const clouds = from.clouds.map((entry): CloudEntry => {
    const { id } = entry;
    const present = findCloud(now, id);
    if (!present || present.cloud.positions !== entry.cloud.positions) return entry;
    const search = reverted(membersOf(workspaces, (workspace) => workspace.searches[id]));
    if (search === undefined || from.models.includes(search.model)) searches[id] = search;
    const visible = reverted(membersOf(workspaces, (workspace) => findCloud(workspace, id)?.visible)) ?? entry.visible;
    const normals = entry.normals ?? present.normals;
    return visible === entry.visible && normals === entry.normals ? entry : { ...entry, visible, normals };
  });
  return settleWorkspace({
    ...from,
    clouds,
    searches,
    sceneId: reverted(membersOf(workspaces, ({ sceneId }) => sceneId)),
    alignments: { ...from.alignments, pairs: from.alignments.pairs.map((pair) => withDistances(pair, now)) },
  });
}

function withDistances(pair: PairWork, { alignments }: Workspace): PairWork {
  if (!pair.result || pair.result.distances) return pair;
  const measured = alignments.pairs.find(({ result }) => result?.steps === pair.result?.steps)?.result;
  return measured?.distances ? { ...pair, result: measured } : pair;
}
