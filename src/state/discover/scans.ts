import { quantile } from "../../core/arrays.ts";
import { counted } from "../../core/text.ts";
import { type OptionsByJob, type OptionValues, optionsAsText } from "../options.ts";
import { type CloudEntry, changeWorkspace, type Workspace } from "../workspace.ts";
import type { Discovered, Discoveries } from "./discoveries.ts";

/** A scan of a scene has more points than the first, and an object of a class's folder seldom more than the second. */
const OBJECT_POINTS = { any: 15_000, ofNamedClass: 200_000 };
/** Fewer clouds may well be scans of two places. */
const LEAST_NAMED_OBJECTS = 8;

export function changeDiscoveries(change: (discoveries: Discoveries) => Partial<Discoveries>, name?: string): void {
  changeWorkspace(({ discoveries }) => ({ discoveries: { ...discoveries, ...change(discoveries) } }), name);
}

export function tickedScans({
  clouds,
  discoveries,
}: Pick<Workspace, "clouds"> & { discoveries: Pick<Discoveries, "untickedIds"> }): CloudEntry[] {
  const unticked = new Set(discoveries.untickedIds);
  return clouds.filter(({ id }) => !unticked.has(id));
}

export function tickScans(ids: readonly string[], isTicked: boolean, name?: string): void {
  const changed = new Set(ids);
  changeDiscoveries(
    ({ untickedIds }) => ({ untickedIds: [...untickedIds.filter((id) => !changed.has(id)), ...(isTicked ? [] : ids)] }),
    name,
  );
}

/** The cloud of each input. Undefined for one that has been removed. */
export function entriesOf(inputs: Discovered["inputs"], clouds: readonly CloudEntry[]): (CloudEntry | undefined)[] {
  const byId = new Map(clouds.map((entry) => [entry.id, entry]));
  return inputs.map(({ id }) => byId.get(id));
}

/** Whether values sort things into classes: there are several, and on average each has two members or more. */
export function areClasses(values: readonly unknown[]): boolean {
  const distinct = new Set(values).size;
  return distinct > 1 && 2 * distinct <= values.length;
}

/** Several small clouds or meshes, or many whose folders or names sort them into classes. */
export function lookLikeObjects(entries: readonly CloudEntry[]): boolean {
  if (entries.length < 2) return false;
  const points = quantile(
    entries.map(({ cloud }) => cloud.count),
    0.5,
  );
  const areNamed = entries.length >= LEAST_NAMED_OBJECTS && areClasses(entries.map(({ className }) => className));
  return points <= OBJECT_POINTS[areNamed ? "ofNamedClass" : "any"] || entries.every(({ cloud }) => cloud.mesh);
}

/** The user's, and a guess at whether each cloud is one object unless they say. */
export function optionsFor(
  entries: readonly CloudEntry[],
  { discover }: OptionsByJob,
): OptionValues & { segmented: boolean } {
  return { ...discover, segmented: Boolean(discover?.segmented ?? lookLikeObjects(entries)) };
}

export function isOfScans({ inputs }: Discovered, entries: readonly CloudEntry[]): boolean {
  return inputs.length === entries.length && inputs.every(({ id }, index) => id === entries[index].id);
}

/** Why running again would give another result, as a sentence. Null when it would not. */
export function changeSinceDiscovery(workspace: Workspace, options: OptionsByJob): string | null {
  const { result } = workspace.discoveries;
  if (!result) return null;
  const entries = entriesOf(result.inputs, workspace.clouds);
  const removed = result.inputs.filter((_, scan) => !entries[scan]);
  if (removed.length > 0) {
    const subject = removed.length === 1 ? `${removed[0].name} has` : `${counted(removed.length, "cloud")} have`;
    return `${subject} been edited or removed since this result.`;
  }
  const ticked = tickedScans(workspace);
  if (!isOfScans(result, ticked)) return "The ticked scans have changed since this result.";
  const isSame = result.options === optionsAsText(optionsFor(ticked, options));
  return isSame ? null : "The options have changed since this result.";
}
