import { classesAsSorted, segmentsAsCsv } from "../../core/discovery/exports.ts";
import { CLASSES_EXTENSION, type Discovery } from "../../core/discovery/types.ts";
import { enqueue } from "../activity.ts";
import { attemptAnew } from "../align/register.ts";
import { exportFormat, exportName } from "../prepare/export-format.ts";
import { stemOf } from "../prepare/names.ts";
import { download } from "../save.ts";
import { useWorkspace } from "../workspace.ts";
import { sortObjects } from "./discover.ts";
import type { Discovered, SavedClasses } from "./discoveries.ts";
import { entriesOf } from "./scans.ts";

/** For a job that is given only some of the clouds, so that the others' points are not copied to it. */
export function onlyOfScans(result: Discovery, scans: readonly number[]): Discovery {
  const placeOf = new Map(scans.map((scan, place) => [scan, place]));
  const outline = new Float32Array(0);
  return {
    ...result,
    scans: scans.map((scan) => result.scans[scan]),
    segments: result.segments.map((segment) => ({ ...segment, outline, scan: placeOf.get(segment.scan) ?? -1 })),
  };
}

/** Labelling a cloud reads nothing of the segments' own records, which would be copied anew for each cloud. */
function forLabelling(result: Discovery, scan: number): Discovery {
  const unread = { segments: [], images: [], words: new Uint32Array(0), hierarchical: null, inputs: [] };
  return { ...result, ...unread, scans: [result.scans[scan]] };
}

function fileStem({ inputs }: Discovered): string {
  return inputs.length === 1 ? stemOf(inputs[0].name) : "discovered";
}

/** One file, or a zip of several. Clouds that have been removed are left out. */
export function exportLabelled(result: Discovered): void {
  enqueue(async (work) => {
    const entries = entriesOf(result.inputs, useWorkspace.getState().clouds);
    const files: { name: string; data: Blob }[] = [];
    for (const [scan, entry] of entries.entries()) {
      if (!entry) continue;
      const format = exportFormat(entry.cloud);
      const name = exportName(entry.cloud, format, "-labelled");
      work.announce(`Saving ${name}`, scan, entries.length);
      const input = { cloud: entry.cloud, scan: 0, discovery: forLabelling(result, scan) };
      const { result: cloud } = await work.run("labelCloud", input);
      files.push({ name, data: (await work.run("write", { name, cloud }, { encoding: format.encoding })).result });
    }
    if (files.length === 1) download(files[0].name, files[0].data);
    else download("labelled-clouds.zip", (await work.run("packClouds", files)).result);
  });
}

export function exportTable(result: Discovered): void {
  const files = result.inputs.map(({ name }) => name);
  download(`${fileStem(result)}-objects.csv`, new Blob([segmentsAsCsv(files, result)]));
}

export function saveClasses(result: Discovered): void {
  const name = fileStem(result) + CLASSES_EXTENSION;
  enqueue(async (work) => {
    work.announce(`Saving ${name}`);
    download(name, (await work.run("saveClasses", onlyOfScans(result, []))).result);
  });
}

/** Sorts the objects of the ticked scans into saved classes, or into those of a result as it has been corrected. */
export function applyClasses(source: SavedClasses | Discovered): void {
  attemptAnew((work) => sortObjects(work, "segments" in source ? classesAsSorted(source) : source.classes));
}
