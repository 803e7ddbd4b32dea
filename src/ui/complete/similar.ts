import type { Classified } from "../../state/complete/completions.ts";
import { type CloudEntry, findCloud, type Workspace } from "../../state/workspace.ts";

export interface Found {
  readonly entry: CloudEntry;
  readonly similarity: number;
  readonly className: string;
}

/** The most similar of the clouds that are still there. */
export function similarClouds(workspace: Workspace, classified: Classified | undefined, most: number): Found[] {
  const found: Found[] = [];
  for (const { id, ...likeness } of classified?.similar ?? []) {
    const entry = findCloud(workspace, id);
    if (entry && found.push({ ...likeness, entry }) === most) break;
  }
  return found;
}
