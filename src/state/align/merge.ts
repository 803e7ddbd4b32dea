import type { PosedScan } from "../../core/cloud/join.ts";
import { type OptionsByJob, optionsAsText, useOptions } from "../options.ts";
import { type CloudEntry, findCloud, useWorkspace, type Workspace } from "../workspace.ts";
import type { MergeResult } from "./alignments.ts";
import { changeAlignments } from "./pair.ts";
import { attemptAnew } from "./register.ts";

/** The fixed one comes first. */
export function tickedScans({ clouds, alignments: { untickedIds, fixedId } }: Workspace): CloudEntry[] {
  return clouds
    .filter(({ id }) => !untickedIds.includes(id))
    .sort((a, b) => Number(b.id === fixedId) - Number(a.id === fixedId));
}

/** The scans that the merge placed and that are still there, each with its number in the merge. */
export function placedScans(workspace: Workspace, merge: MergeResult): (CloudEntry & PosedScan & { index: number })[] {
  return merge.scans.flatMap(({ worldFromScan: pose }, index) => {
    const entry = findCloud(workspace, merge.inputs[index].id);
    return entry && pose ? [{ ...entry, pose, index }] : [];
  });
}

/** Why merging again would give another result, as a sentence. Null when it would not. */
export function changeSinceMerge(workspace: Workspace, options: OptionsByJob): string | null {
  const { merge } = workspace.alignments;
  if (!merge) return null;
  const removed = merge.inputs.filter(({ id }) => !findCloud(workspace, id)).map(({ name }) => name);
  if (removed.length > 0) return `Removed since this merge, and left out of its export: ${removed.join(", ")}.`;
  const idsOf = (scans: readonly { id: string }[]): string => scans.map(({ id }) => id).join();
  if (idsOf(tickedScans(workspace)) !== idsOf(merge.inputs)) return "The chosen scans have changed since this merge.";
  return merge.options === optionsAsText(options.merge) ? null : "The options have changed since this merge.";
}

export function mergeScans(): void {
  attemptAnew(async (work) => {
    const scans = tickedScans(useWorkspace.getState());
    const options = useOptions.getState().merge;
    work.announce("Merging");
    const { result, ms } = await work.run(
      "merge",
      scans.map(({ cloud }) => cloud),
      options,
    );
    const inputs = scans.map(({ id, cloud }) => ({ id, name: cloud.name }));
    changeAlignments(() => ({ merge: { ...result, inputs, options: optionsAsText(options), ms } }));
  });
}
