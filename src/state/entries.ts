import type { Cloud } from "../core/cloud/cloud.ts";
import type { Work } from "./activity.ts";
import { type CloudEntry, newId, type Role } from "./workspace.ts";

export async function measure(work: Work, cloud: Cloud): Promise<Pick<CloudEntry, "cloud" | "info">> {
  return { cloud, info: (await work.run("info", cloud)).result };
}

export function createEntry(measured: Pick<CloudEntry, "cloud" | "info">, role: Role, className: string): CloudEntry {
  return { ...measured, id: newId(), role, className, visible: false };
}
