import type { Cloud } from "../../core/cloud/cloud.ts";
import { InputError } from "../../core/errors.ts";
import { counted } from "../../core/text.ts";
import type { JobResult } from "../../jobs/jobs.ts";
import type { Work } from "../activity.ts";
import { type OptionsByJob, optionsAsText, useOptions } from "../options.ts";
import type { CloudEntry } from "../workspace.ts";
import { type Parting, type PartingJob, useDrafts } from "./drafts.ts";
import { derivedName } from "./names.ts";
import { editClouds, withChosen } from "./replace.ts";

/** The previewed results for some clouds, unless the options or the clouds have changed since. */
export function previewOf<Job extends PartingJob>(
  job: Job,
  entries: readonly CloudEntry[],
  parting: Parting | null = useDrafts.getState().parting,
  options: OptionsByJob = useOptions.getState(),
): JobResult<Job>[] | undefined {
  if (parting?.job !== job || parting.options !== optionsAsText(options[job]) || entries.length === 0) return undefined;
  const results = entries.flatMap(({ id }) => parting.results.get(id) ?? []);
  return results.length === entries.length ? (results as JobResult<Job>[]) : undefined;
}

async function part<Job extends PartingJob>(work: Work, job: Job, entry: CloudEntry): Promise<JobResult<Job>> {
  const [previewed] = previewOf(job, [entry]) ?? [];
  return (
    previewed ?? ((await work.run<PartingJob>(job, entry.cloud, useOptions.getState()[job])).result as JobResult<Job>)
  );
}

export function previewParting(job: PartingJob): void {
  withChosen(job === "splitObjects" ? "Finding the objects of" : "Finding the background of", async (work, entries) => {
    const options = optionsAsText(useOptions.getState()[job]);
    const results = new Map<string, JobResult<PartingJob>>();
    for (const entry of entries) results.set(entry.id, await part(work, job, entry));
    useDrafts.setState({ parting: { job, options, results }, outcome: null });
  });
}

function allBackground({ name }: Cloud): InputError {
  return new InputError(
    `Nothing was changed. ${name} is all background, such as ground and walls, and has no objects.`,
  );
}

export function removeBackgroundOfChosen(): void {
  withChosen("Removing the background of", async (work, entries) => {
    await editClouds(work, entries, async (entry) => {
      const { foreground, counts } = await part(work, "removeBackground", entry);
      if (counts.foreground === 0) throw allBackground(entry.cloud);
      if (counts.background === 0) return { note: "no ground, wall or table was found in it." };
      const note = `Removed ${counted(counts.background, "point")} of background.`;
      return { clouds: [{ ...foreground, name: entry.cloud.name }], note };
    });
    useDrafts.setState({ parting: null });
  });
}

export function splitChosen(): void {
  withChosen("Splitting", async (work, entries) => {
    await editClouds(work, entries, async (entry) => {
      const { cloud } = entry;
      const { objects } = await part(work, "splitObjects", entry);
      if (objects.length === 0) throw allBackground(cloud);
      if (objects[0].count === cloud.count) return { note: "it is all one object. A smaller gap may split it." };
      const clouds = objects.map((object, at) => ({ ...object, name: derivedName(cloud.name, `object-${at + 1}`) }));
      return { clouds, note: `Split into ${counted(clouds.length, "object")}.` };
    });
    useDrafts.setState({ parting: null });
  });
}
