import { enqueue } from "./activity.ts";
import { ensureSearched } from "./detect/search.ts";
import { findCloud, updateClouds, useWorkspace } from "./workspace.ts";

/** Estimates normals for those of the clouds that have had none estimated. */
export function requestNormals(cloudIds: readonly string[]): void {
  enqueue(async (work) => {
    for (const [index, id] of cloudIds.entries()) {
      const entry = findCloud(useWorkspace.getState(), id);
      if (!entry || entry.normals) continue;
      work.announce(`Estimating the normals of ${entry.cloud.name}`, index, cloudIds.length);
      await work.attempt(async () => {
        updateClouds([id], { normals: (await work.run("normals", entry.cloud)).result.normals });
      });
    }
  });
}

/** Visual words come from a search, so this searches those of the clouds that the model in use has not seen. */
export function requestWords(cloudIds: readonly string[]): void {
  enqueue(async (work) => {
    for (const [index, id] of cloudIds.entries()) {
      await work.attempt(() => ensureSearched(work, id, index, cloudIds.length));
    }
  });
}
