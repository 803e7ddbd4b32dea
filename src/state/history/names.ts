import { counted } from "../../core/text.ts";
import type { Alignments } from "../align/alignments.ts";
import { isSamePair } from "../align/pair.ts";
import { ROLE_TITLES } from "../role.ts";
import { activeModel, type CloudEntry, findCloud, type Workspace } from "../workspace.ts";

export interface Description {
  readonly name: string;
  /** For typing and dragging: changes that follow each other closely with the same key are one step. */
  readonly gradualKey?: string;
}

/** Names an edit after what differs. */
export function describeEdit(before: Workspace, after: Workspace): Description {
  const gradual =
    describeEntries(before, after, "color", "Colour") ??
    describeEntries(before, after, "className", "Set the class of");
  const name = nameMembership(before, after) ?? nameRole(before, after);
  if (name) return { name };
  if (gradual) return gradual;
  if (before.modelId !== after.modelId) return { name: `Search with ${activeModel(after)?.name}` };
  return { name: nameAlignmentEdit(before.alignments, after.alignments) ?? "Change the workspace" };
}

function listed(entries: readonly CloudEntry[]): string {
  return entries.length === 1 ? entries[0].cloud.name : counted(entries.length, "cloud");
}

function lacking<Item extends { readonly id: string }>(items: readonly Item[], others: readonly Item[]): Item[] {
  const ids = new Set(others.map(({ id }) => id));
  return items.filter(({ id }) => !ids.has(id));
}

function nameMembership(before: Workspace, after: Workspace): string | undefined {
  for (const [verb, one, other] of [
    ["Add", after, before],
    ["Remove", before, after],
  ] as const) {
    const clouds = lacking(one.clouds, other.clouds);
    if (clouds.length > 0) return `${verb} ${listed(clouds)}`;
    const [model] = lacking(one.models, other.models);
    if (model) return `${verb} ${model.name}`;
  }
  return undefined;
}

function changedEntries(before: Workspace, after: Workspace, key: keyof CloudEntry): CloudEntry[] {
  return after.clouds.filter((entry) => entry[key] !== findCloud(before, entry.id)?.[key]);
}

function describeEntries(
  before: Workspace,
  after: Workspace,
  key: keyof CloudEntry,
  verb: string,
): Description | undefined {
  const changed = changedEntries(before, after, key);
  if (changed.length === 0) return undefined;
  return { name: `${verb} ${listed(changed)}`, gradualKey: [key, ...changed.map(({ id }) => id)].join() };
}

function nameRole(before: Workspace, after: Workspace): string | undefined {
  const changed = changedEntries(before, after, "role");
  if (changed.length === 0) return undefined;
  return `Use ${listed(changed)} as ${ROLE_TITLES[changed[0].role]}`;
}

function nameAlignmentEdit(before: Alignments, after: Alignments): string | undefined {
  if (before.sourceId !== after.sourceId) return "Choose the source";
  if (before.targetId !== after.targetId) return "Choose the target";
  if (before.mode !== after.mode) return `Switch to ${after.mode === "many" ? "many" : "two"} scans`;
  if (before.untickedIds !== after.untickedIds) return "Choose the scans to merge";
  if (before.fixedId !== after.fixedId) return "Choose the fixed scan";
  const pair = after.pairs.find((other) => !before.pairs.includes(other));
  if (!pair) return undefined;
  const old = before.pairs.find((other) => isSamePair(other, pair));
  if (pair.truth !== old?.truth) return "Set the true pose";
  return pair.start === old?.start ? "Change the picked points" : "Reset the pose";
}
