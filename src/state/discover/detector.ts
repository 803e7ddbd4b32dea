import { gatherRows, spreadIndices } from "../../core/arrays.ts";
import { AXES, type Axis } from "../../core/cloud/cloud.ts";
import { InputError } from "../../core/errors.ts";
import { attemptAnew } from "../align/register.ts";
import { searchScene } from "../detect/search.ts";
import { trainingRecipe } from "../detect/staleness.ts";
import { useOptions } from "../options.ts";
import { chooseTask } from "../task.ts";
import { addModel, type CloudEntry, updateClouds, useWorkspace } from "../workspace.ts";
import { segmentsByClass } from "./corrections.ts";
import type { Discovered } from "./discoveries.ts";
import { useDisplay } from "./display.ts";
import { onlyOfScans } from "./export.ts";
import { entriesOf } from "./scans.ts";

/** More examples make training and every search slower, and add little. */
const MOST_EXAMPLES_A_CLASS = 12;
/** Fewer describe no surface. */
const LEAST_EXAMPLE_POINTS = 30;
/** The cosine of 5°. */
const LEVEL = 0.996;

/** In ascending order. Of a large class they are spread over the more typical half, which holds the fewest mistakes. */
export function chooseExamples(result: Discovered, isThere: (scan: number) => boolean): number[] {
  const isUsable = (segment: number): boolean =>
    isThere(result.segments[segment].scan) && result.segments[segment].points >= LEAST_EXAMPLE_POINTS;
  return segmentsByClass(result)
    .flatMap((members) => {
      const usable = Uint32Array.from(members.filter(isUsable));
      const typical = Math.min(usable.length, Math.max(MOST_EXAMPLES_A_CLASS, Math.ceil(usable.length / 2)));
      return [...gatherRows(usable, 1, spreadIndices(typical, MOST_EXAMPLES_A_CLASS))];
    })
    .sort((a, b) => a - b);
}

/** The axis along which the objects of every scan stand, if there is one. */
export function commonUpAxis({ scans, segments, settings }: Discovered): Axis | undefined {
  if (settings.up === "none") return undefined;
  return AXES.find((_, axis) => segments.every(({ scan }) => Math.abs(scans[scan].up?.[axis] ?? 0) > LEVEL));
}

/** The cloud that is shown alone. Or else the one with most points in objects, of those that give no example if any. */
function chooseScene(result: Discovered, entries: readonly (CloudEntry | undefined)[], used: Set<number>): string {
  const { aloneId } = useDisplay.getState();
  if (aloneId !== null && entries.some((entry) => entry?.id === aloneId)) return aloneId;
  const points = new Map<number, number>();
  for (const { scan, points: own } of result.segments)
    if (entries[scan]) points.set(scan, (points.get(scan) ?? 0) + own);
  const [[best]] = [...points].sort((a, b) => Number(used.has(a[0])) - Number(used.has(b[0])) || b[1] - a[1]);
  return result.inputs[best].id;
}

/** Ends on the Detect tab, with the new model searching one of the scans. The examples do not enter the list. */
export function trainDetector(): void {
  attemptAnew(async (work) => {
    const { clouds, discoveries } = useWorkspace.getState();
    const { result } = discoveries;
    if (!result) return;
    const entries = entriesOf(result.inputs, clouds);
    const chosen = new Set(chooseExamples(result, (scan) => entries[scan] !== undefined));
    if (chosen.size === 0) {
      throw new InputError(`No object has the ${LEAST_EXAMPLE_POINTS} points that a training example needs.`);
    }
    const used = new Set([...chosen].map((segment) => result.segments[segment].scan));
    work.announce("Training a detector");
    const input = {
      clouds: [...used].flatMap((scan) => entries[scan]?.cloud ?? []),
      discovery: onlyOfScans(result, [...used]),
    };
    const cut = [...result.segments.keys()].filter((segment) => used.has(result.segments[segment].scan));
    // A model numbers and colours its classes in the order in which they first occur.
    const examples = (await work.run("discoveredExamples", input)).result
      .filter((_, index) => chosen.has(cut[index]))
      .sort((a, b) => result.classes.names.indexOf(a.className) - result.classes.names.indexOf(b.className));
    const options = useOptions.getState();
    const { result: model, ms } = await work.run("train", examples, { up: commonUpAxis(result), ...options.train });
    const recipe = trainingRecipe(useWorkspace.getState(), options);
    addModel({ name: "Discovered classes", model, training: { recipe, ms } });
    const sceneId = chooseScene(result, entries, used);
    updateClouds([sceneId], { role: "scene" });
    await searchScene(work, sceneId);
    chooseTask("detect");
  });
}
