import { create } from "zustand";
import { shapeOf } from "../../core/cloud/cloud.ts";
import { InputError, UsageError } from "../../core/errors.ts";
import type { Inspection } from "../../core/features/inspect.ts";
import type { Radii } from "../../core/features/point-features.ts";
import { enqueue, type Work } from "../activity.ts";
import { useOptions } from "../options.ts";
import { type PointId, useSelection } from "../selection.ts";
import { type CloudEntry, findCloud, useWorkspace } from "../workspace.ts";
import { useDrafts } from "./drafts.ts";

/** The default radii of the clouds that they have been asked of, by id. */
export const useRadii = create<Readonly<Record<string, Radii | undefined>>>(() => ({}));

/** The normals that tell the last inspected cloud's outside, for as long as that cloud is in memory. */
let oriented = new WeakMap<Float32Array, { readonly radius: number; readonly normals: Float32Array }>();

async function radiiOf(work: Work, entry: CloudEntry): Promise<Radii> {
  const known = useRadii.getState()[entry.id];
  if (known) return known;
  work.announce(`Choosing the radii of ${entry.cloud.name}`);
  const { result } = await work.run("radii", shapeOf(entry.cloud));
  useRadii.setState({ [entry.id]: result });
  return result;
}

function asText(error: unknown): string {
  if (error instanceof InputError || error instanceof UsageError) return error.message;
  throw error;
}

/** A cloud that has none says why when it is worked on. */
export function requestRadii(id: string): void {
  enqueue(async (work) => {
    const entry = findCloud(useWorkspace.getState(), id);
    if (entry) await radiiOf(work, entry).catch(asText);
  });
}

async function inspect(work: Work, entry: CloudEntry, index: number): Promise<Inspection> {
  const options = { normalRadius: (await radiiOf(work, entry)).normalRadius, ...useOptions.getState().inspect };
  const known = oriented.get(entry.cloud.positions);
  const cloudNormals = known?.radius === options.normalRadius ? known.normals : undefined;
  work.announce(`Inspecting point ${index}`);
  const { result } = await work.run("inspect", { cloud: shapeOf(entry.cloud), index, cloudNormals }, options);
  const { cloudNormals: normals, ...inspection } = result;
  if (normals) oriented = new WeakMap([[entry.cloud.positions, { radius: options.normalRadius, normals }]]);
  return inspection;
}

/** What is wrong with the radii is shown beside them, since the user may still be typing. */
export function requestInspection(point: PointId): void {
  const options = useOptions.getState().inspect;
  enqueue(async (work) => {
    const entry = findCloud(useWorkspace.getState(), point.cloudId);
    const isWanted = useSelection.getState().point === point && useOptions.getState().inspect === options;
    if (!entry || !isWanted) return;
    useDrafts.setState({ inspection: { point, result: await inspect(work, entry, point.index).catch(asText) } });
  });
}
