import { gatherRows, spreadIndices } from "../../core/arrays.ts";
import type { Cloud } from "../../core/cloud/cloud.ts";
import type { Cleaning } from "../../core/cloud/outliers.ts";
import { counted } from "../../core/text.ts";
import { enqueue, type Work } from "../activity.ts";
import { addMadeClouds } from "../align/choose.ts";
import { optionsAsText, useOptions } from "../options.ts";
import type { CloudEntry } from "../workspace.ts";
import { type FoundOutliers, useDrafts } from "./drafts.ts";
import { editClouds, withChosen } from "./replace.ts";
import { openTool } from "./tools.ts";

const MOST_DRAWN = 300_000;

/** A preview's result, for the removal that usually follows. It goes when the preview does. */
const cleanings = new WeakMap<FoundOutliers, Cleaning>();

export function outlierOptions(options = useOptions.getState()): string {
  return optionsAsText(options.removeOutliers);
}

function toBeDrawn(cloudId: string, { positions, origin }: Cloud, outliers: Uint32Array): FoundOutliers {
  const drawn = gatherRows(outliers, 1, spreadIndices(outliers.length, MOST_DRAWN));
  return { cloudId, origin, count: outliers.length, positions: gatherRows(positions, 3, drawn) };
}

async function clean(work: Work, { id, cloud }: CloudEntry): Promise<Cleaning> {
  const { outliers } = useDrafts.getState();
  const previewed = outliers?.options === outlierOptions() && outliers.found.find(({ cloudId }) => cloudId === id);
  const known = previewed ? cleanings.get(previewed) : undefined;
  if (known) return { ...known, cloud: { ...known.cloud, name: cloud.name } };
  return (await work.run("removeOutliers", cloud, useOptions.getState().removeOutliers)).result;
}

export function previewOutliers(): void {
  withChosen("Finding the outliers of", async (work, entries) => {
    const options = outlierOptions();
    const found: FoundOutliers[] = [];
    for (const entry of entries) {
      const cleaning = await clean(work, entry);
      const drawn = toBeDrawn(entry.id, entry.cloud, cleaning.outliers);
      cleanings.set(drawn, cleaning);
      found.push(drawn);
    }
    useDrafts.setState({ outliers: { options, found }, outcome: null });
  });
}

async function removeFrom(work: Work, entries: readonly CloudEntry[], isGenerated?: boolean): Promise<void> {
  const removed: Uint32Array[] = [];
  const successors = await editClouds(
    work,
    entries,
    async (entry) => {
      const { cloud, outliers, settings } = await clean(work, entry);
      removed.push(outliers);
      if (outliers.length > 0) return { clouds: [cloud], note: `Removed ${counted(outliers.length, "outlier")}.` };
      return { note: `it has no outliers at a threshold of ${settings.threshold}. A lower one finds more.` };
    },
    isGenerated,
  );
  const found = entries.map(({ cloud }, index) => toBeDrawn(successors[index][0].id, cloud, removed[index]));
  useDrafts.setState({ outliers: { options: null, found } });
}

export function removeOutliersOfChosen(): void {
  withChosen("Removing the outliers of", removeFrom);
}

/** Generates a noisy scan and cleans it, as two steps, so that Undo brings the noise back. */
export function openPreparationExample(): void {
  openTool("outliers");
  enqueue(async (work) => {
    work.announce("Making the example");
    await addMadeClouds(work, [(await work.run("preparationExample", null)).result], true);
  });
  withChosen("Removing the outliers of", (work, entries) => removeFrom(work, entries, true));
}
