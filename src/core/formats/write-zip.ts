import { zipSync } from "fflate";
import { InputError } from "../errors.ts";
import { counted, withoutExtension } from "../text.ts";
import { MAX_BYTES } from "./reading.ts";

/** All the files lie in memory twice, and a plain zip counts its members in 16 bits. */
const LIMITS = { bytes: MAX_BYTES / 2, files: 65_535 };

/** The files, uncompressed and in no folder. A name that is taken, in any letter case, gets a number. */
export async function writeZip(files: readonly { readonly name: string; readonly data: Blob }[]): Promise<Blob> {
  const bytes = files.reduce((sum, { data }) => sum + data.size, 0);
  if (bytes > LIMITS.bytes || files.length > LIMITS.files) {
    throw new InputError(
      `${counted(files.length, "file")} of ${counted(bytes, "byte")} are too much for one zip: ` +
        `the limit is ${counted(LIMITS.files, "file")} and ${LIMITS.bytes / 1e9} GB. Export fewer at a time.`,
    );
  }
  const copies = new Map<string, number>();
  const members: [string, Uint8Array][] = [];
  for (const { name, data } of files) {
    const flat = name.replace(/[/\\:]/g, "_");
    const stem = withoutExtension(flat);
    let free = flat;
    while (copies.has(free.toLowerCase())) {
      const copy = (copies.get(flat.toLowerCase()) ?? 1) + 1;
      copies.set(flat.toLowerCase(), copy);
      free = `${stem}-${copy}${flat.slice(stem.length)}`;
    }
    copies.set(free.toLowerCase(), 1);
    members.push([free, new Uint8Array(await data.arrayBuffer())]);
  }
  return new Blob([zipSync(Object.fromEntries(members), { level: 0 }) as Uint8Array<ArrayBuffer>]);
}
