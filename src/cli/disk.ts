import { openAsBlob, type Stats } from "node:fs";
import { access, constants, stat } from "node:fs/promises";
import { getSystemErrorMap } from "node:util";
import { InputError } from "../core/errors.ts";
import { checkFileSize } from "../core/formats/reading.ts";

export function statIfPresent(path: string): Promise<Stats | undefined> {
  return stat(path).catch(() => undefined);
}

/** "no such file or directory", without the code and the call that Node puts around it. */
export function causeOf(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message.replace(/\.$/, "");
}

export function cannotRead(path: string, error: unknown): InputError {
  return new InputError(`${path}: Cannot be read: ${causeOf(error)}.`);
}

/** The file as a blob that is read from the disk on demand. */
export async function openInput(path: string): Promise<Blob> {
  try {
    const stats = await stat(path);
    if (!stats.isFile()) throw new Error(stats.isDirectory() ? "it is a folder" : "it is not a regular file");
    // Node 20 gives the size of a blob modulo 2^32, so the readers could not tell.
    checkFileSize(stats.size);
    await access(path, constants.R_OK);
    return await openAsBlob(path);
  } catch (error) {
    throw cannotRead(path, error);
  }
}
