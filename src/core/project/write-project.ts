import { Zip, ZipDeflate, ZipPassThrough } from "fflate";
import { bytesOf } from "../arrays.ts";
import type { Context } from "../context.ts";
import { CHUNK_BYTES } from "../formats/reading.ts";
import { ARRAYS_NAME, checkProjectSize, MANIFEST_NAME } from "./layout.ts";
import { type StoredForm, totalBytes } from "./stored-form.ts";

/** The arrays are not compressed: measured coordinates shrink little, and deflate would take ten times as long. */
export function writeProject(form: StoredForm, context: Context): Blob {
  checkProjectSize(form);
  const parts: Blob[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    parts.push(new Blob([chunk as Uint8Array<ArrayBuffer>]));
  });
  const manifest = new ZipDeflate(MANIFEST_NAME);
  zip.add(manifest);
  manifest.push(new TextEncoder().encode(form.manifest), true);

  const member = new ZipPassThrough(ARRAYS_NAME);
  zip.add(member);
  const total = totalBytes(form.arrays);
  let written = 0;
  for (const bytes of form.arrays.map(bytesOf)) {
    for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
      // A copy, since a blob cannot be made of shared memory.
      const chunk = bytes.slice(start, start + CHUNK_BYTES);
      member.push(chunk);
      written += chunk.length;
      context.progress("Writing", written / total);
    }
  }
  member.push(new Uint8Array(0), true);
  zip.end();
  return new Blob(parts);
}
