import { create } from "zustand";
import { add, type Bounds, type Cloud, distance, pointAt, subtract, type Vec3 } from "../../core/cloud/cloud.ts";
import { InputError } from "../../core/errors.ts";
import { counted } from "../../core/text.ts";
import type { JobResult } from "../../jobs/jobs.ts";
import { enqueue, type Work } from "../activity.ts";
import { createEntry, measure } from "../entries.ts";
import { dismissMessages } from "../messages.ts";
import { derivedName } from "../prepare/names.ts";
import { selectPoint } from "../selection.ts";
import { useTask } from "../task.ts";
import { activeScene, changeWorkspace, isEmptyWorkspace, showOnly, updateClouds, useWorkspace } from "../workspace.ts";

/** The tool that cuts training examples out of the scene. Only the examples are kept. */
export interface Cutting {
  readonly isOpen: boolean;
  readonly className: string;
  readonly leavesGround: boolean;
  readonly box: Bounds | null;
  /** The scene's objects, once one has been clicked. Null where it could not be split. */
  readonly split?: JobResult<"splitObjects"> | null;
  /** The scene without its ground and walls, once that has been needed. */
  readonly foreground?: Cloud;
  /** Says what was last cut out. */
  readonly outcome?: string;
}

const OF_NO_SCENE = { box: null, split: undefined, foreground: undefined, outcome: undefined };
/** The room around a clicked object, as a share of its diagonal. */
const MARGIN = 0.03;
/** Half the side of a box around a point of no object, as a share of the scene's diagonal. */
const FALLBACK_REACH = 0.015;
/** Fewer describe no surface. */
const LEAST_POINTS = 30;

export const useCutting = create<Cutting>(() => ({ isOpen: false, className: "", leavesGround: true, box: null }));

useTask.subscribe(stopCutting);
useWorkspace.subscribe((workspace, before) => {
  if (workspace.sceneId !== before.sceneId) useCutting.setState(OF_NO_SCENE);
  if (isEmptyWorkspace(workspace) && !isEmptyWorkspace(before)) stopCutting();
});

/** Opens the tool on the scene, or on a cloud that becomes the scene. */
export function startCutting(cloudId = useWorkspace.getState().sceneId): void {
  if (cloudId !== null) {
    updateClouds([cloudId], { role: "scene" });
    changeWorkspace(() => ({ sceneId: cloudId }));
    showOnly([cloudId]);
  }
  selectPoint(null);
  useCutting.setState({ isOpen: true });
}

export function stopCutting(): void {
  useCutting.setState({ ...OF_NO_SCENE, isOpen: false });
}

/** Drops what comes after the tool has been closed or has moved on to another scene. */
function keepFor(sceneId: string, change: Partial<Cutting>): void {
  if (useCutting.getState().isOpen && useWorkspace.getState().sceneId === sceneId) useCutting.setState(change);
}

function grown({ min, max }: Bounds, margin: number): Bounds {
  const margins: Vec3 = [margin, margin, margin];
  return { min: subtract(min, margins), max: add(max, margins) };
}

async function splitScene(work: Work, cloud: Cloud): Promise<Cutting["split"]> {
  work.announce(`Finding the objects of ${cloud.name}`);
  try {
    return (await work.run("splitObjects", cloud)).result;
  } catch (error) {
    // A scene of too many objects can still be boxed by hand.
    if (error instanceof InputError) return null;
    throw error;
  }
}

/** Puts the box around the object that a point of the scene belongs to. `tidy` makes its numbers readable. */
export function boxObjectAt(point: number, tidy: (box: Bounds) => Bounds): void {
  const scene = activeScene(useWorkspace.getState());
  if (!scene) return;
  const { id, cloud, info } = scene;
  enqueue(async (work) => {
    const known = useCutting.getState().split;
    const split = known === undefined ? await splitScene(work, cloud) : known;
    const object = split?.objects[split.segmentOfPoint[point]];
    const bounds = object && (await measure(work, object)).info;
    const place = pointAt(cloud, point);
    const box = bounds
      ? grown(bounds, MARGIN * distance(bounds.min, bounds.max))
      : grown({ min: place, max: place }, FALLBACK_REACH * distance(info.min, info.max));
    keepFor(id, { split, box: tidy(box), outcome: undefined });
  });
}

/** Makes what lies in the box a training example. The scene stays whole and in view, for the next one. */
export function cutExample(): void {
  const scene = activeScene(useWorkspace.getState());
  const { box, leavesGround, foreground: known, className: typed } = useCutting.getState();
  const className = typed.trim();
  if (!scene || !box || className === "") return;
  dismissMessages();
  enqueue(async (work) => {
    const name = derivedName(scene.cloud.name, className);
    work.announce(`Cutting out ${name}`);
    const foreground = leavesGround
      ? (known ?? (await work.run("removeBackground", scene.cloud)).result.foreground)
      : undefined;
    const { result } = await work.run("crop", { cloud: foreground ?? scene.cloud, region: { kind: "box", ...box } });
    if (result.count < LEAST_POINTS) {
      const held = `${counted(result.count, "point")}${leavesGround ? " besides ground and walls" : ""}`;
      throw new InputError(`The box holds ${held}, and an example needs ${LEAST_POINTS}.`);
    }
    const entry = createEntry(await measure(work, { ...result, name, dropped: 0 }), "training", className);
    changeWorkspace(({ clouds }) => ({ clouds: [...clouds, entry] }));
    keepFor(scene.id, { foreground, box: null, outcome: `Added ${counted(result.count, "point")} as ${className}.` });
  });
}
