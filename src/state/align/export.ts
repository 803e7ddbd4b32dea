import type { Cloud } from "../../core/cloud/cloud.ts";
import { inSystemOf } from "../../core/cloud/georeference.ts";
import type { PosedScan } from "../../core/cloud/join.ts";
import type { Pose } from "../../core/cloud/pose.ts";
import { formatPose } from "../../core/formats/pose-file.ts";
import { withoutExtension } from "../../core/text.ts";
import { download, exportCloud } from "../save.ts";
import type { CloudEntry } from "../workspace.ts";
import type { Alignment, MergeResult } from "./alignments.ts";
import { addMadeClouds } from "./choose.ts";
import { attemptAnew } from "./register.ts";

export function savePose(from: Cloud, to: Cloud, pose: Pose): void {
  download(`${withoutExtension(from.name)}-to-${withoutExtension(to.name)}.txt`, new Blob([formatPose(pose)]));
}

/** The file's name claims no more than the verdict does. */
export function exportMoved(cloud: Cloud, target: Cloud, { targetFromSource: transform, verdict }: Alignment): void {
  exportCloud(cloud, verdict === "aligned" ? "-aligned" : "-moved", async (work) =>
    inSystemOf((await work.run("convert", { cloud, transform })).result, target),
  );
}

/** Named after the first scan, in whose frame it is. */
export function exportJoined(posed: readonly PosedScan[]): void {
  const [{ cloud: first }] = posed;
  const scans = posed.map(({ cloud, pose }) => ({ cloud, pose }));
  exportCloud(first, "-merged", async (work) => (await work.run("join", { name: first.name, scans })).result);
}

export function exportMergeReport({ inputs, scans, links }: MergeResult): void {
  const report = {
    scans: scans.map((scan, index) => ({ file: inputs[index].name, ...scan })),
    links: links.map((link) => ({ ...link, source: inputs[link.source].name, target: inputs[link.target].name })),
  };
  download(`${withoutExtension(inputs[0].name)}-merge.json`, new Blob([JSON.stringify(report, null, 2)]));
}

/** Adds a moved copy of a cloud to the list, and saves nothing over. */
export function applyPose({ cloud, isGenerated }: CloudEntry, target: Cloud, transform: Pose): void {
  attemptAnew(async (work) => {
    work.announce(`Moving ${cloud.name}`);
    const { result } = await work.run("convert", { cloud, transform });
    await addMadeClouds(
      work,
      [{ ...inSystemOf(result, target), name: `${withoutExtension(cloud.name)}-moved` }],
      isGenerated,
    );
  });
}
