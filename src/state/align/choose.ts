import type { Cloud } from "../../core/cloud/cloud.ts";
import { invert } from "../../core/cloud/rigid.ts";
import type { KnownPair } from "../../core/synthetic/known-pairs.ts";
import type { Work } from "../activity.ts";
import { createEntry, measure } from "../entries.ts";
import { useOptions } from "../options.ts";
import { addClouds, type CloudEntry, showSomething, useWorkspace } from "../workspace.ts";
import { guessSides, type Side } from "./alignments.ts";
import { activePair, changeAlignments, changePair } from "./pair.ts";
import { alignPair, attemptAnew, judgePose, showResult } from "./register.ts";

/** Choosing the cloud that has the other side swaps the two. */
export function chooseSide(side: Side, cloudId: string): void {
  const { sourceId, targetId } = useWorkspace.getState().alignments;
  if (cloudId === (side === "source" ? targetId : sourceId)) swapSides();
  else changeAlignments(() => ({ mode: "pair", [`${side}Id`]: cloudId }));
}

/** The true pose, the picks and the result come along, reversed. */
export function swapSides(): void {
  const before = activePair();
  changeAlignments(
    ({ sourceId, targetId }) => ({ mode: "pair", sourceId: targetId, targetId: sourceId }),
    "Swap source and target",
  );
  const after = activePair();
  if (!before || !after) return;
  const picks = before.picks.map(({ source, target }) => ({ source: target, target: source }));
  changePair(after, ({ truth }) => ({ picks, truth: before.truth ? invert(before.truth) : truth }));
  // Judged alone, a doubtful pose could pass for a sure one.
  if (after.result || before.result?.verdict !== "aligned") return;
  const inverse = invert(before.result.targetFromSource);
  attemptAnew(async (work) => showResult(work, after, await judgePose(work, after, inverse, "inverse")));
}

/** Two new clouds become the pair, and more the scans to merge. A single one fills a free side. */
export function chooseAdded(added: readonly CloudEntry[]): void {
  showSomething();
  changeAlignments(({ mode, sourceId, targetId }) => {
    const [first, second] = added;
    if (second) {
      const isMany = added.length > 2 || mode === "many";
      return { ...guessSides(first, second), mode: isMany ? "many" : "pair" };
    }
    if (!first || first.id === sourceId || first.id === targetId) return {};
    return sourceId === null ? { sourceId: first.id } : { targetId: targetId ?? first.id };
  });
}

/** Adds clouds that the app has made. They copy others, if there are any, so merges leave them out until ticked. */
export async function addMadeClouds(
  work: Work,
  clouds: readonly Cloud[],
  isGenerated?: boolean,
): Promise<CloudEntry[]> {
  const entries: CloudEntry[] = [];
  for (const cloud of clouds)
    entries.push({ ...createEntry(await measure(work, cloud), "scene", cloud.name), isGenerated });
  const hadClouds = useWorkspace.getState().clouds.length > 0;
  addClouds(entries);
  showSomething();
  if (hadClouds)
    changeAlignments(({ untickedIds }) => ({ untickedIds: [...untickedIds, ...entries.map(({ id }) => id)] }));
  return entries;
}

async function addKnownPair(work: Work, known: KnownPair, isGenerated?: boolean): Promise<void> {
  const [source, target] = await addMadeClouds(work, [known.source, known.target], isGenerated);
  const ids = { sourceId: source.id, targetId: target.id };
  changeAlignments(() => ({ ...ids, mode: "pair" }));
  changePair(ids, () => ({ truth: known.targetFromSource }));
}

export function makeTestPair({ cloud, isGenerated }: CloudEntry): void {
  attemptAnew(async (work) => {
    work.announce(`Making a test pair of ${cloud.name}`);
    await addKnownPair(work, (await work.run("testPair", cloud, useOptions.getState().testPair)).result, isGenerated);
  });
}

/** Generates two scans of a room, and runs them through the same job as files. */
export function openAlignmentExample(): void {
  attemptAnew(async (work) => {
    work.announce("Making the example");
    await addKnownPair(work, (await work.run("alignmentExample", null)).result, true);
    const pair = activePair();
    if (pair) await alignPair(work, pair);
  });
}
