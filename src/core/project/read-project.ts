import { bytesOf } from "../arrays.ts";
import { type Context, stage } from "../context.ts";
import { InputError } from "../errors.ts";
import { CHUNK_BYTES, readBytes } from "../formats/reading.ts";
import { listZip, readZipMember } from "../formats/zip.ts";
import { counted } from "../text.ts";
import { checkContent } from "./check-content.ts";
import { ARRAYS_NAME, isManifestPath, MANIFEST_NAME, MAX_MANIFEST_BYTES } from "./layout.ts";
import {
  allocateArray,
  byteLengthOf,
  damaged,
  fromStoredForm,
  parseManifest,
  type StoredArray,
  type StoredForm,
} from "./stored-form.ts";

/** Gives the stored form once its content has been checked. Shared references would not survive the way to the page. */
export async function readProject(name: string, data: Blob, context: Context): Promise<StoredForm> {
  try {
    return await readChecked(data, context);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${name}: ${error.message}`, { cause: error }) : error;
  }
}

async function readChecked(data: Blob, context: Context): Promise<StoredForm> {
  const members = await listZip(data);
  const manifestMember = members.find(({ path }) => isManifestPath(path));
  if (!manifestMember) throw new InputError(`This is not a Pointsight project: the zip has no ${MANIFEST_NAME}.`);
  if (manifestMember.size > MAX_MANIFEST_BYTES) {
    throw damaged(`its manifest inflates to ${counted(manifestMember.size, "byte")}`);
  }
  const text = await (await readZipMember(data, manifestMember)).text();
  const manifest = parseManifest(text);

  const arraysPath = manifestMember.path.slice(0, -MANIFEST_NAME.length) + ARRAYS_NAME;
  const arraysMember = members.find(({ path }) => path === arraysPath);
  if (!arraysMember) throw damaged(`it has no ${ARRAYS_NAME}`);
  const expected = byteLengthOf(manifest.arrays);
  if (arraysMember.size !== expected) {
    throw damaged(
      `${ARRAYS_NAME} has ${counted(arraysMember.size, "byte")}, and the manifest lists ${counted(expected, "byte")}`,
    );
  }
  const body = await readZipMember(data, arraysMember, (fraction) => context.progress("Checking", fraction / 2));
  const arrays = manifest.arrays.map(allocateArray);
  await fill(arrays, body, stage(context, "Reading", 0.5, 1));
  checkContent(fromStoredForm(manifest, arrays));
  return { manifest: text, arrays };
}

async function fill(arrays: readonly StoredArray[], body: Blob, context: Context): Promise<void> {
  let chunk: Uint8Array = new Uint8Array(0);
  let read = 0;
  for (const array of arrays) {
    for (let rest = bytesOf(array); rest.length > 0; ) {
      if (chunk.length === 0) {
        chunk = await readBytes(body, read, CHUNK_BYTES);
        if (chunk.length === 0) throw damaged(`${ARRAYS_NAME} is cut short`);
        read += chunk.length;
        context.progress("", read / body.size);
      }
      const length = Math.min(rest.length, chunk.length);
      rest.set(chunk.subarray(0, length));
      rest = rest.subarray(length);
      chunk = chunk.subarray(length);
    }
  }
}
