import type { Cloud } from "../../core/cloud/cloud.ts";
import type { Evaluation } from "../../core/detection/evaluation-summary.ts";
import {
  detectionsAsCsv,
  detectionsAsJson,
  posedTrainingCloud,
  tableAsCsv,
  votesAsCloud,
} from "../../core/detection/exports.ts";
import type { Peak } from "../../core/detection/types.ts";
import { formatPose } from "../../core/formats/pose-file.ts";
import { withoutExtension } from "../../core/text.ts";
import { enqueue, type Work } from "../activity.ts";
import { createEntry, measure } from "../entries.ts";
import { derivedName } from "../prepare/names.ts";
import { download, exportCloud, saveCloud } from "../save.ts";
import { addClouds, type Search } from "../workspace.ts";
import { EVALUATION_TABLES, type Evaluated } from "./evaluation.ts";

/** A scene and its search, at the threshold that is shown. */
export interface Searched {
  readonly scene: Cloud;
  readonly search: Search;
}

export function exportDetections({ scene: { name }, search: { result } }: Searched, format: "csv" | "json"): void {
  const text = format === "csv" ? detectionsAsCsv(name, result.detections) : detectionsAsJson(name, result);
  download(`${withoutExtension(name)}-detections.${format}`, new Blob([text]));
}

export function exportVotes({ scene, search }: Searched): void {
  saveCloud(`${withoutExtension(scene.name)}-votes.pcd`, async () => votesAsCloud(search.result));
}

/** An outvoted peak has no points of its own, and one in an early project has not kept them. */
export function hasSupport({ support }: Partial<Peak>): boolean {
  return support !== undefined && support.length > 0;
}

export function supportedDetections({ result }: Search): Peak[] {
  return result.peaks.filter((peak) => peak.status === "found" && hasSupport(peak));
}

async function cutSupport(work: Work, { scene, search }: Searched, peaks: readonly Peak[]): Promise<Cloud> {
  const { count, keypointOfPoint } = search.result.keypoints;
  const own = peaks.map(({ classIndex, support }) => ({ classIndex, support }));
  return (await work.run("support", { scene, keypoints: { count, keypointOfPoint }, peaks: own })).result;
}

/** Names one object after its class and its row in the table. */
function endingOf({ search }: Searched, peaks: readonly Peak[]): string {
  return peaks.length === 1 ? `${peaks[0].class}-${search.result.peaks.indexOf(peaks[0]) + 1}` : "objects";
}

export function exportSupport(searched: Searched, peaks: readonly Peak[]): void {
  exportCloud(searched.scene, `-${endingOf(searched, peaks)}`, (work) => cutSupport(work, searched, peaks));
}

/** The new cloud is listed with the scenes, so that the model stays as it is until the user wants otherwise. */
export function listSupport(searched: Searched, peaks: readonly Peak[]): void {
  enqueue(async (work) => {
    const name = derivedName(searched.scene.name, endingOf(searched, peaks));
    work.announce(`Cutting out ${name}`);
    const cloud = { ...(await cutSupport(work, searched, peaks)), name };
    addClouds([createEntry(await measure(work, cloud), "scene", peaks[0].class)]);
  });
}

export function exportPose(searched: Searched, peak: Peak): void {
  const name = `${withoutExtension(searched.scene.name)}-${endingOf(searched, [peak])}-pose.txt`;
  if (peak.pose) download(name, new Blob([formatPose(peak.pose)]));
}

export function exportPosedExample(searched: Searched, peak: Peak): void {
  const posed = posedTrainingCloud(searched.search.model.model, peak);
  if (posed) exportCloud(searched.scene, `-${endingOf(searched, [peak])}-example`, async () => posed);
}

export function exportEvaluation(evaluation: Evaluated & Evaluation, table: keyof typeof EVALUATION_TABLES): void {
  download(`evaluation-${table}.csv`, new Blob([tableAsCsv(EVALUATION_TABLES[table](evaluation))]));
}
