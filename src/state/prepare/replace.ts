import type { Cloud } from "../../core/cloud/cloud.ts";
import { InputError } from "../../core/errors.ts";
import { counted } from "../../core/text.ts";
import { enqueue, type Work } from "../activity.ts";
import { measure } from "../entries.ts";
import { dismissMessages } from "../messages.ts";
import { type CloudEntry, changeWorkspace, findCloud, newId, useWorkspace } from "../workspace.ts";
import { chosenClouds } from "./chosen.ts";
import { useDrafts } from "./drafts.ts";

/** What becomes of one cloud. */
export interface Edit {
  /** They take its place. Absent when it stays as it is. */
  readonly clouds?: readonly Cloud[];
  readonly note?: string;
}

export function nameClouds(entries: readonly CloudEntry[]): string {
  return entries.length === 1 ? entries[0].cloud.name : counted(entries.length, "cloud");
}

export function countPoints(entries: readonly CloudEntry[]): number {
  return entries.reduce((sum, { cloud }) => sum + cloud.count, 0);
}

/** Does some work on the clouds that are chosen when its turn comes. `doing` and their names are its title. */
export function withChosen(doing: string, perform: (work: Work, entries: CloudEntry[]) => Promise<unknown>): void {
  dismissMessages();
  enqueue(async (work) => {
    const entries = chosenClouds();
    if (entries.length === 0) return;
    work.announce(`${doing} ${nameClouds(entries)}`);
    await perform(work, entries);
  });
}

/**
 * Edits all the clouds or, if one fails, none. Where none would change, their notes say why. Returns the entries that
 * stand for each afterwards.
 */
export async function editClouds(
  work: Work,
  entries: readonly CloudEntry[],
  edit: (entry: CloudEntry) => Promise<Edit>,
  isGenerated?: boolean,
): Promise<CloudEntry[][]> {
  const measured = new Map<CloudEntry, Pick<CloudEntry, "cloud" | "info">[]>();
  const notes: string[] = [];
  for (const entry of entries) {
    const { clouds, note } = await edit(entry);
    if (note) notes.push(entries.length > 1 || !clouds ? `${entry.cloud.name}: ${note}` : note);
    if (!clouds) continue;
    const parts = [];
    for (const cloud of clouds) parts.push(await measure(work, cloud));
    measured.set(entry, parts);
  }
  if (measured.size === 0) throw new InputError(`Nothing was changed. ${notes.join(" ")}`);

  // The user may have renamed, recoloured or removed a cloud meanwhile.
  const made = new Map<string, CloudEntry[]>();
  for (const [before, parts] of measured) {
    const now = findCloud(useWorkspace.getState(), before.id);
    if (!now) throw new InputError(`Nothing was changed, since ${before.cloud.name} was removed meanwhile.`);
    const { normals: _, isGenerated: __, ...kept } = now;
    const succeed = ({ cloud, info }: (typeof parts)[number]): CloudEntry => ({
      ...kept,
      ...(isGenerated && { isGenerated }),
      id: newId(),
      cloud: cloud.name === before.cloud.name ? { ...cloud, name: now.cloud.name } : cloud,
      info,
    });
    made.set(before.id, parts.map(succeed));
  }
  replaceEntries(made);
  const successors = entries.map((entry) => made.get(entry.id) ?? [entry]);
  const madeIds = [...made.values()].flat().map(({ id }) => id);
  const outcome = { madeIds, notes, pointsBefore: countPoints(entries), pointsAfter: countPoints(successors.flat()) };
  useDrafts.setState({ outcome });
  return successors;
}

/** The first that takes a cloud's place also takes its part in the other tasks. */
function replaceEntries(made: ReadonlyMap<string, readonly CloudEntry[]>): void {
  const heirOf = (id: string | null): string | null => (id === null ? null : (made.get(id)?.[0]?.id ?? id));
  const heirsOf = (ids: readonly string[]): string[] =>
    ids.flatMap((id) => made.get(id)?.map((entry) => entry.id) ?? id);
  changeWorkspace(({ clouds, sceneId, alignments, discoveries }) => ({
    clouds: clouds.flatMap((entry) => made.get(entry.id) ?? entry),
    sceneId: heirOf(sceneId),
    alignments: {
      ...alignments,
      sourceId: heirOf(alignments.sourceId),
      targetId: heirOf(alignments.targetId),
      fixedId: heirOf(alignments.fixedId),
      untickedIds: heirsOf(alignments.untickedIds),
    },
    discoveries: { ...discoveries, untickedIds: heirsOf(discoveries.untickedIds) },
  }));
}
