import type { Work } from "../activity.ts";

export async function holdsProject(_name: string, _data: Blob): Promise<boolean> {
  return false;
}

export async function openProject(_work: Work, _name: string, _data: Blob): Promise<void> {}
