import { readBytes } from "../formats/reading.ts";
import { isManifestPath, MANIFEST_NAME, PROJECT_EXTENSION } from "./layout.ts";

const ZIP_SIGNATURE = "PK\x03\x04";
/** Where the name of a zip's first member starts. */
const FIRST_NAME_AT = 30;
/** A project's directory is a few lines at the end of the file. */
const TAIL_BYTES = 4096;

/** Goes by the extension, or else by the content. A large directory, which only other zips have, is never read. */
export async function isProjectFile(name: string, data: Blob): Promise<boolean> {
  if (name.toLowerCase().endsWith(PROJECT_EXTENSION)) return true;
  const textAt = async (start: number, length: number): Promise<string> =>
    new TextDecoder("latin1").decode(await readBytes(data, Math.max(0, start), length));
  try {
    const head = await textAt(0, FIRST_NAME_AT + MANIFEST_NAME.length);
    if (!head.startsWith(ZIP_SIGNATURE)) return false;
    if (head.endsWith(MANIFEST_NAME)) return true;
    if (!(await textAt(data.size - TAIL_BYTES, TAIL_BYTES)).includes(MANIFEST_NAME)) return false;
    const { listZip } = await import("../formats/zip-directory.ts");
    return (await listZip(data)).some(({ path }) => isManifestPath(path));
  } catch {
    // The reader that gets the file instead says what is wrong with it.
    return false;
  }
}
