import type { Cloud } from "../../core/cloud/cloud.ts";
import { inSystemOf } from "../../core/cloud/georeference.ts";
import type { ShapeGrid } from "../../core/completion/types.ts";
import { enqueue, type Work } from "../activity.ts";
import { addMadeClouds } from "../align/choose.ts";
import { useOptions } from "../options.ts";
import { derivedName, stemOf } from "../prepare/names.ts";
import { download, exportCloud, saveCloud } from "../save.ts";
import type { Workspace } from "../workspace.ts";
import { scannedOf } from "./chosen.ts";
import { type Display, thresholdOf, withAlternative } from "./display.ts";

/** A completed or sampled shape. Its files are named `name`-`ending`. */
export interface ShownShape {
  readonly shape: ShapeGrid;
  readonly name: string;
  readonly ending: string;
  /** The scan whose coordinates and format it has. */
  readonly scan?: Cloud;
}

export function shownShape(workspace: Workspace, { alternative, sample }: Display): ShownShape | undefined {
  const { mode, samples } = workspace.completions;
  if (mode === "sample") {
    return samples
      ? { shape: samples.shapes[sample], name: samples.className, ending: `sample-${sample + 1}` }
      : undefined;
  }
  const scanned = scannedOf(workspace);
  if (!scanned?.result) return undefined;
  const scan = scanned.views[0].cloud;
  const ending = alternative === null ? "completed" : `completed-${alternative + 1}`;
  return { shape: withAlternative(scanned.result.completion, alternative), name: scan.name, ending, scan };
}

async function asCloud(work: Work, { shape, name, ending, scan }: ShownShape): Promise<Cloud> {
  const threshold = thresholdOf(useOptions.getState());
  const { result } = await work.run("shapeAsCloud", { name: derivedName(name, ending), shape }, { threshold });
  return scan ? inSystemOf(result, scan) : result;
}

export function exportPoints(shown: ShownShape): void {
  const { name, ending, scan } = shown;
  const make = (work: Work): Promise<Cloud> => asCloud(work, shown);
  if (scan) exportCloud(scan, `-${ending}`, make);
  else saveCloud(`${name}-${ending}.ply`, make);
}

export function exportMesh({ shape, name, ending }: ShownShape, extension: "ply" | "obj"): void {
  const fileName = `${stemOf(name)}-${ending}-mesh.${extension}`;
  const threshold = thresholdOf(useOptions.getState());
  enqueue(async (work) => {
    work.announce(`Saving ${fileName}`);
    download(fileName, (await work.run("writeShapeMesh", { name: fileName, shape }, { threshold })).result);
  });
}

export function addToClouds(shown: ShownShape): void {
  enqueue(async (work) => {
    work.announce("Adding the shape to the clouds");
    await addMadeClouds(work, [await asCloud(work, shown)]);
  });
}
