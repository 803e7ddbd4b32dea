import type { ReadingOptions, WithWeights } from "../../core/completion/types.ts";
import { chosenEntry, weightsStamp } from "../learning/learning.ts";
import { type OptionsByJob, type OptionValues, optionsAsText, useOptions } from "../options.ts";
import { type CloudEntry, changeWorkspace, findCloud, useWorkspace, type Workspace } from "../workspace.ts";
import type { Classified, Completions, ScanWork } from "./completions.ts";

/** A scanned object, with its clouds that are still there. */
export interface Scanned extends ScanWork {
  /** The scan comes first. */
  readonly views: readonly CloudEntry[];
  readonly whole: CloudEntry | undefined;
}

const UNTOUCHED = { otherIds: [], viewpoints: {} };

/** The user's choice, or else what other tasks show. */
export function chosenCloud(workspace: Workspace): CloudEntry | undefined {
  const { clouds, completions } = workspace;
  return findCloud(workspace, completions.cloudId) ?? clouds.find(({ visible }) => visible) ?? clouds.at(0);
}

function workOn({ scans }: Completions, scanId: string): ScanWork {
  return scans.find((work) => work.scanId === scanId) ?? { scanId, ...UNTOUCHED };
}

export function scannedOf(workspace: Workspace, scanId = chosenCloud(workspace)?.id): Scanned | undefined {
  if (scanId === undefined || !findCloud(workspace, scanId)) return undefined;
  const work = workOn(workspace.completions, scanId);
  const views = [scanId, ...work.otherIds].flatMap((id) => findCloud(workspace, id) ?? []);
  return { ...work, views, whole: findCloud(workspace, work.wholeId) };
}

export function classifiedOf(workspace: Workspace): Classified | undefined {
  const id = chosenCloud(workspace)?.id;
  return workspace.completions.classified.find(({ cloudId }) => cloudId === id);
}

export function changeCompletions(change: (completions: Completions) => Partial<Completions>, name?: string): void {
  changeWorkspace(({ completions }) => ({ completions: { ...completions, ...change(completions) } }), name);
}

export function changeScan(scanId: string, change: (work: ScanWork) => Partial<ScanWork>, name?: string): void {
  changeCompletions((completions) => {
    const work = workOn(completions, scanId);
    return { scans: [...completions.scans.filter((other) => other !== work), { ...work, ...change(work) }] };
  }, name);
}

export function chooseCloud(cloudId: string): void {
  changeCompletions(({ mode }) => ({ cloudId, mode: mode === "sample" ? "complete" : mode }), "Choose the cloud");
}

export function chooseMode(mode: Completions["mode"]): void {
  changeCompletions(() => ({ mode }), `Switch to ${mode}`);
}

export function withWeights(): WithWeights {
  return { weights: chosenEntry(useWorkspace.getState().learning, "shapenets")?.weights };
}

/** Every job of the task reads a cloud as `complete` does, so those options are set once. */
export function readingOptions({ complete = {} }: OptionsByJob = useOptions.getState()): Partial<ReadingOptions> {
  const { up, device } = complete as Partial<ReadingOptions>;
  return { up, device };
}

/** Options and the weights in use, as text that can be compared. */
export function settingsText({ learning }: Workspace, options: object = {}): string {
  return optionsAsText({ ...options, weights: weightsStamp(learning, "shapenets") } as OptionValues);
}

/** What a completion from the first view depends on, then one from the first two, and so on. */
export function settingsByViews(workspace: Workspace, options: OptionsByJob, { views, viewpoints }: Scanned): string[] {
  const parts = views.map(({ id }) => `${id} ${viewpoints[id] ?? ""}`);
  return parts.map((_, last) => [settingsText(workspace, options.complete), ...parts.slice(0, last + 1)].join(";"));
}

export function isCompletionStale(workspace: Workspace, options: OptionsByJob, scanned: Scanned): boolean {
  const { result } = scanned;
  return result !== undefined && result.doubts.at(-1)?.settings !== settingsByViews(workspace, options, scanned).at(-1);
}

export function hasCompleteResults({ clouds, completions }: Workspace): boolean {
  return completions.mode === "sample" ? completions.samples !== null : clouds.length > 0;
}
