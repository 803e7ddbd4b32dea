import type { IncomingFile } from "../../state/incoming-file.ts";
import { openFiles } from "../../state/open-files.ts";
import type { Role } from "../../state/workspace.ts";

/** Opens the browser's dialog for files or for a folder. Without `role`, each cloud's is guessed. */
export function chooseFiles({ folder = false, role }: { folder?: boolean; role?: Role } = {}): void {
  const input = document.createElement("input");
  Object.assign(input, { type: "file", multiple: true, webkitdirectory: folder });
  input.onchange = () => {
    const files = Array.from(input.files ?? [], (data) => ({ path: data.webkitRelativePath || data.name, data }));
    openFiles(files, role);
  };
  input.click();
}

/** The files of a drop, with those inside its folders. Call it during the event: the browser empties it afterwards. */
export async function droppedFiles({ items }: DataTransfer): Promise<IncomingFile[]> {
  const lists = Array.from(items, (item) => {
    const entry = item.webkitGetAsEntry();
    if (entry?.isDirectory) return filesUnder(entry);
    const data = item.getAsFile();
    return data ? [{ path: data.name, data }] : [];
  });
  return (await Promise.all(lists)).flat();
}

async function filesUnder(entry: FileSystemEntry): Promise<IncomingFile[]> {
  if (entry.isFile) {
    const data = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), data }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  // A reader hands out a folder in batches, and an empty one at the end.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) break;
    children.push(...batch.filter(({ name }) => !name.startsWith(".")));
  }
  return (await Promise.all(children.map(filesUnder))).flat();
}
