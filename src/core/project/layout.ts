// A project is a zip of two members: the manifest, and then the bytes of its arrays end to end, little-endian.
import { InputError } from "../errors.ts";
import { MAX_BYTES } from "../formats/reading.ts";
import { counted } from "../text.ts";
import { type StoredForm, totalBytes } from "./stored-form.ts";

export const PROJECT_EXTENSION = ".psproject";
export const MANIFEST_NAME = "pointsight-project.json";
export const ARRAYS_NAME = "arrays.bin";

export const MAX_MANIFEST_BYTES = 100_000_000;
/** For the zip's own records, and for a manifest that deflate makes longer. */
const OVERHEAD_BYTES = 100_000;

/** Refuses what could not be opened again. The limit is also below the 4 GiB that a plain zip can address. */
export function checkProjectSize({ manifest, arrays }: StoredForm): void {
  const manifestBytes = new Blob([manifest]).size;
  const bytes = manifestBytes + totalBytes(arrays) + OVERHEAD_BYTES;
  if (bytes > MAX_BYTES || manifestBytes > MAX_MANIFEST_BYTES) {
    const [size, limit] = bytes > MAX_BYTES ? [bytes, MAX_BYTES] : [manifestBytes, MAX_MANIFEST_BYTES];
    throw new InputError(
      `The project would need ${counted(size, "byte")}; the limit is ${limit / 1e9} GB. Export and remove some clouds first.`,
    );
  }
}

/** A project that was unpacked and zipped again may lie in a folder. */
export function isManifestPath(path: string): boolean {
  return path === MANIFEST_NAME || (path.endsWith(`/${MANIFEST_NAME}`) && !path.startsWith("__MACOSX/"));
}
