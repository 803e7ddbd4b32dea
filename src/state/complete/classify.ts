import type { Work } from "../activity.ts";
import { type CloudEntry, useWorkspace } from "../workspace.ts";
import { changeCompletions, readingOptions, settingsText, withWeights } from "./chosen.ts";
import type { Classified } from "./completions.ts";

function keep(result: Classified): void {
  changeCompletions(({ classified }) => ({
    classified: [...classified.filter(({ cloudId }) => cloudId !== result.cloudId), result],
  }));
}

export async function classifyCloud(work: Work, { id, cloud }: CloudEntry): Promise<Classified> {
  work.announce(`Classifying ${cloud.name}`);
  changeCompletions(() => ({ mode: "classify", cloudId: id }));
  const settings = settingsText(useWorkspace.getState(), readingOptions());
  const { result, ms } = await work.run("classify", { cloud, ...withWeights() }, readingOptions());
  const classified = { cloudId: id, settings, classes: result.classes, ms };
  keep(classified);
  return classified;
}

/** Ranks the workspace's other clouds by how like this one they are. */
export async function findSimilar(work: Work, query: CloudEntry): Promise<void> {
  const title = `Finding shapes like ${query.cloud.name}`;
  work.announce(title);
  const [reading, options] = [withWeights(), readingOptions()];
  const classified = await classifyCloud(work, query);
  work.announce(title);
  const others = useWorkspace.getState().clouds.filter(({ id }) => id !== query.id);
  const input = { query: query.cloud, clouds: others.map(({ cloud }) => cloud), ...reading };
  const { result } = await work.run("findSimilar", input, options);
  keep({ ...classified, similar: result.map(({ index, ...found }) => ({ ...found, id: others[index].id })) });
}
