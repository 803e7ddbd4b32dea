import type { Vec3 } from "../../core/cloud/cloud.ts";
import type { Completion } from "../../core/completion/types.ts";
import type { Work } from "../activity.ts";
import { addMadeClouds } from "../align/choose.ts";
import { attemptAnew } from "../align/register.ts";
import { useOptions } from "../options.ts";
import { derivedName } from "../prepare/names.ts";
import { type CloudEntry, showSomething, useWorkspace } from "../workspace.ts";
import {
  changeCompletions,
  changeScan,
  readingOptions,
  type Scanned,
  scannedOf,
  settingsByViews,
  withWeights,
} from "./chosen.ts";
import { classifyCloud } from "./classify.ts";
import { type Completions, doubtOf } from "./completions.ts";
import { useDisplay } from "./display.ts";

/** Chooses a scan, and completes it from all its views. */
export async function completeScan(work: Work, scanId: string): Promise<void> {
  const [workspace, options] = [useWorkspace.getState(), useOptions.getState()];
  const scanned = scannedOf(workspace, scanId);
  if (!scanned) return;
  work.announce("Completing");
  changeCompletions(() => ({ mode: "complete", cloudId: scanId }));
  const views = scanned.views.map(({ id, cloud }) => ({ cloud, viewpoint: scanned.viewpoints[id] }));
  const stream = (partial: unknown): void =>
    useDisplay.setState({ live: { scanId, completion: partial as Completion } });
  try {
    const { result: completion, ms } = await work.run(
      "complete",
      { views, ...withWeights() },
      options.complete,
      stream,
    );
    const settings = settingsByViews(workspace, options, scanned);
    const earlier = scanned.result?.doubts.filter((doubt) => settings.slice(0, -1).includes(doubt.settings)) ?? [];
    const doubts = [...earlier, { settings: settings[settings.length - 1], ...doubtOf(completion) }];
    changeScan(scanId, () => ({ result: { completion, doubts, ms } }));
  } finally {
    useDisplay.setState({ live: null });
  }
}

export function planNextView({ scanId, result }: Scanned): void {
  if (!result) return;
  attemptAnew(async (work) => {
    work.announce("Planning the next view");
    const options = { ...useOptions.getState().nextView, device: readingOptions().device };
    const { result: plan } = await work.run("nextView", { completion: result.completion, ...withWeights() }, options);
    changeScan(scanId, (now) => (now.result === result ? { result: { ...result, plan } } : {}));
    useDisplay.setState({ screen: "plan" });
  });
}

/** Changes which scans the object is completed from, and completes it again. */
export function changeViews(scanId: string, change: (otherIds: readonly string[]) => string[]): void {
  attemptAnew(async (work) => {
    work.announce("Changing the views");
    changeScan(scanId, ({ otherIds }) => ({ otherIds: change(otherIds) }));
    await completeScan(work, scanId);
  });
}

/** Without a position, the file's own or an estimate is used. */
export function setViewpoint(scanId: string, viewId: string, position: Vec3 | undefined): void {
  attemptAnew(async (work) => {
    work.announce("Changing the viewpoint");
    changeScan(scanId, ({ viewpoints }) => ({ viewpoints: { ...viewpoints, [viewId]: position } }));
    await completeScan(work, scanId);
  });
}

/** Takes a virtual scan of a whole model, as another view of `scanId` or else as a new object, and completes that. */
export function scanFrom(whole: CloudEntry, position: Vec3, scanId?: string): void {
  attemptAnew(async (work) => {
    work.announce(`Scanning ${whole.cloud.name}`);
    const { result: cloud } = await work.run("virtualScan", { cloud: whole.cloud, position });
    const named = { ...cloud, name: derivedName(whole.cloud.name, "view") };
    const [{ id }] = await addMadeClouds(work, [named], whole.isGenerated);
    if (scanId) changeScan(scanId, ({ otherIds }) => ({ otherIds: [...otherIds, id] }));
    else changeScan(id, () => ({ wholeId: whole.id }));
    await completeScan(work, scanId ?? id);
  });
}

/** The first new cloud is chosen, and one that came alone is worked on at once. */
export async function takeAddedShapes(
  work: Work,
  added: readonly CloudEntry[],
  mode: Completions["mode"],
): Promise<void> {
  const [first, second] = added;
  if (!first) return;
  showSomething();
  changeCompletions(() => ({ mode: mode === "sample" ? "complete" : mode, cloudId: first.id }));
  if (!second) await (mode === "classify" ? classifyCloud(work, first) : completeScan(work, first.id));
}

/** Generates a chair and a scan of one side, and runs that through the same job as a file. */
export function openCompletionExample(): void {
  attemptAnew(async (work) => {
    work.announce("Making the example");
    const { result } = await work.run("completionExample", null);
    const [scan, whole] = await addMadeClouds(work, [result.scan, result.whole], true);
    changeScan(scan.id, () => ({ wholeId: whole.id }));
    await completeScan(work, scan.id);
  });
}
