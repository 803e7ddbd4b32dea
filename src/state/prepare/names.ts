import { kindOfFile } from "../../core/formats/file-kinds.ts";
import { withoutExtension } from "../../core/text.ts";
import { changeWorkspace, findCloud, newId, useWorkspace } from "../workspace.ts";
import { chooseClouds } from "./chosen.ts";

/** Without its extension, if that is a format's: "level 1.5" stays whole. */
export function stemOf(name: string): string {
  return kindOfFile(name) ? withoutExtension(name) : name;
}

/** "scan.las" gives "scan-copy.las", or "scan-copy-2.las" if that is taken. */
export function derivedName(name: string, ending: string): string {
  const stem = stemOf(name);
  const taken = new Set(useWorkspace.getState().clouds.map(({ cloud }) => cloud.name));
  for (let number = 1; ; number++) {
    const derived = `${stem}-${ending}${number > 1 ? `-${number}` : ""}${name.slice(stem.length)}`;
    if (!taken.has(derived)) return derived;
  }
}

/** The points stay the same, so the entry keeps its id and its results. */
export function renameCloud(id: string, name: string): void {
  const entry = findCloud(useWorkspace.getState(), id);
  if (!entry || name === "" || name === entry.cloud.name) return;
  const renamed = { ...entry, cloud: { ...entry.cloud, name }, isGenerated: undefined };
  changeWorkspace(
    ({ clouds }) => ({ clouds: clouds.map((other) => (other === entry ? renamed : other)) }),
    `Rename ${entry.cloud.name}`,
  );
}

/** The copy shares the original's arrays. It alone is chosen, so that the next edit spares the original. */
export function duplicateCloud(id: string): void {
  const entry = findCloud(useWorkspace.getState(), id);
  if (!entry) return;
  const cloud = { ...entry.cloud, name: derivedName(entry.cloud.name, "copy") };
  const copy = { ...entry, id: newId(), cloud, isGenerated: undefined };
  changeWorkspace(
    ({ clouds }) => ({
      clouds: clouds.flatMap((other) => (other === entry ? [{ ...entry, visible: false }, copy] : other)),
    }),
    `Duplicate ${entry.cloud.name}`,
  );
  chooseClouds([copy.id]);
}
