import { create } from "zustand";
import { type CloudEntry, updateClouds, useWorkspace, type Workspace } from "../workspace.ts";

/** Kept as those left out, so that a new or edited cloud is chosen, and stays so through Undo. */
export const useUntickedIds = create<readonly string[]>(() => []);

/** The clouds that an edit applies to. A hidden one is never among them. */
export function chosenClouds(
  { clouds }: Workspace = useWorkspace.getState(),
  untickedIds = useUntickedIds.getState(),
): CloudEntry[] {
  return clouds.filter(({ id, visible }) => visible && !untickedIds.includes(id));
}

/** Chooses and shows these clouds, and no others are chosen. */
export function chooseClouds(ids: readonly string[]): void {
  const others = useWorkspace.getState().clouds.filter(({ id }) => !ids.includes(id));
  useUntickedIds.setState(
    others.map(({ id }) => id),
    true,
  );
  updateClouds(ids, { visible: true });
}
